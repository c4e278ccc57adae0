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

    Speck bud = speck(at + 40.3, 0.62, 0.17);
    float is_there = step(bud.luck.x, form.y * (0.3 + 5.0 * max(patches - 0.15, 0.0)));
    float radius = 0.065 + 0.055 * bud.luck.z;
    vec3 petal = bud.luck.y < 0.55 ? colour(3) : bud.luck.y < 0.8 ? colour(4) : colour(5);
    grass *= 1.0 - 0.2 * is_there * under(radius, length(bud.from_centre + SUN * 0.04), spot.pixel * 2.0);
    vec4 bloom = flower(bud.from_centre, radius, petal, bud.luck.w, spot.pixel);
    return mix(grass, bloom.rgb, is_there * bloom.a);
}
