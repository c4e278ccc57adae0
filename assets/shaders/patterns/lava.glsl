// Plates of crust adrift, with bright veins of melt between them. Colours: crust, red heat, orange, yellow.
// It is drawn in every frame, so it is kept short.

vec3 pattern(Spot spot) {
    vec2 at = spot.at - spot.flow * spot.time;
    float cooled = abs(swirls(at * 0.8 + 1.7, spot.time));
    vec3 melt = mix(colour(2), colour(1), min(cooled * 4.0, 1.0));
    melt = mix(melt, colour(3), 0.85 * max(1.0 - cooled * 14.0, 0.0));
    vec3 crust = mix(colour(1) * 0.8, colour(0), clamp(cooled * 3.2 - 0.85, 0.0, 1.0));
    return mix(crust, melt, under(0.29, cooled, spot.pixel));
}
