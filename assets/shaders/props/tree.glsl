// Colours: shade, leaf, sunlit leaf.

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    vec2 own = at * 2.6 + luck.xy * 90.0;
    Cobble clump = cobble(own), leaf = cobble(turned(own) * 2.1);
    float edge = length(at - clump.from_centre * 0.2) * 0.75 + length(at) * 0.25 + dot(clump.from_centre, clump.from_centre) * 0.25;
    float shadow = 0.36 * (1.0 - smoothstep(0.8, 1.05, length(at + SUN * 0.42) + 0.06 * noise(own * 1.5)));
    float sun = 0.56 + 0.33 * dot(at, SUN) - 0.2 * dot(at, at) + 0.36 * dot(clump.from_centre, SUN);
    sun += 0.16 * (leaf.luck.x - 0.5) + 0.15 * (luck.w - 0.5) - 0.1 * (1.0 - smoothstep(0.0, 0.12, clump.border));
    vec3 crown = mix(prop_colours[0].rgb, prop_colours[1].rgb, smoothstep(-0.1, 0.5, sun));
    crown = mix(crown, prop_colours[2].rgb, smoothstep(0.45, 1.0, sun));
    crown = mix(crown, prop_colours[0].rgb * 0.8, 0.7 * under(edge, 0.9, pixel));
    return mix(vec4(0.0, 0.0, 0.0, shadow), vec4(crown, 1.0), under(0.95, edge, pixel));
}
