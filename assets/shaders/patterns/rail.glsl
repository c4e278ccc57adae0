// A padded barrier, in two colours by turns.

vec3 pattern(Spot spot) {
    vec3 paint = mix(colour(0), colour(1), stripes(spot.run + 0.25, 1.0, spot.pixel * 1.4));
    float roll = (1.0 - smoothstep(0.0, 0.2, spot.depth)) * dot(spot.outward, SUN);
    return paint * (0.97 + 0.08 * roll);
}
