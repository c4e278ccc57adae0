// Colours: dark, light.

vec3 pattern(Spot spot) {
    return mix(colour(0), colour(1), 0.5 + 0.5 * noise(turned(spot.at) * 0.3));
}
