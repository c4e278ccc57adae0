// A roof: slates climb from the eaves to a ridge, with gables behind. Colours: dark, light, the
// ridge's lead, moss.

// `at` runs along the courses and up the slope.
vec3 slates(Spot spot, vec2 at, float sunny) {
    Slab slate = slab(at, vec2(0.333, 0.25), 0.5);
    vec3 roof = mix(colour(0), colour(1), 0.45 + 0.42 * sunny + 0.3 * (slate.luck.x - 0.5));
    roof = mix(roof, colour(3), 0.4 * smoothstep(0.1, 0.7, clouds(spot.at * 0.5)) * slate.luck.y);
    return roof * (1.0 - 1.7 * slate.from_centre.y) * (1.0 - 0.4 * stroke(0.016, slate.border, spot.pixel));
}

vec3 pattern(Spot spot) {
    const float RIDGE = 0.86;
    float down = (fract(spot.at.y / 3.0) - 0.5) * 3.0, up = 1.5 - abs(down);
    bool is_eave = spot.depth < RIDGE;
    vec2 at = is_eave ? vec2(along_edge(spot), spot.depth + 0.1) : vec2(spot.at.x, up);
    vec3 roof = slates(spot, at, is_eave ? dot(spot.outward, SUN) : -0.55 * sign(down) - 0.2);
    if (!is_eave) {
        roof *= (0.5 + 0.26 * up) * (0.65 + 0.35 * smoothstep(0.9, 1.5, spot.inland));
        roof = mix(roof, colour(2) * 0.6, stroke(0.05, down, spot.pixel));
    }
    return mix(roof, colour(2) * (0.85 + 0.15 * dot(spot.outward, SUN)), stroke(0.045, spot.depth - RIDGE, spot.pixel));
}
