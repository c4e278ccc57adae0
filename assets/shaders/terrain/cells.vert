// Two triangles for each cell of the window, with no area where the coat has nothing to paint.

// What COVERS may be.
const int INSIDE = 0, NEAR_EDGE = 1, OWN_INSIDE = 2, WALL = 3, PICTURE = 4, BY_WALL = 5;

bool is_painted(ivec2 cell) {
    uvec4 here = texelFetch(cells, cell, 0);
    float outside = field(job.y, vec2(cell) + 0.5).x;
    uint coat = uint(job.x);
    if (COVERS == PICTURE) return here.z > 0u;
    bool is_ashore = HAS_SHORE && abs(field(job.z, vec2(cell) + 0.5).x) < 0.9;
    if (COVERS == NEAR_EDGE) return outside < 1.4 && (outside > -1.4 || is_ashore);
    if (COVERS == BY_WALL) return abs(outside) < 0.9;  // its field goes no further than 1
    if (COVERS == OWN_INSIDE) return here.x == coat || (here.w >= 8u && outside < 0.6);
    if (COVERS == INSIDE) return outside < 0.95;
    // A rounded inner corner reaches a little way into the next cell.
    bool is_beside = false;
    for (int n = 0; n < 9; n++) {
        is_beside = is_beside || texelFetch(cells, cell + ivec2(n % 3, n / 3) - 1, 0).y == coat;
    }
    return here.y == coat || (here.y == 0u && is_beside && outside < 0.8);
}

void main() {
    int number = gl_VertexID / 6, across = int(window.z) - 2 * MARGIN;
    ivec2 cell = ivec2(number % across, number / across) + MARGIN;
    vec2 corner = is_painted(cell) ? corner_of_quad() : vec2(0.0);
    gl_Position = vec4((vec2(cell) + corner) * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
