// Colours: dark, light, a puddle, its shine.

vec3 pattern(Spot spot) {
    vec3 lumps = hills(turned(spot.at) * vec2(0.9, 1.5)), clods = hills(spot.at * 3.3 + lumps.yz * 0.3);
    float bank = 1.0 - smoothstep(0.0, 0.6, spot.depth);
    float height = lumps.x + 0.1 * clods.x + 1.2 * bank;
    float sun = 0.16 * lumps.y + 0.16 * clods.z + 0.3 * smoothstep(0.4, 1.0, bank) * dot(spot.outward, SUN);
    vec3 mud = mix(colour(0), colour(1), 0.2 + 0.4 * smoothstep(-0.4, 0.3, height) + sun + 0.08 * grain(spot, 0.07));
    float glint = stroke(0.05, fract(spot.at.x * 0.9 + spot.at.y * 1.1) - 0.5, spot.pixel * 1.4);
    vec3 water = mix(colour(2), colour(3), 0.3 * glint + 0.3 * stroke(0.025, height + 0.52, spot.pixel * 2.0));
    water *= 1.0 - 0.3 * under(height - 0.09 * lumps.y, -0.4, spot.pixel * 2.0);
    return mix(mud, water, under(-0.38, height, spot.pixel * 2.0));
}
