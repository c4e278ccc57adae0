// A riveted flange round a braced web. Colours: dark, light, the web, a rivet.

vec3 pattern(Spot spot) {
    float wear = clouds(spot.at * 0.7) * 0.3 + 0.08 * grain(spot, 0.08);
    vec3 iron = mix(colour(0), colour(1), 0.55 + wear);
    vec2 across = vec2(spot.at.x + spot.at.y, spot.at.x - spot.at.y + 0.16);
    vec2 brace = abs(fract(across) - 0.5) * 0.707;
    float nearest = min(brace.x, brace.y), inner = spot.depth - 0.21;
    vec3 web = colour(2) * (0.65 + 0.45 * smoothstep(0.0, 0.16, min(nearest - 0.06, inner)));
    web = mix(web, iron * (0.62 + 0.25 * smoothstep(0.0, 0.2, inner)), under(0.06, nearest, spot.pixel));
    vec2 rivet = vec2((fract(along_edge(spot) * 3.0) - 0.5) / 3.0, spot.depth - 0.12);
    iron *= 1.0 - 0.35 * stroke(0.052, length(rivet), spot.pixel);
    iron = mix(iron, colour(3), stroke(0.03, length(rivet), spot.pixel));
    return mix(iron, web, under(inner, 0.0, spot.pixel));
}
