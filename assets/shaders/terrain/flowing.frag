// The distance to where a cubic spline through the cells' numbers is zero.

vec4 weights(float t) {
    float s = 1.0 - t;
    return vec4(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0;
}

vec4 slopes(float t) {
    float s = 1.0 - t;
    return vec4(-s * s, t * (3.0 * t - 4.0), s * (4.0 - 3.0 * s), t * t) / 2.0;
}

void main() {
    vec2 first = floor(place - 0.5), t = place - 0.5 - first;
    mat4 rows;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            rows[row][column] = number_at(layer, ivec2(first) + ivec2(column, row) - 1);
        }
    }
    vec4 down = rows * weights(t.y);
    vec2 slope = vec2(dot(down, slopes(t.x)), dot(rows * slopes(t.y), weights(t.x)));
    float steepness = sqrt(dot(slope, slope) + 0.09);  // which keeps flat places finite
    pixel = vec4(clamp(-dot(down, weights(t.x)) / steepness, -2.0, 2.0));
}
