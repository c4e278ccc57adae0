// A padded barrier with a stripe along its top, which runs on round every corner. Colours: pad, stripe.

vec3 pattern(Spot spot) {
    vec3 paint = mix(colour(0), colour(1), under(spot.depth, 0.135, spot.pixel));
    float roll = (1.0 - smoothstep(0.0, 0.2, spot.depth)) * dot(spot.outward, SUN);
    return paint * (0.97 + 0.08 * roll);
}
