// One instance for each rectangle of cells that move alike, or not at all.

layout(location = 0) in vec4 run;    // its first column and row, and how many
layout(location = 1) in vec2 speed;  // paces a second

out vec2 place;
out vec2 on_sheet;
out vec2 on_screen;
flat out vec2 flow;

void main() {
    flow = speed;
    place = clamp(run.xy - origin.xy + corner_of_quad() * run.zw, shown.xy, shown.zw);
    on_sheet = place * to_sheet.xy + to_sheet.zw;
    gl_Position = vec4(place * to_clip.xy + to_clip.zw, 0.0, 1.0);
    on_screen = gl_Position.xy * 0.5 + 0.5;
}
