uniform sampler2D sheet;      // premultiplied, with holes where the ground moves
uniform sampler2D light_map;  // half the light that falls on each part of the view

in vec2 place;
in vec2 on_sheet;
in vec2 on_screen;
out vec4 pixel;

vec3 light() {
    return IS_DARK ? textureLod(light_map, on_screen, 0.0).rgb * 2.0 * moment.y : moment.yyy;
}
