// A ground's pattern, inside its outline.

void main() {
    Spot spot = ground_spot();
    pixel = vec4(pattern(spot), 1.0) * under(spot.depth, 0.0, depth_of_pixel());
}
