// Drifts, with tracks and twigs. Colours: in shade, in the sun, a glint, a twig, a berry.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    vec3 drift = hills(turned(at) * vec2(0.2, 0.36)), lumps = hills(at * 0.9 + 7.0);
    // The wind leaves terraces: a crisp lip, with its shade fading away below it.
    float terrace = fract(drift.x * 1.25 + at.y * 0.11 + lumps.x * 0.07);
    float lee = smoothstep(0.0, 0.012 + spot.pixel * 0.4, terrace) * pow(1.0 - terrace, 5.0);
    float sun = 0.84 + 0.1 * drift.x + 0.025 * lumps.z - 0.3 * lee + 0.12 * pow(terrace, 6.0);
    vec3 snow = mix(colour(0), colour(1), sun + 0.035 * grain(spot, 0.05));

    // A bird has walked along a contour of the noise.
    vec3 route = hills(at * 0.09 + 31.0);
    Speck print = speck(at, 0.3, 0.13);
    float off_route = abs(route.x - dot(route.yz, print.from_centre) * 0.09) / (length(route.yz) * 0.09 + 1e-3);
    float is_trodden = step(off_route, 0.15) * step(0.0, noise(at * 0.17 + 5.0));
    snow = mix(snow, colour(0), 0.6 * is_trodden * under(0.055, length(print.from_centre), spot.pixel));

    Speck bush = speck(at + 40.3, 1.5, 0.35);
    float is_there = step(bush.luck.x, 0.03 + 0.35 * max(noise(at * 0.21 + 60.0) - 0.1, 0.0));
    vec2 root = bush.from_centre - vec2(0.0, 0.12);
    snow = mix(snow, colour(0), 0.45 * is_there * under(0.17, length((root + SUN * 0.05) * vec2(1.0, 2.4)), 0.06));
    for (int n = -2; n <= 2; n++) {
        vec2 tip = vec2(float(n) * 0.085 + 0.06 * (bush.luck.y - 0.5), -0.3 + 0.035 * float(n * n)) * (0.75 + 0.35 * bush.luck.z);
        float from_twig = length(root - tip * clamp(dot(root, tip) / dot(tip, tip), 0.0, 1.0));
        snow = mix(snow, colour(3), is_there * under(0.016, from_twig, spot.pixel));
        snow = mix(snow, colour(4), is_there * step(bush.luck.w, 0.5) * under(0.032, length(root - tip), spot.pixel));
    }

    Speck glint = speck(at, 0.8, 0.12);
    vec2 ray = abs(glint.from_centre);
    return mix(snow, colour(2), step(glint.luck.x, 0.2) * under(0.085, ray.x + ray.y + 2.5 * min(ray.x, ray.y), spot.pixel * 2.0));
}
