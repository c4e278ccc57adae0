// Every vertex shader has this too. Corners run from (0, 0) to (1, 1).

vec2 corner_of_strip(int vertex) {
    return vec2(vertex & 1, vertex >> 1);
}

// For quads that are drawn as six vertices with no attributes.
vec2 corner_of_quad() {
    int vertex = gl_VertexID % 6;
    return corner_of_strip(vertex < 3 ? vertex : vertex - 2);
}
