// Colours: dark, light. Rubber darkens the middle of the road, in streaks that follow its edges.

vec3 pattern(Spot spot) {
    float wear = clouds(spot.at * 0.3), rubber = smoothstep(0.5, 1.7, spot.inland + 0.3 * wear);
    vec3 road = mix(colour(0), colour(1), 0.85 + 0.2 * wear - 0.6 * rubber + 0.2 * grain(spot, 0.045));
    float lane = spot.inland + 0.12 * noise(spot.at * 0.22), drift = noise(turned(spot.at) * 0.2 + 9.0);
    float streak = noise(vec2(lane * 11.0, drift * 2.5)) * clamp(0.09 / spot.pixel - 0.3, 0.0, 1.0);
    road *= 1.0 - 0.24 * smoothstep(0.0, 0.8, streak) * smoothstep(0.5, 0.75, spot.inland) * (1.0 - smoothstep(1.4, 1.66, spot.inland));
    // Cracks that have been sealed with tar.
    float crack = cobble(turned(spot.at) * 0.3 + 0.035 * hills(spot.at * 1.4).yz).border / 0.3;
    road *= 1.0 - 0.3 * stroke(0.022, crack, spot.pixel) * smoothstep(0.2, 0.45, drift);
    Speck chip = speck(spot.at, 0.27, 0.03);
    return road * (1.0 + (chip.luck.x - 0.35) * 0.3 * stroke(0.02, length(chip.from_centre), spot.pixel));
}
