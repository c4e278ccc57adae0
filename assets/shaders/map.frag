#version 330
// The whole map on one quad, so that there are no seams and its area costs nothing.

uniform sampler2DArray pictures;
// With a border of one tile. Each holds a picture's layer times 4, plus 1 if solid, plus 2 if the
// tile above is, plus 32768 if the tile to the left is, plus 65536 times its flips.
uniform usampler2D cells;
uniform float tile_size;
uniform float detail;  // the mipmap level; derivatives would jump at each tile's edge

in vec2 place;
flat in vec4 tint;

out vec4 pixel;

const float SHADOW = 0.25;  // tiles

void main() {
    vec2 at = place / tile_size + 1.0;
    vec2 within = fract(at);
    uint cell = texelFetch(cells, clamp(ivec2(at), ivec2(0), textureSize(cells, 0) - 1), 0).r;
    uint flips = cell >> 16;
    vec2 spot = abs(vec2(flips & 1u, (flips >> 1) & 1u) - within);
    spot = flips >= 4u ? spot.yx : spot;
    vec3 ground = textureLod(pictures, vec3(spot, float((cell & 32767u) >> 2)), detail).rgb;
    vec2 walls = vec2((cell >> 15) & 1u, (cell >> 1) & 1u) * float(1u - (cell & 1u));
    vec2 shade = walls * clamp(1.0 - within / SHADOW, 0.0, 1.0);
    pixel = vec4(ground * tint.rgb * (1.0 - 0.5 * max(shade.x, shade.y)), 1.0);
}
