// Colours: deep, shallow, a crack.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    float murk = clouds(at * 0.35);
    Cobble sheet = cobble(turned(at) * 0.42 + 0.035 * hills(at * 1.9).yz);
    float shallow = 1.0 - smoothstep(0.0, 1.7, spot.depth);
    vec3 ice = mix(colour(0), colour(1), 0.25 + 0.3 * murk + 0.22 * sheet.luck.x + 0.42 * shallow);
    float cracked = smoothstep(-0.35, 0.3, noise(at * 0.45 + 9.0));
    ice = mix(ice, colour(2), cracked * 0.55 * stroke(0.006, sheet.border, spot.pixel * 0.42));
    ice = mix(ice, colour(2), cracked * 0.16 * (1.0 - smoothstep(0.0, 0.07, sheet.border)));
    float across = mod(at.x * 0.75 + at.y * 0.66, 6.0);
    float glare = stroke(0.42, across - 2.0, 0.25) + stroke(0.08, across - 2.85, 0.08);
    ice = mix(ice, colour(2), 0.17 * glare);
    Speck bubble = speck(at, 0.7, 0.08);
    float radius = (0.02 + 0.035 * bubble.luck.y) * step(bubble.luck.x, 0.25);
    return mix(ice, colour(2), 0.35 * stroke(radius, length(bubble.from_centre), spot.pixel));
}
