// Three tiers of boughs with snow on them. Colours: shade, needles, snow.

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    float shadow = 0.34 * under(1.0, length((at - vec2(0.3, 0.72)) * vec2(1.05, 2.3)), 0.2);
    vec4 tree = vec4(vec3(0.05, 0.15, 0.4) * shadow, shadow);
    // No two have the same lean, girth, green or load of snow.
    vec4 build = dice(floor(luck.xy * 999.0));
    at.x += (build.x - 0.5) * 0.22 * (at.y - 0.7);
    vec3 needles = prop_colours[1].rgb * vec3(0.7 + 1.2 * build.w, 0.8 + 0.3 * build.w, 1.15 - 0.5 * build.w);
    for (int tier = 0; tier < 3; tier++) {
        float top = -0.35 - 0.43 * float(tier), tall = 1.15 - 0.14 * float(tier), wide = (0.84 - 0.18 * float(tier)) * (0.72 + 0.4 * build.y);
        float down = (at.y - top) / tall, across = at.x / wide;
        float hem = 1.0 - 0.16 * across * across - 0.09 * abs(fract(across * 2.0 + luck.w) - 0.5) * 2.0;
        float inside = min((down - abs(across)) * wide * 0.8, (hem - down) * tall);
        vec3 bough = mix(prop_colours[0].rgb, needles, 0.65 - 0.6 * across + 0.3 * (luck.x - 0.5));
        float snow_line = 0.3 + 0.48 * build.z + 0.07 * sin(across * 11.0 + luck.y * TAU + float(tier)) - 0.1 * across;
        vec3 snow = mix(prop_colours[2].rgb, vec3(0.66, 0.79, 0.95), smoothstep(-0.05, 0.25, across));
        bough = mix(bough, snow, under(snow_line, down, pixel));
        bough = mix(bough, prop_colours[0].rgb, 0.85 * under(0.04, inside, pixel));
        tree = mix(tree, vec4(bough, 1.0), under(inside, 0.0, pixel));
    }
    return tree;
}
