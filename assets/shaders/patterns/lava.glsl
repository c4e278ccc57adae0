// Plates of crust adrift on rivers of melt. Colours: crust, red heat, orange, yellow, its banks.
// It is drawn in every frame, so it is kept short: one hash places the four nearest plates.

vec3 pattern(Spot spot) {
    vec2 at = spot.at - 2.5 - spot.flow * spot.time;
    vec2 bend = waves(at.yx * 0.13 + spot.time * 0.03), river = waves(at * 0.11 + bend * 0.22);
    float heat = max(1.0 - abs(river.x + river.y) * 1.15, 0.0);
    vec2 grid = turned(at) * 0.95 + bend * 0.3, first = floor(grid), from = grid - first;
    vec4 luck = scrambled(seed_of(first) + uvec4(0u, STRIDE, STRIDE.x + STRIDE.y));
    vec4 x = from.x - vec4(0.0, 1.0, 0.0, 1.0) - (luck - 0.5) * 0.6;
    vec4 y = from.y - vec4(0.0, 0.0, 1.0, 1.0) - (fract(luck * 61.0) - 0.5) * 0.6;
    vec4 reach = x * x + y * y;
    vec2 low = min(reach.xy, reach.zw), high = max(reach.xy, reach.zw);
    float nearest = min(low.x, low.y), second = min(max(low.x, low.y), min(high.x, high.y));
    float inside = second - nearest - 0.05 - heat * heat * (0.3 + 1.6 * nearest);
    vec3 melt = mix(mix(colour(1), colour(2), min(heat * 1.2 - inside * 3.0, 1.0)), colour(3), clamp(-inside * 1.7 - 0.15, 0.0, 1.0));
    float ember = max(1.0 - inside * 3.5, 0.0);
    vec3 crust = mix(colour(0) * (1.25 - nearest), colour(1), ember * ember * (0.3 + 0.45 * heat) + 0.2 * heat);
    return mix(crust, melt, under(0.0, inside, spot.pixel * 2.0));
}
