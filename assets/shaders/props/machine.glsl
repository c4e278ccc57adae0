// A boiler, a cog or a furnace's mouth. Colours: fire, iron, brass.

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    vec3 fire = prop_colours[0].rgb, iron = prop_colours[1].rgb, brass = prop_colours[2].rgb;
    float radius = length(at), turn = atan(at.y, at.x + 1e-6) / TAU + luck.x, sunny = dot(at, SUN);
    float edge = radius, bolt = length(vec2((fract(turn * 12.0) - 0.5) * 0.44, radius - 0.85));
    vec3 rim = iron * (1.0 + 0.35 * sunny) * (1.0 + 0.8 * under(0.05, bolt, pixel)), body;
    if (luck.w < 0.36) {
        body = brass * (0.95 + 0.6 * sunny - 0.6 * radius * radius) + 0.4 * max(1.0 - length(at - SUN * 0.42) * 4.0, 0.0);
        float wheel = max(stroke(0.045, radius - 0.27, pixel), step(radius, 0.27) * stroke(0.035, (fract(turn * 4.0) - 0.5) * radius * 1.57, pixel));
        body = mix(mix(body, iron * 0.3, wheel), rim, under(radius, 0.72, pixel));
    } else if (luck.w < 0.68) {
        edge += 0.2 * smoothstep(0.18, 0.32, abs(fract(turn * 11.0) - 0.5));
        float gap = stroke(0.15, radius - 0.45, pixel) * under(abs(fract(turn * 5.0) - 0.5) * radius * 1.26, 0.08, pixel);
        body = mix(iron * (1.15 + 0.35 * sunny), iron * 0.18, gap);
        body = mix(body, brass * (1.0 + 2.0 * sunny), under(0.17, radius, pixel));
    } else {
        body = mix(vec3(1.0, 0.9, 0.45), fire, smoothstep(0.0, 0.6, radius));
        body = mix(body, iron * 0.22, stroke(0.045, (fract(at.x * 3.5) - 0.5) / 3.5, pixel));
        body = mix(body, rim, under(radius, 0.7, pixel));
    }
    body = mix(body, iron * 0.2, under(edge, 0.95, pixel));
    vec4 shadow = vec4(0.0, 0.0, 0.0, 0.5 * under(1.0, length(at + SUN * 0.25), 0.2));
    return mix(shadow, vec4(body, 1.0), under(1.0, edge, pixel));
}
