// What glowing ground sheds round it.

uniform sampler2D glows;  // by cell, blurred
uniform vec4 to_glows;    // a factor and an offset

in vec2 on_screen;
out vec4 pixel;

void main() {
    pixel = textureLod(glows, on_screen * to_glows.xy + to_glows.zw, 0.0);
}
