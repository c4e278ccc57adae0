// A ground's pattern, inside its outline.

void main() {
    Spot spot = ground_spot();
    if (HAS_SHORE) spot.inland = min(spot.depth, far_field(job.z, place_of_pixel(), 1.0) * units.y - props.w);
    pixel = vec4(pattern(spot), 1.0) * under(spot.depth, 0.0, depth_of_pixel());
}
