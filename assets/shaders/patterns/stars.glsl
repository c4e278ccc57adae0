// Colours: the void, two nebulas, a star.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    float wisps = clouds(at * 0.6), gas = clouds(at * 0.13 + 3.0) + 0.22 * wisps;
    vec3 sky = colour(0) + colour(1) * smoothstep(-0.35, 0.9, gas);
    sky += colour(2) * smoothstep(-0.1, 1.0, noise(at * 0.11 + 31.0) + 0.3 * wisps);
    Speck dust = speck(at, 0.47, 0.05), star = speck(at + 9.1, 1.9, 0.3);
    float faint = dust.luck.x * dust.luck.x * dust.luck.x * dust.luck.y;
    sky += colour(3) * faint * stroke(0.022, length(dust.from_centre), spot.pixel);
    vec2 from = abs(star.from_centre) / (0.4 + 0.6 * star.luck.y);
    float halo = max(1.0 - length(from) / 0.28, 0.0);
    float shine = stroke(0.04, length(from), spot.pixel * 1.5) + halo * halo * halo * 0.4;
    shine += halo * 0.7 * stroke(0.012, min(from.x, from.y), spot.pixel * 1.5);
    return sky + colour(3) * mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.87, 1.0), star.luck.z) * shine * step(star.luck.x, 0.4);
}
