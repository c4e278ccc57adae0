// Cut ice, under a cap of snow where it is thick. Colours: dark ice, light ice, snow in shade, snow.

vec3 pattern(Spot spot) {
    Cobble facet = cobble(turned(spot.at) * vec2(1.35, 1.1));
    vec2 from = abs(facet.from_centre);
    // Each crystal is a low pyramid, whose four faces catch the sun differently.
    vec2 tilt = from.x > from.y ? vec2(sign(facet.from_centre.x), 0.0) : vec2(0.0, sign(facet.from_centre.y));
    float light = 0.42 + 0.3 * (facet.luck.x - 0.5) + 0.17 * dot(tilt, SUN) + 0.35 * (1.0 - smoothstep(0.0, 0.3, spot.depth));
    vec3 ice = mix(colour(0), colour(1), light);
    ice = mix(ice, colour(3), 0.3 * stroke(0.012, facet.border, spot.pixel * 2.0));
    vec3 lumps = hills(spot.at * 1.6);
    float cap = spot.depth + 0.1 * lumps.x - 0.62;
    float slope = (1.0 - smoothstep(0.0, 0.25, cap)) * dot(spot.outward, SUN);
    vec3 snow = mix(colour(2), colour(3), 0.62 + 0.5 * min(slope, 0.4) + 0.12 * clouds(spot.at * 0.6));
    ice *= 1.0 - 0.25 * under(cap, -0.06, spot.pixel);
    return mix(ice, snow, under(cap, 0.0, spot.pixel));
}
