// Colours: shade, leaf, sunlit leaf, two blossoms. Its number is the share that is in bloom.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    Cobble clump = cobble(at * 1.35 + 0.1 * hills(at * 4.0).yz), leaf = cobble(turned(at) * 5.2);
    float dome = dot(clump.from_centre, SUN) * 0.55 - dot(clump.from_centre, clump.from_centre) * 0.55;
    float sun = 0.52 + dome + 0.22 * (leaf.luck.x - 0.5) - 0.3 * leaf.from_centre.x + 0.1 * noise(at * 0.35);
    sun -= 0.2 * (1.0 - smoothstep(0.0, 0.12, leaf.border));
    vec3 bush = mix(colour(0), colour(1), smoothstep(-0.15, 0.55, sun));
    bush = mix(bush, colour(2), smoothstep(0.5, 0.95, sun));
    Speck bud = speck(at, 0.333, 0.11);
    vec2 from = bud.from_centre / (0.65 + 0.45 * bud.luck.z), folded = abs(bud.luck.w < 0.5 ? from : turned(from));
    float is_there = step(bud.luck.x, form.y) * step(0.06, spot.depth);
    float petals = length(vec2(max(folded.x, folded.y) - 0.05, min(folded.x, folded.y)));
    vec3 bloom = mix(bud.luck.y < 0.6 ? colour(3) : colour(4), vec3(1.0, 0.82, 0.3), under(0.025, length(from), spot.pixel));
    return mix(bush, bloom, is_there * under(0.047, min(petals, length(from)), spot.pixel));
}
