// A raised wall. Its top is drawn back from its lower edge to show a side, all within what is hit.

void main() {
    vec2 place = place_of_pixel();
    vec3 foot = field(job.y, place), lifted = field(job.y, place + vec2(0.0, face.a / units.y));
    Spot spot = spot_at(place, lifted.x > foot.x ? lifted : foot);
    float fine = depth_of_pixel(), rag = form.x * noise(turned(spot.at) * 5.3);
    float depth = rag - foot.x * units.y;
    spot.depth += rag * 1.6;

    vec3 top = pattern(spot);
    // A side is darker towards the ground, and keeps a little of the top's pattern.
    float rise = clamp(depth / max(depth - spot.depth, 1e-3), 0.0, 1.0);
    vec3 side = mix(face.rgb, top * 0.5, 0.3) * (0.72 + 0.42 * rise);

    vec4 bands = trim(spot);
    top = top * (1.0 - bands.a) + bands.rgb;
    float rim = 1.0 - smoothstep(0.03, 0.12, spot.depth), sunny = dot(spot.outward, SUN);
    top *= 1.0 + rim * (0.1 + 0.3 * sunny);
    top += 0.1 * stroke(0.018, spot.depth - 0.035, fine);

    vec3 wall = mix(side, top, under(spot.depth, 0.0, fine));
    wall = mix(wall, face.rgb * 0.45, 0.8 * under(0.028, depth, fine));
    pixel = vec4(wall, 1.0) * under(depth, 0.0, fine);
}
