// In deep darkness, what no light falls on is hidden. This multiplies the picture.

uniform sampler2D light_map;
uniform float strength;

in vec2 on_screen;
out vec4 pixel;

void main() {
    vec3 light = textureLod(light_map, on_screen, 0.0).rgb;
    pixel = vec4(mix(1.0, min(max(light.r, max(light.g, light.b)) * 6.0, 1.0), strength));
}
