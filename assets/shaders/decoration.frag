// picture is a rectangle of the atlas, in texels. Pixel art stays sharp at any size.

uniform sampler2D atlas;
uniform sampler2D light_map;  // half the light that falls on each part of the view
uniform sampler2D covered;    // by cell: whether the ground layers still stand for its tile
uniform bool is_ground;
uniform bool is_backing;  // a plain colour
uniform vec2 repeats;     // of the picture, across the quad
uniform bool is_dark;
uniform float brightness;
uniform vec4 view;
uniform vec4 clip;  // the map: left, top, right, bottom

in vec2 corner;
in vec2 place;
flat in vec4 picture;
flat in vec4 tint;

out vec4 pixel;

void main() {
    vec2 at = corner * repeats * picture.zw;
    at = sharpened(at, clamp(fwidth(at), 1e-4, 1.0));
    at -= min(floor(corner * repeats), repeats - 1.0) * picture.zw;
    at = picture.xy + clamp(at, vec2(0.5), picture.zw - 0.5);
    vec4 texel = is_backing ? vec4(1.0) : textureLod(atlas, at / vec2(textureSize(atlas, 0)), 0.0);
    // Tiled tints a pixel that is partly clear as if it lay on white.
    if (is_ground && tint.rgb != vec3(1.0)) texel.rgb = (texel.rgb + 1.0 - texel.a) * texel.a;
    vec3 light = vec3(brightness);
    if (is_dark) light *= 2.0 * textureLod(light_map, (place - view.xy) * view.zw / 2.0 + 0.5, 0.0).rgb;
    bool is_inside = all(greaterThanEqual(place, clip.xy)) && all(lessThan(place, clip.zw));
    if (is_ground) is_inside = is_inside && textureLod(covered, (place - clip.xy) / (clip.zw - clip.xy), 0.0).r > 0.5;
    pixel = vec4(texel.rgb * tint.rgb * light, texel.a) * (is_inside ? tint.a : 0.0);
}
