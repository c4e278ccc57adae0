// Colours: dark, light. Rubber darkens the middle of the road.

vec3 pattern(Spot spot) {
    float wear = clouds(spot.at * 0.3), rubber = smoothstep(0.5, 1.9, spot.depth + 0.4 * wear);
    vec3 road = mix(colour(0), colour(1), 0.7 + 0.25 * wear - 0.42 * rubber + 0.2 * grain(spot, 0.045));
    Speck chip = speck(spot.at, 0.27, 0.03);
    return road * (1.0 + (chip.luck.x - 0.35) * 0.3 * stroke(0.02, length(chip.from_centre), spot.pixel));
}
