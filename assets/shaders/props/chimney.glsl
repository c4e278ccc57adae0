// A stack with three pots, or a dormer with a lamp behind it. Colours: brick, stone, lamplight.

float box(vec2 from, vec2 half_size) {
    return max(abs(from.x) - half_size.x, abs(from.y) - half_size.y);
}

vec4 prop_at(vec2 at, vec4 luck, float pixel) {
    vec3 brick = prop_colours[0].rgb, stone = prop_colours[1].rgb, body;
    float edge = box(at, vec2(0.62, 0.7));
    if (luck.w < 0.6) {
        Slab course = slab(at, vec2(0.4, 0.2), 0.5);
        body = brick * (0.75 + 0.3 * course.luck.x - 0.3 * at.y) * (1.0 - 0.4 * stroke(0.02, course.border, pixel));
        body = mix(body, stone, under(-0.05, at.y, pixel));
        vec2 from_pot = vec2(at.x - clamp(round(at.x / 0.36), -1.0, 1.0) * 0.36, at.y + 0.55);
        float pot = box(from_pot, vec2(0.14, 0.33));
        body = mix(body, brick * (1.05 - 2.5 * from_pot.x) * under(from_pot.y, -0.2, pixel), under(0.0, pot, pixel));
        edge = min(box(at - vec2(0.0, 0.15), vec2(0.62, 0.55)), pot - 0.03);
    } else {
        edge = max(edge, (abs(at.x) - at.y - 0.7) * 0.707);
        float pane = box(vec2(abs(at.x) - 0.2, abs(at.y - 0.22) - 0.17), vec2(0.16, 0.135));
        body = mix(stone * (0.4 + 0.6 * under(edge, -0.17, pixel)), prop_colours[2].rgb, under(0.0, pane, pixel));
    }
    body = mix(body, brick * 0.15, under(edge, -0.05, pixel));
    vec4 shadow = vec4(0.0, 0.0, 0.0, 0.5 * under(0.0, box(at + SUN * 0.45, vec2(0.62, 0.7)), 0.15));
    return mix(shadow, vec4(body, 1.0), under(0.0, edge, pixel));
}
