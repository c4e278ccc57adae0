// A round vent. Colours: the shaft, the blades, the rim.

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    float radius = length(at), turn = atan(at.y, at.x + 1e-6) / TAU;
    float blade = fract(turn * 6.0 + radius * 0.5 + luck.w);
    vec3 vent = mix(prop_colours[0].rgb, prop_colours[1].rgb * (0.6 + 0.7 * blade), stroke(0.3, blade - 0.5, pixel * 2.0));
    vent *= 1.0 - 0.5 * smoothstep(0.55, 0.8, length(at + SUN * 0.15));
    vec3 rim = prop_colours[2].rgb * (1.0 + 0.25 * dot(at, SUN));
    vent = mix(vent, rim, under(radius, 0.78, pixel) + under(0.2, radius, pixel));
    vec4 shadow = vec4(0.0, 0.0, 0.0, 0.4 * under(1.04, length(at + SUN * 0.1), 0.15));
    return mix(shadow, vec4(vent, 1.0), under(1.0, radius, pixel));
}
