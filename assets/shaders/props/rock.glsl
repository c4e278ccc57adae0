// A slab with sloping sides: a boulder, a floe or an asteroid. Colours: shade, side, top.

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    float edge = 0.0, below = 0.0;
    vec2 outward = vec2(0.0);
    for (int n = 0; n < 7; n++) {
        vec2 side = dice(floor(luck.xy * 999.0) + float(n)).xy;
        float angle = (float(n) + side.x * 0.7) * TAU / 7.0 + luck.w * TAU;
        vec2 way = way_of(angle) * (1.15 + 0.5 * side.y);
        outward = dot(at, way) > edge ? way : outward;
        edge = max(edge, dot(at, way));
        below = max(below, dot(at + SUN * 0.22, way));
    }
    vec3 stone = mix(prop_colours[0].rgb, prop_colours[1].rgb, 0.55 + 0.35 * dot(outward, SUN));
    vec3 top = prop_colours[2].rgb * (1.0 + 0.05 * noise(at * 3.0 + luck.xy * 50.0));
    stone = mix(stone, top, under(0.72, edge + 0.14 * at.y, pixel * 1.4));
    vec4 shadow = vec4(0.0, 0.0, 0.0, 0.3 * under(1.0, below, 0.15));
    return mix(shadow, vec4(stone, 1.0), under(1.0, edge, pixel * 1.4));
}
