// A conveyor, which runs as fast as it carries. Colours: rubber, its ribs, the arrows.

vec3 pattern(Spot spot) {
    float speed = length(spot.flow);
    vec2 way = speed > 0.0 ? spot.flow / speed : form.zw;
    float along = dot(spot.at, way) - speed * spot.time;
    float across = abs(fract(dot(spot.at, vec2(-way.y, way.x))) - 0.5);
    vec3 rubber = mix(colour(0), colour(1), abs(fract(along * 3.0) - 0.5) * 2.0);
    float arrow = stroke(0.085, fract(along + across * 0.9) - 0.5, spot.pixel * 1.4);
    rubber = mix(rubber, colour(2), arrow * under(0.27, across, spot.pixel));
    return rubber * (1.0 - 0.45 * under(across, 0.47, spot.pixel));
}
