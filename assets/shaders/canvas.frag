#version 330
// picture is a rectangle of the atlas or, if its x is negative, (-1, corner radius, outline, 0).

uniform sampler2D atlas;

in vec2 corner;
flat in vec2 size;
flat in vec4 picture;
flat in vec4 tint;

out vec4 pixel;

void main() {
    vec4 ink = vec4(tint.rgb * tint.a, tint.a);
    if (picture.x >= 0.0) {
        pixel = ink * textureLod(atlas, picture.xy + corner * picture.zw, 0.0);
        return;
    }
    float radius = min(picture.y, min(size.x, size.y) / 2.0);
    vec2 beyond = abs(corner - 0.5) * size - size / 2.0 + radius;
    float depth = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    float hollow = picture.z > 0.0 ? clamp(depth - picture.z + 0.5, 0.0, 1.0) : 0.0;
    pixel = ink * (clamp(depth + 0.5, 0.0, 1.0) - hollow);
}
