// Solid plate with a riveted flange, and pipes that follow its edge. Colours: dark, light, the
// flange, a main, a thin pipe.

vec3 with_pipe(vec3 below, Spot spot, float depth, float radius, vec3 metal, float spacing) {
    float across = spot.depth - depth, sunny = dot(spot.outward, SUN), fine = spot.pixel * 1.2;
    float collar = stroke(0.07, (fract(along_edge(spot) / spacing + 0.5) - 0.5) * spacing, fine);
    collar *= step(0.97, max(max(abs(spot.outward.x), abs(spot.outward.y)), dot(abs(spot.outward), vec2(0.707))));
    radius += 0.035 * collar;
    float turn = across / radius, shine = max(1.0 - abs(turn + 0.4 * sunny) * 2.5, 0.0);
    vec3 pipe = mix(metal, colour(2), collar) * (1.0 - 0.55 * turn * turn - 0.25 * turn * sunny) + 0.3 * shine;
    below *= 1.0 - 0.6 * under(radius + 0.04, abs(across - 0.04 * sunny), 0.08);
    return mix(below, pipe, under(radius, abs(across), fine));
}

vec3 pattern(Spot spot) {
    Slab plate = slab(spot.at, vec2(2.0, 1.0), 0.5);
    vec3 iron = mix(colour(0), colour(1), 0.3 + 0.35 * plate.luck.x + 0.25 * clouds(spot.at * 0.6));
    iron *= 1.0 + 0.16 * plate.bevel * under(0.07, plate.border, spot.pixel) - 0.45 * stroke(0.02, plate.border, spot.pixel);
    float louvre = step(0.8, plate.luck.y) * under(plate.border, 0.24, spot.pixel) * step(1.2, spot.inland);
    iron *= 1.0 - 0.6 * louvre * stripes(spot.at.x, 0.1, spot.pixel);
    iron *= 0.6 + 0.4 * smoothstep(0.18, 0.34, spot.depth);
    iron = with_pipe(iron, spot, 0.44, 0.135, colour(3), 3.0);
    iron = with_pipe(iron, spot, 0.7, 0.06, colour(4), 2.0);
    float rivet = length(vec2((fract(along_edge(spot) * 2.0) - 0.5) / 2.0, spot.depth - 0.11));
    vec3 flange = colour(2) * (1.0 - 0.4 * stroke(0.052, rivet, spot.pixel) + 0.7 * stroke(0.03, rivet, spot.pixel));
    return mix(iron, flange, under(0.19, spot.depth, spot.pixel));
}
