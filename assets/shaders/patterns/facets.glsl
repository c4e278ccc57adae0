// Ice under a cap of snow. Colours: dark ice, light ice, snow in shade, snow.

vec3 pattern(Spot spot) {
    Cobble facet = cobble(turned(spot.at) * vec2(2.3, 1.5));
    vec3 ice = mix(colour(0), colour(1), 0.2 + 0.7 * facet.luck.x - 0.5 * facet.from_centre.x);
    ice = mix(ice, colour(3), 0.45 * stroke(0.02, facet.border, spot.pixel * 2.0));
    vec3 lumps = hills(spot.at * 2.2);
    float cap = spot.depth + 0.17 * lumps.x - 0.31;
    float slope = (1.0 - smoothstep(0.0, 0.22, cap)) * dot(spot.outward, SUN);
    vec3 snow = mix(colour(2), colour(3), 0.8 + 0.6 * min(slope, 0.3) + 0.07 * lumps.z);
    ice *= 1.0 - 0.16 * under(cap, -0.045, spot.pixel);
    return mix(ice, snow, under(cap, 0.0, spot.pixel));
}
