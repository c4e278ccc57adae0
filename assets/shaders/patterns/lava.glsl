// Plates of crust adrift on the melt. Colours: crust, red heat, orange, yellow.
// It is drawn in every frame, so it is kept short.

vec3 pattern(Spot spot) {
    vec2 at = spot.at - spot.flow * spot.time;
    float cooled = swirls(at * 1.25, spot.time) - 0.06;
    float fine = spot.pixel * 1.3;
    vec3 melt = mix(colour(1), colour(2), clamp(0.45 - cooled * 2.2, 0.0, 1.0));
    melt = mix(melt, colour(3), 0.55 * under(-0.42, cooled, fine) + 0.3 * under(-0.6, cooled, fine));
    melt = mix(melt, colour(3), 0.55 * stroke(0.028, cooled - 0.25, fine));
    vec3 crust = mix(colour(1) * 0.8, colour(0), clamp(cooled * 2.6 - 0.45, 0.0, 1.0));
    return mix(melt, crust, under(cooled, 0.28, fine));
}
