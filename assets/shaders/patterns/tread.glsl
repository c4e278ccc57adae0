// Riveted plates with a raised grip. Colours: dark, light, the seams, rust.

vec3 pattern(Spot spot) {
    Slab plate = slab(spot.at, vec2(3.0, 2.0), 0.333);
    float grime = clouds(spot.at * 0.4);
    vec3 steel = mix(colour(0), colour(1), 0.3 + 0.4 * plate.luck.x + 0.3 * grime);
    vec2 grid = spot.at * 3.0, from = (fract(grid) - 0.5) / 3.0;
    float lean = mod(floor(grid.x) + floor(grid.y), 2.0) * 2.0 - 1.0;
    vec2 stud = vec2(from.x + lean * from.y, from.y - lean * from.x) * vec2(0.24, 0.8);
    float grip = step(plate.luck.y, 0.7) * step(0.33, plate.border + 0.02);
    steel *= 1.0 + grip * stroke(0.028, length(stud), spot.pixel * 0.8) * (0.1 - 2.2 * stud.y);
    float rust = noise(spot.at * 2.6) * 0.25 + grain(spot, 0.09) * 0.12 - grime - plate.border * 0.5;
    steel = mix(steel, colour(3), 0.5 * smoothstep(0.0, 0.6, rust));
    steel *= 1.0 + 0.14 * plate.bevel * under(0.07, plate.border, spot.pixel);
    vec2 rivet = fract(spot.at) - 0.5, inset = vec2(1.5, 1.0) - abs(plate.from_centre);
    rivet = inset.x < inset.y ? vec2(inset.x - 0.17, rivet.y) : vec2(rivet.x, inset.y - 0.17);
    steel *= 1.0 - 0.25 * stroke(0.062, length(rivet), spot.pixel) + 0.55 * stroke(0.038, length(rivet), spot.pixel);
    return mix(steel, colour(2), 0.85 * stroke(0.022, plate.border, spot.pixel));
}
