// A surface's trim, with its alpha premultiplied. A band with no alpha is a glow.

vec4 trim(Spot spot) {
    vec4 sum = vec4(0.0);
    float along = along_edge(spot), fine = depth_of_pixel();
    for (int n = 0; n < BANDS; n++) {
        vec4 span = bands[n].span;
        float share = clamp((spot.depth - span.x) / (span.y - span.x), 0.0, 1.0);
        float fade = span.w > 0.0 ? share : span.w < 0.0 ? 1.0 - share : 1.0;
        float cover = (under(span.y, spot.depth, fine) - under(span.x, spot.depth, fine)) * fade * fade;
        vec4 ink = mix(bands[n].colour, bands[n].dash_colour, stripes(along, span.z, spot.pixel));
        sum = sum * (1.0 - ink.a * cover) + ink * cover;
    }
    return sum;
}
