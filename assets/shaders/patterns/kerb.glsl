// Two colours, in ribs.

vec3 pattern(Spot spot) {
    float along = (spot.at.x + spot.at.y) * 0.707;
    vec3 paint = mix(colour(0), colour(1), stripes(along, 0.3535, spot.pixel));
    return paint * (0.97 + 0.04 * grain(spot, 0.06));
}
