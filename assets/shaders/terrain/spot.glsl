// Where a pixel is, beside its coat's outline.

out vec4 pixel;

vec2 place_of_pixel() {
    return (gl_FragCoord.xy + from_pixel.xy) * from_pixel.z;
}

Spot spot_at(vec2 place, vec3 outline) {
    vec2 outward = outline.yz * inversesqrt(dot(outline.yz, outline.yz) + 1e-6);
    vec2 at = (place + window.xy) * units.x;
    return Spot(at, -outline.x * units.y, outward, from_pixel.z * units.x, vec2(0.0), 0.0, -outline.x * units.y);
}

// An exact field stops at one tile. This sees on to nearly two, outside (side 1) or inside (-1).
float far_field(int layer, vec2 place, float side) {
    const float STEP = 0.9;
    float near = side * field(layer, place).x, far = 1.0;
    for (int n = 0; n < 8; n++) {
        vec2 way = way_of(float(n) * TAU / 8.0);
        far = min(far, side * field(layer, place + way * STEP).x);
    }
    return near < STEP ? near : max(far + STEP, STEP);
}

// The side of a pixel, as a depth.
float depth_of_pixel() {
    return from_pixel.z * units.y;
}

float raggedness(Spot spot) {
    return form.x * noise(turned(spot.at) * 3.1);
}

Spot ground_spot() {
    vec2 place = place_of_pixel();
    Spot spot = spot_at(place, field(job.y, place));
    spot.depth += raggedness(spot);
    return spot;
}
