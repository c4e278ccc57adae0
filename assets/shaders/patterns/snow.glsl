// Drifts. Colours: in shade, in the sun, a glint.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    vec3 drift = hills(turned(at) * vec2(0.3, 0.55)), lumps = hills(at * 1.3 + 7.0);
    float ripple = fract(at.y * 0.8 + at.x * 0.35 + drift.x * 1.1 + lumps.x * 0.13);
    float crest = smoothstep(0.0, 0.08, ripple) * (1.0 - ripple) * (1.0 - ripple);
    float sun = 0.72 + 0.12 * drift.z + 0.04 * lumps.z - 0.38 * crest * smoothstep(-0.3, 0.6, noise(at * 0.5));
    vec3 snow = mix(colour(0), colour(1), sun + 0.05 * grain(spot, 0.05));
    Speck glint = speck(at, 0.55, 0.05);
    return mix(snow, colour(2), step(glint.luck.x, 0.3) * stroke(0.025, length(glint.from_centre), spot.pixel));
}
