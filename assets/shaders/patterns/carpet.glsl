// Colours: the pile, and its figure.

vec3 pattern(Spot spot) {
    vec2 from = abs(fract(spot.at) - 0.5);
    float diamond = from.x + from.y;
    float petals = length(vec2(max(from.x, from.y) - 0.1, min(from.x, from.y) * 1.5));
    float figure = stroke(0.02, diamond - 0.5, spot.pixel * 1.4) + under(0.08, petals, spot.pixel);
    figure += under(0.09, 1.0 - diamond, spot.pixel * 1.4);
    vec3 pile = mix(colour(0), colour(1), figure * under(spot.depth, 0.36, spot.pixel));
    return pile * (1.0 + 0.06 * grain(spot, 0.045) + 0.07 * noise(turned(spot.at) * 0.5));
}
