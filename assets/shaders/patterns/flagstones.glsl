// Colours: dark, light, the joints, a stain. Its number is the length of a stone.

vec3 pattern(Spot spot) {
    vec2 at = spot.at + 0.014 * hills(spot.at * 2.7).yz;
    vec2 size = vec2(1.0, 0.667) * form.y;
    Slab stone = slab(at, size, 0.41);
    float wear = clouds(spot.at * 0.33), corner = length(max(abs(stone.from_centre) - size * 0.5 + 0.12, 0.0));
    float border = min(stone.border, 0.12 - corner + step(corner, 0.0));
    float shade = 0.25 + 0.5 * stone.luck.x + 0.3 * wear + 0.1 * noise(at * 3.7 + stone.luck.zw * 30.0);
    vec3 rock = mix(colour(0), colour(1), shade) * (1.0 + 0.025 * grain(spot, 0.06));
    rock = mix(rock, colour(3), 0.35 * step(0.8, stone.luck.y) * stone.luck.z);
    rock *= 1.0 + 0.09 * stone.bevel * (1.0 - smoothstep(0.03, 0.1, border));
    vec3 joint = mix(colour(2), colour(3), smoothstep(0.0, 0.6, -wear) * 0.7);
    return mix(rock, joint, 0.8 * under(0.022, border, spot.pixel) * min(0.04 / spot.pixel, 1.0));
}
