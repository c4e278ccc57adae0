// A drop, with mist and a few motes far down. Colours: the dark, the mist, a mote.

vec3 pattern(Spot spot) {
    vec3 dark = mix(colour(0), colour(1), 0.35 + 0.35 * clouds(spot.at * 0.45));
    Speck mote = speck(spot.at, 0.9, 0.1);
    return mix(dark, colour(2), 0.6 * mote.luck.y * step(mote.luck.x, 0.3) * stroke(0.025, length(mote.from_centre), spot.pixel));
}
