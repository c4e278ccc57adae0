// Three tiers of boughs with snow on them. Colours: shade, needles, snow.

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    float shadow = 0.34 * under(1.0, length((at - vec2(0.3, 0.72)) * vec2(1.05, 2.3)), 0.2);
    vec4 tree = vec4(vec3(0.05, 0.15, 0.4) * shadow, shadow);
    for (int tier = 0; tier < 3; tier++) {
        float top = -0.35 - 0.43 * float(tier), tall = 1.15 - 0.14 * float(tier), wide = 0.84 - 0.18 * float(tier);
        float down = (at.y - top) / tall, across = at.x / wide;
        float hem = 1.0 - 0.16 * across * across - 0.09 * abs(fract(across * 2.0 + luck.w) - 0.5) * 2.0;
        float inside = min((down - abs(across)) * wide * 0.8, (hem - down) * tall);
        vec3 bough = mix(prop_colours[0].rgb, prop_colours[1].rgb, 0.65 - 0.6 * across + 0.3 * (luck.x - 0.5));
        float snow_line = 0.62 + 0.07 * sin(across * 11.0 + luck.y * TAU + float(tier)) - 0.1 * across;
        vec3 snow = mix(prop_colours[2].rgb, vec3(0.66, 0.79, 0.95), smoothstep(-0.05, 0.25, across));
        bough = mix(bough, snow, under(snow_line, down, pixel));
        bough = mix(bough, prop_colours[0].rgb, 0.85 * under(0.04, inside, pixel));
        tree = mix(tree, vec4(bough, 1.0), under(inside, 0.0, pixel));
    }
    return tree;
}
