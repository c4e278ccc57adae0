// Metal panels, some split, some with a grille. Colours: dark, light, the seams, a lamp.
// Its number is the side of a panel.

vec3 pattern(Spot spot) {
    Slab large = slab(spot.at, vec2(form.y), 0.0);
    vec2 size = form.y * vec2(large.luck.y < 0.2 ? 0.5 : 1.0, large.luck.z < 0.25 ? 0.5 : 1.0);
    Slab panel = slab(spot.at, size, 0.0);
    float shade = 0.3 + 0.35 * panel.luck.x + 0.25 * noise(turned(spot.at) * 0.25);
    shade += 0.05 * noise(spot.at * vec2(1.2, 19.0)) - 0.09 * (panel.from_centre.x + panel.from_centre.y);
    vec3 metal = mix(colour(0), colour(1), shade);
    metal *= 1.0 + 0.13 * panel.bevel * under(0.06, panel.border, spot.pixel);
    vec2 inset = size * 0.5 - abs(panel.from_centre);
    float grille = step(0.88, panel.luck.w) * under(panel.border, 0.28, spot.pixel);
    metal = mix(metal, colour(2), 0.55 * grille * stripes(spot.at.y + 0.04, 0.083, spot.pixel));
    float hatch = step(panel.luck.w, 0.14) * stroke(0.012, min(panel.border, (inset.x + inset.y) * 0.707 - 0.25) - 0.3, spot.pixel);
    metal = mix(metal, colour(2), 0.5 * hatch + 0.5 * stroke(0.03, length(inset - 0.16), spot.pixel));
    metal = mix(metal, colour(2), 0.85 * stroke(0.02, panel.border, spot.pixel));
    vec2 to_lamp = 0.5 * form.y - abs(large.from_centre);
    float is_lit = step(dice(floor(spot.at / form.y + 0.5)).w, 0.22);
    float halo = max(1.0 - length(to_lamp) / (0.5 * form.y), 0.0);
    return metal + colour(3) * is_lit * (0.5 * halo * halo + under(0.075, to_lamp.x + to_lamp.y, spot.pixel));
}
