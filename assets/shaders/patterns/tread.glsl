// Riveted plates with a raised grip. Colours: dark, light, the seams, rust.

vec3 pattern(Spot spot) {
    Slab plate = slab(spot.at, vec2(3.0, 2.0), 0.333);
    float grime = clouds(spot.at * 0.4);
    vec3 steel = mix(colour(0), colour(1), 0.3 + 0.4 * plate.luck.x + 0.3 * grime);
    vec2 grid = spot.at * 3.0, from = (fract(grid) - 0.5) / 3.0;
    float lean = mod(floor(grid.x) + floor(grid.y), 2.0) * 2.0 - 1.0;
    vec2 stud = vec2(from.x + lean * from.y, from.y - lean * from.x) * vec2(0.24, 0.8);
    float grip = step(plate.luck.y, 0.7) * step(0.33, plate.border + 0.02);
    steel *= 1.0 + grip * stroke(0.028, length(stud), spot.pixel * 0.8) * (0.16 - 4.0 * stud.y);
    float rust = 0.05 - 0.16 * grime + 0.035 * grain(spot, 0.09) - plate.border;
    steel = mix(steel, colour(3), 0.55 * smoothstep(0.0, 0.1, rust));
    // Here and there a plate has a drain or a manhole.
    vec2 to_frame = vec2(0.95, 0.45) - abs(plate.from_centre);
    float frame = min(to_frame.x, to_frame.y), ring = length(plate.from_centre);
    float drain = stroke(0.02, frame, spot.pixel) + under(frame, 0.1, spot.pixel) * stripes(plate.from_centre.x, 0.1, spot.pixel);
    float manhole = stroke(0.025, ring - 0.62, spot.pixel) + 0.5 * stroke(0.015, ring - 0.48, spot.pixel);
    manhole += 0.5 * under(0.38, ring, spot.pixel) * stripes(plate.from_centre.y, 0.085, spot.pixel);
    steel = mix(steel, colour(2), 0.55 * (plate.luck.y > 0.94 ? drain : plate.luck.y > 0.87 ? manhole : 0.0));
    steel *= 1.0 + 0.14 * plate.bevel * under(0.07, plate.border, spot.pixel);
    vec2 rivet = fract(spot.at) - 0.5, inset = vec2(1.5, 1.0) - abs(plate.from_centre);
    rivet = inset.x < inset.y ? vec2(inset.x - 0.17, rivet.y) : vec2(rivet.x, inset.y - 0.17);
    steel *= 1.0 - 0.25 * stroke(0.062, length(rivet), spot.pixel) + 0.55 * stroke(0.038, length(rivet), spot.pixel);
    return mix(steel, colour(2), 0.85 * stroke(0.022, plate.border, spot.pixel));
}
