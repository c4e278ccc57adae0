void main() {
    put_vertex(mix(shown.xy, shown.zw, corner_of_quad()));
}
