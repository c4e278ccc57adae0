// The bands along a ground's outline.

void main() {
    Spot spot = ground_spot();
    pixel = trim(spot) * vec4(vec3(1.0 + 0.05 * grain(spot, 0.07)), 1.0);
}
