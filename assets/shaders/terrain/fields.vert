// One quad for each layer of the fields, from layer job.x on.

flat out int layer;
out vec2 place;

void main() {
    layer = job.x + gl_VertexID / 6;
    vec2 corner = corner_of_quad();
    place = float(MARGIN - 1) + corner * field_size.xy / from_pixel.w;
    vec2 first = vec2(layer % FIELDS_ACROSS, layer / FIELDS_ACROSS);
    gl_Position = vec4((first + corner) * field_size.xy / field_size.zw * 2.0 - 1.0, 0.0, 1.0);
}
