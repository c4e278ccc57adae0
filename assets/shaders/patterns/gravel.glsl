// Colours: dark, light, a pebble.

vec3 pattern(Spot spot) {
    vec3 sand = mix(colour(0), colour(1), 0.55 + 0.35 * clouds(spot.at * 0.6) + 0.3 * grain(spot, 0.06));
    Speck pebble = speck(turned(spot.at), 0.31, 0.085);
    float radius = (0.03 + 0.045 * pebble.luck.y) * step(pebble.luck.x, 0.42);
    vec2 from = pebble.from_centre * vec2(1.0, 1.0 + 0.4 * pebble.luck.w);
    sand *= 1.0 - 0.16 * stroke(radius, length(from - vec2(0.026, 0.012)), spot.pixel);
    vec3 stone = mix(colour(2), colour(1) * 1.06, pebble.luck.z) * (1.0 - 1.6 * from.x);
    return mix(sand, stone, stroke(radius, length(from), spot.pixel));
}
