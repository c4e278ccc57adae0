// Terraces full of people, which climb to a vaulted awning. Colours: the steps, and five for shirts.

const float AWNING = 1.72;  // paces from the edge
const vec2 ROOM = vec2(0.4, 0.42);  // for one person

vec3 shirt_of(float luck) {
    int pick = int(luck * 5.0);
    return pick < 1 ? colour(1) : pick < 2 ? colour(2) : pick < 3 ? colour(3) : pick < 4 ? colour(4) : colour(5);
}

vec3 with_person(vec3 stand, Spot spot, vec2 seat) {
    vec4 luck = dice(seat), looks = dice(seat + 57.0);
    vec2 centre = (seat + 0.5 + (luck.xy - 0.5) * vec2(0.55, 0.4)) * ROOM, offset = spot.at - centre;
    float is_there = step(luck.z, 0.9) * step(0.3, spot.depth + dot(offset, spot.outward));
    float size = 0.85 + 0.3 * luck.w, fine = spot.pixel / size;
    vec2 from = offset / size;
    // Supporters of one colour keep together.
    vec3 shirt = shirt_of(looks.x < 0.45 ? dice(floor(seat / 4.0)).x : looks.y);
    vec3 skin = mix(vec3(1.0, 0.82, 0.66), vec3(0.45, 0.28, 0.18), looks.z * looks.z);
    float body = length((from - vec2(0.0, 0.06)) * vec2(1.0, 1.2)) - 0.14, head = length(from + vec2(0.0, 0.08)) - 0.09;
    float hands = length(vec2(abs(from.x) - 0.16, from.y + 0.13)) - 0.045 + step(0.3, looks.w);
    stand *= 1.0 - 0.6 * is_there * under(0.03, min(body, head), fine * 1.5);
    stand = mix(stand, shirt * (1.0 - 1.3 * from.y), is_there * under(0.0, body, fine));
    vec3 hair = looks.w > 0.75 ? shirt : vec3(0.8, 0.55, 0.22) * luck.x * luck.x;
    stand = mix(stand, skin, is_there * under(0.0, hands, fine));
    return mix(stand, mix(skin, hair, under(-0.11, from.y, fine)), is_there * under(0.0, head, fine));
}

vec3 pattern(Spot spot) {
    vec3 stand = colour(0) * (0.55 + 0.35 * fract(spot.inland / 0.4));
    vec2 first = floor(spot.at / ROOM - 0.5);
    for (int n = 0; n < 4; n++) stand = with_person(stand, spot, first + vec2(n & 1, n >> 1));
    stand *= 1.0 - 0.62 * smoothstep(AWNING - 0.6, AWNING, spot.inland);
    float bay = fract(spot.at.y / 1.5) - 0.5, scallop = 0.1 * abs(sin((spot.at.x + spot.at.y) * TAU * 1.5));
    vec3 roof = mix(colour(4), colour(2), 0.14 + 0.6 * smoothstep(-0.3, 0.6, bay)) * (0.98 - 0.7 * bay * bay);
    roof *= 1.0 - 0.08 * stripes(spot.at.x, 0.125, spot.pixel) - 0.35 * under(abs(bay), 0.47, spot.pixel / 1.5);
    vec3 valance = mix(colour(1), colour(4), stripes(spot.at.x + spot.at.y + 0.167, 0.333, spot.pixel)) * 0.9;
    roof = mix(valance, roof, under(spot.inland, AWNING + 0.12, spot.pixel));
    return mix(stand, roof, under(spot.inland, AWNING - scallop, spot.pixel));
}
