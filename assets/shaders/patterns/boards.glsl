// Polished boards. Colours: dark, light, a joint, the sheen.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    Slab board = slab(at, vec2(3.0, 0.5), 0.37);
    vec2 own = at + board.luck.zw * 40.0;
    float rings = noise(vec2(own.x * 0.7, own.y * 13.0 + 1.5 * noise(own * vec2(0.9, 2.0))));
    vec3 wood = mix(colour(0), colour(1), 0.2 + 0.6 * board.luck.x + 0.17 * rings);
    wood *= 1.0 + 0.06 * board.bevel * under(0.05, board.border, spot.pixel);
    wood = mix(wood, colour(2), 0.55 * stroke(0.013, board.border, spot.pixel));
    float across = mod(at.x * 0.8 - at.y * 0.6 + 0.25 * board.luck.y, 7.5);
    float wide = max(1.0 - abs(across - 3.0) / 1.1, 0.0), thin = max(1.0 - abs(across - 4.5) / 0.3, 0.0);
    return mix(wood, colour(3), 0.5 * smoothstep(0.0, 1.0, wide) + 0.28 * smoothstep(0.0, 1.0, thin));
}
