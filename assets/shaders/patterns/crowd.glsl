// Rows of seats, most of them taken. Colours: the steps, and five for shirts.

vec3 pattern(Spot spot) {
    vec2 size = vec2(0.333, 0.5);
    Slab seat = slab(spot.at, size, 0.0);
    vec3 stand = colour(0) * (0.86 - 0.5 * seat.from_centre.y) * (1.0 - 0.25 * stroke(0.025, seat.from_centre.y - 0.22, spot.pixel));
    float is_seat = step(0.34, mod(spot.at.x - seat.from_centre.x + 1.6, 3.0));
    is_seat *= step(0.3, spot.depth + dot(seat.from_centre, spot.outward));
    vec2 from = seat.from_centre - (seat.luck.zw - 0.5) * 0.04;
    float is_taken = is_seat * step(seat.luck.x, 0.86);
    float bench = is_seat * under(0.12, max(abs(seat.from_centre.x), abs(seat.from_centre.y - 0.03)), spot.pixel);
    stand = mix(stand, colour(2) * 0.75, 0.6 * bench);
    int pick = int(seat.luck.y * 5.0);
    vec3 shirt = pick < 1 ? colour(1) : pick < 2 ? colour(2) : pick < 3 ? colour(3) : pick < 4 ? colour(4) : colour(5);
    float body = length((from - vec2(0.0, 0.05)) * vec2(1.0, 1.15));
    stand *= 1.0 - 0.4 * is_taken * under(0.165, body, spot.pixel * 2.0);
    stand = mix(stand, shirt * (1.0 - from.y), is_taken * under(0.135, body, spot.pixel));
    vec3 skin = mix(vec3(1.0, 0.82, 0.66), vec3(0.5, 0.32, 0.2), seat.luck.z);
    vec3 head = mix(skin, vec3(0.5, 0.33, 0.16) * seat.luck.w, under(-0.1, from.y, spot.pixel));
    return mix(stand, head, is_taken * under(0.082, length(from + vec2(0.0, 0.07)), spot.pixel));
}
