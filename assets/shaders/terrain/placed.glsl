out vec2 place;
out vec2 on_sheet;
out vec2 on_screen;

void put_vertex(vec2 at) {
    place = clamp(at, shown.xy, shown.zw);
    on_sheet = place * to_sheet.xy + to_sheet.zw;
    gl_Position = vec4(place * to_clip.xy + to_clip.zw, 0.0, 1.0);
    on_screen = gl_Position.xy * 0.5 + 0.5;
}
