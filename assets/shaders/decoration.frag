#version 330
// picture is a rectangle of the atlas, in texels. A pixel that lies within one texel takes its
// colour whole, so pixel art stays sharp at any size.

uniform sampler2D atlas;
uniform sampler2D light_map;  // half the light that falls on each part of the view
uniform bool is_dark;
uniform float brightness;
uniform vec4 view;
uniform vec4 clip;  // left, top, right, bottom

in vec2 corner;
in vec2 place;
flat in vec4 picture;
flat in vec4 tint;

out vec4 pixel;

void main() {
    vec2 at = corner * picture.zw, border = round(at);
    at = border + clamp((at - border) / clamp(fwidth(at), 1e-4, 1.0), -0.5, 0.5);
    at = picture.xy + clamp(at, vec2(0.5), picture.zw - 0.5);
    vec4 texel = textureLod(atlas, at / vec2(textureSize(atlas, 0)), 0.0);
    vec3 light = vec3(brightness);
    if (is_dark) light *= 2.0 * textureLod(light_map, (place - view.xy) * view.zw / 2.0 + 0.5, 0.0).rgb;
    bool is_inside = all(greaterThanEqual(place, clip.xy)) && all(lessThan(place, clip.zw));
    pixel = vec4(texel.rgb * tint.rgb * light, texel.a) * (is_inside ? tint.a : 0.0);
}
