out vec2 on_screen;

void main() {
    on_screen = corner_of_quad();
    gl_Position = vec4(on_screen * 2.0 - 1.0, 0.0, 1.0);
}
