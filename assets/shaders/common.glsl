// Every shader begins with this.

const float TAU = 6.2831853;

vec2 way_of(float angle) {
    return vec2(cos(angle), sin(angle));
}

// 1 where `value` is under `limit`, smoothed over a pixel.
float under(float limit, float value, float pixel) {
    return clamp((limit - value) / pixel + 0.5, 0.0, 1.0);
}

// How far inside a rounded rectangle a place is.
float depth_in(vec2 at, vec2 half_size, float radius) {
    radius = min(radius, min(half_size.x, half_size.y));
    vec2 beyond = abs(at) - half_size + radius;
    return radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
}

// A cell's shape is 0 if none of it is solid, 1 to 4 for a slope, or FULL.
const int FULL = 5;

// The diagonal that points out of a slope.
vec2 facing_of(int shape) {
    return vec2((shape - 1) & 1, (shape - 1) >> 1) * 2.0 - 1.0;
}

// Where to sample so that a pixel within one texel takes its colour whole. All are in texels.
vec2 sharpened(vec2 at, vec2 pixel) {
    vec2 seam = floor(at + 0.5);
    return seam + clamp((at - seam) / pixel, -0.5, 0.5);
}
