// Colours: shade, leaf, sunlit leaf, two blossoms. Its number is the share that is in bloom.

vec3 pattern(Spot spot) {
    vec2 at = spot.at;
    Cobble clump = cobble(turned(at) * 0.9 + 0.22 * hills(at * 0.7).yz + 0.06 * hills(at * 4.0).yz), leaf = cobble(turned(at) * 5.2);
    float dome = dot(clump.from_centre, turned(SUN)) * 0.42 + 0.2 * (clump.luck.x - 0.5) - dot(clump.from_centre, clump.from_centre) * 0.55;
    float sun = 0.52 + dome + 0.22 * (leaf.luck.x - 0.5) - 0.3 * leaf.from_centre.x + 0.16 * noise(at * 0.3);
    sun -= 0.2 * (1.0 - smoothstep(0.0, 0.12, leaf.border));
    vec3 bush = mix(colour(0), colour(1), smoothstep(-0.15, 0.55, sun));
    bush = mix(bush, colour(2), smoothstep(0.5, 0.95, sun));
    Speck bud = speck(at + 3.0, 0.5, 0.125);
    float is_there = step(bud.luck.x, form.y) * step(0.12, spot.depth + dot(bud.from_centre, spot.outward));
    float radius = 0.075 + 0.05 * bud.luck.z;
    vec4 bloom = flower(bud.from_centre, radius, bud.luck.y < 0.65 ? colour(3) : colour(4), bud.luck.w, spot.pixel);
    return mix(bush, bloom.rgb, is_there * bloom.a);
}
