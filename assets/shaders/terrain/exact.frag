// The distance to an outline that follows the tiles. Layer job.y is a rail along its inner side.

const float RAIL = 0.46;  // tiles thick

void main() {
    float outside = exact_distance(layer);
    pixel = vec4(layer == job.y ? max(outside, -outside - RAIL) : outside);
}
