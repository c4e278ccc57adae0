// Colours: dark, light, a puddle, its shine.

vec3 pattern(Spot spot) {
    vec3 lumps = hills(turned(spot.at) * 1.3), clods = hills(spot.at * 4.1);
    float height = lumps.x + 0.25 * clods.x + 1.2 * (1.0 - smoothstep(0.0, 0.55, spot.depth));
    vec3 mud = mix(colour(0), colour(1), 0.5 + 0.2 * height + 0.13 * lumps.y + 0.1 * clods.z);
    vec3 water = mix(colour(2), colour(3), 0.8 * stroke(0.05, height + 0.33, 0.06) * step(0.0, lumps.y));
    return mix(mud, water, under(-0.22, height, spot.pixel * 2.0));
}
