#version 330
// picture.x is a layer of the texture array, and picture.y how far it is flashed to white.

uniform sampler2DArray pictures;
uniform vec4 clip;  // left, top, right, bottom

in vec2 corner;
in vec2 place;
flat in vec4 picture;
flat in vec4 tint;

out vec4 pixel;

void main() {
    vec4 texel = texture(pictures, vec3(corner, picture.x));  // alpha is premultiplied
    float inside = float(all(greaterThanEqual(place, clip.xy)) && all(lessThan(place, clip.zw)));
    pixel = vec4(mix(texel.rgb * tint.rgb, texel.aaa, picture.y), texel.a) * tint.a * inside;
}
