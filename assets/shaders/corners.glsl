// For quads that are drawn as six vertices with no attributes.

vec2 corner_of_quad() {
    int vertex = gl_VertexID % 6, corner = vertex < 3 ? vertex : vertex - 2;
    return vec2(corner & 1, corner >> 1);
}
