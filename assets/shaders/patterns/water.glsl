// Colours: deep, shallow, a wave's crest. It is drawn in every frame, so it is kept short.

vec3 pattern(Spot spot) {
    vec2 at = spot.at - spot.flow * spot.time;
    float swell = noise(turned(at) * 0.5 + spot.time * 0.1);
    float wave = abs(fract(at.y * 0.9 + swell * 0.7 + abs(fract(at.x * 0.6) - 0.5) * 0.25 - spot.time * 0.12) - 0.5);
    vec3 water = mix(colour(0), colour(1), 0.35 + 0.3 * swell + 0.35 * wave);
    return mix(water, colour(2), 0.5 * stroke(max(swell - 0.1, 0.0) * 0.06, wave - 0.4, spot.pixel));
}
