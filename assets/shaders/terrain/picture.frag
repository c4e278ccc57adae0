// Tiles that have a picture of their own, with nothing added.

uniform sampler2DArray tile_pictures;  // each at its own size, in its layer's corner
uniform sampler2D picture_sizes;       // px of a side, by layer

// The mean over the pixel's square, exactly where that is no wider than a texel.
vec3 sample_at(vec2 at, vec2 width, vec2 size, float layer) {
    at = clamp(sharpened(at, width), vec2(0.5), size - 0.5);
    return textureLod(tile_pictures, vec3(at / vec2(textureSize(tile_pictures, 0).xy), layer), 0.0).rgb;
}

void main() {
    vec2 place = place_of_pixel();
    uvec2 cell = texelFetch(cells, ivec2(place), 0).zw;
    int slope = int(cell.y >> 3);
    bool is_solid = slope == 0 ? cell.x > 65535u : dot(fract(place) - 0.5, facing_of(slope)) < 0.0;
    int number = int(is_solid ? cell.x >> 16 : cell.x & 65535u), layer = max(number - 1, 0);
    vec2 size = texelFetch(picture_sizes, ivec2(layer, 0), 0).xx;
    vec2 at = abs(vec2(cell.y & 1u, (cell.y >> 1) & 1u) - fract(place));
    at = ((cell.y & 4u) > 0u ? at.yx : at) * size;
    vec2 width = size * from_pixel.z;
    int steps = int(clamp(ceil(max(width.x, width.y) - 0.01), 1.0, 6.0));
    vec3 sum = vec3(0.0);
    for (int n = 0; n < steps * steps; n++) {
        vec2 offset = (vec2(n % steps, n / steps) + 0.5) / float(steps) - 0.5;
        sum += sample_at(at + offset * width, min(width / float(steps), 1.0), size, float(layer));
    }
    pixel = vec4(sum / float(steps * steps), 1.0) * float(number > 0);
}
