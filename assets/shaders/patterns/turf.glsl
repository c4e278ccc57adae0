// Mown grass. Colours: dark, light, a tuft, three flowers. Its number is the share with flowers.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    float patches = clouds(at * 0.28), blades = noise(vec2(at.x * 17.0 + at.y * 3.0, at.y * 6.5));
    float mown = stripes((at.x + at.y) * 0.707 + 0.03 * blades, 1.5, 0.07 + spot.pixel);
    vec3 grass = mix(colour(0), colour(1), 0.33 + 0.34 * mown + 0.36 * patches);
    grass *= 1.0 + 0.045 * blades * clamp(0.08 / spot.pixel - 0.5, 0.0, 1.0);

    Speck tuft = speck(at, 0.9, 0.2);
    vec2 root = tuft.from_centre - vec2(0.0, 0.08);
    float lean = clamp(floor(root.x / max(0.1 - root.y * 0.5, 0.01) * 1.5 + 0.5), -1.0, 1.0);
    float blade = stroke(0.017 + root.y * 0.07, root.x - lean * (0.04 - root.y * 0.42), spot.pixel);
    blade *= step(root.y, 0.0) * step(-0.21, root.y) * step(tuft.luck.x, 0.3 - 0.3 * patches);
    grass = mix(grass, colour(2), 0.6 * blade);

    Speck flower = speck(at + 40.3, 0.62, 0.14);
    float is_there = step(flower.luck.x, form.y * (0.25 + 3.0 * max(patches - 0.1, 0.0)));
    vec2 from = flower.from_centre / (0.7 + 0.5 * flower.luck.z);
    vec2 folded = abs(flower.luck.w < 0.5 ? from : turned(from));
    float petals = length(vec2(max(folded.x, folded.y) - 0.048, min(folded.x, folded.y)));
    vec3 bloom = flower.luck.y < 0.55 ? colour(3) : flower.luck.y < 0.8 ? colour(4) : colour(5);
    grass *= 1.0 - 0.2 * is_there * under(0.085, length(from - vec2(0.02, 0.035)), spot.pixel * 2.0);
    bloom = mix(bloom, vec3(1.0, 0.76, 0.2), under(0.026, length(from), spot.pixel));
    return mix(grass, bloom, is_there * under(0.04, min(petals, length(from)), spot.pixel));
}
