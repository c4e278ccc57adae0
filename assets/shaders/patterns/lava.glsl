// Colours: crust, red heat, orange, yellow. It is drawn in every frame, so it is kept short.

vec3 pattern(Spot spot) {
    vec2 at = spot.at - spot.flow * spot.time;
    vec3 swell = hills(turned(at) * 0.75 + spot.time * vec2(0.13, 0.07));
    float skin = noise(at * 2.1 + swell.yz * 0.3 + spot.time * vec2(-0.2, 0.12));
    float heat = 1.0 - abs(skin) * 1.25 + 0.3 * swell.x;
    vec3 lava = mix(colour(0), colour(1), clamp(heat * 5.0 - 0.2, 0.0, 1.0));
    lava = mix(lava, colour(2), clamp(heat * 2.2 - 0.75, 0.0, 1.0));
    return mix(lava, colour(3), clamp(heat * 3.2 - 2.65, 0.0, 1.0));
}
