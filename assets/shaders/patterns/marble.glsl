// Diamonds of polished stone. Colours: dark, light, the veins, the studs where they meet.

vec3 pattern(Spot spot) {
    vec2 at = vec2(spot.at.x + spot.at.y, spot.at.x - spot.at.y) / 1.5;
    float pixel = spot.pixel * 0.94;
    Slab tile = slab(at, vec2(1.0), 0.0);
    float is_light = abs(stripes(at.x + 0.5, 1.0, pixel) - stripes(at.y + 0.5, 1.0, pixel));
    vec2 own = spot.at + tile.luck.zw * 50.0;
    float swirl = clouds(own * vec2(0.45, 1.3));
    vec3 stone = mix(colour(0), colour(1), is_light) * (0.97 + 0.06 * tile.luck.x + 0.04 * swirl);
    stone = mix(stone, colour(2), 0.22 * (1.0 - smoothstep(0.0, 0.09, abs(swirl - 0.1))));
    stone *= 1.0 - 0.16 * stroke(0.012, tile.border, pixel);
    vec2 to_corner = 0.5 - abs(tile.from_centre);
    return mix(stone, colour(3), under(0.095, to_corner.x + to_corner.y, pixel * 1.4));
}
