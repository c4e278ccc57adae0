// A raised wall. Its top is drawn back from its lower edge to show a side, all within what is hit.

// The side of a building: panels between pilasters, under a cornice. `rise` is 0 at its foot and 1 at its top.
vec3 panelled(Spot spot, float rise) {
    float across = abs(fract(spot.at.x + 0.5) - 0.5), tall = spot.pixel / face.a;
    float sunk = under(across, 0.12, spot.pixel) * stroke(0.25, rise - 0.47, tall);
    vec3 side = face.rgb * (0.8 + 0.4 * rise) * (1.0 - sunk * (0.1 + 0.45 * rise));
    side *= 1.0 + 0.35 * stroke(0.04, rise - 0.18, tall) + 0.2 * stroke(0.04, across, spot.pixel);
    return side * (1.0 - 0.55 * smoothstep(0.8, 0.95, rise));
}

// A lantern on the side of every so many cells, where light_cells.py puts its light.
vec3 with_lantern(vec3 wall, vec2 place, float fine) {
    ivec2 cell = ivec2(place), on_map = cell + ivec2(window.xy);
    bool is_there = ((on_map.x + 3 * on_map.y) & 7) == 3 && texelFetch(cells, cell, 0).w < 8u;
    is_there = is_there && texelFetch(cells, cell + ivec2(0, 1), 0).y == 0u;
    vec2 from = (fract(place) - vec2(0.5, 1.0)) * units.y + vec2(0.0, 0.2);
    float edge = length(max(abs(from) - vec2(0.05 - 0.15 * from.y, 0.08), 0.0));
    float halo = max(1.0 - length(from) / 0.48, 0.0);
    vec3 lit = mix(wall + lamp.rgb * halo * halo * 1.3, vec3(0.16, 0.1, 0.08), under(0.08, edge, fine));
    lit = mix(lit, lamp.rgb + 0.5, under(0.04, edge, fine));
    return is_there ? lit : wall;
}

void main() {
    vec2 place = place_of_pixel();
    vec3 foot = field(job.y, place), lifted = field(job.y, place + vec2(0.0, face.a / units.y));
    Spot spot = spot_at(place, lifted.x > foot.x ? lifted : foot);
    float fine = depth_of_pixel(), rag = form.x * noise(turned(spot.at) * 5.3);
    float depth = rag - foot.x * units.y;
    spot.depth += rag * 1.6;

    spot.inland = far_field(job.y, place, -1.0) * units.y;
    vec3 top = pattern(spot);
    // A side is darker towards the ground, and keeps a little of the top's pattern.
    float rise = clamp(depth / max(depth - spot.depth, 1e-3), 0.0, 1.0);
    vec3 side = HAS_LAMP ? panelled(spot, rise) : mix(face.rgb, top * 0.5, 0.3) * (0.72 + 0.42 * rise);

    vec4 bands = trim(spot);
    top = top * (1.0 - bands.a) + bands.rgb;
    float rim = 1.0 - smoothstep(0.03, 0.12, spot.depth), sunny = dot(spot.outward, SUN);
    top *= 1.0 + rim * (0.1 + 0.3 * sunny);
    top += 0.1 * stroke(0.018, spot.depth - 0.035, fine);

    vec3 wall = mix(side, top, under(spot.depth, 0.0, fine));
    wall = mix(wall, face.rgb * 0.45, 0.8 * under(0.028, depth, fine));
    pixel = vec4(HAS_LAMP ? with_lantern(wall, place, fine) : wall, 1.0) * under(depth, 0.0, fine);
}
