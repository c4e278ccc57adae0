// Noise that depends only on a place, so that chunks meet without a seam.

vec4 scrambled(uvec4 bits) {
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 12)) * 0x297A2D39u;
    return vec4(ivec4(bits >> 8)) / 16777216.0;
}

const uvec2 STRIDE = uvec2(0x9E3779B1u, 0x85EBCA77u);

uint seed_of(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * STRIDE;
    return bits.x + bits.y;
}

// Four numbers from 0 to 1 for a cell with whole coordinates.
vec4 dice(vec2 cell) {
    return scrambled(seed_of(cell) + uvec4(0x1B873593u, 0x68E31DA4u, 0xB5297A4Du, 0x4CF5AD43u));
}

// From -1 to 1, with its slope in y and z.
vec3 hills(vec2 at) {
    vec2 cell = floor(at), f = at - cell;
    vec2 eased = f * f * (3.0 - 2.0 * f);
    vec4 c = scrambled(seed_of(cell) + uvec4(0u, STRIDE, STRIDE.x + STRIDE.y)) * 2.0 - 1.0;
    vec2 rows = mix(c.xz, c.yw, eased.x);
    vec2 slope = vec2(mix(c.y - c.x, c.w - c.z, eased.y), rows.y - rows.x) * 6.0 * f * (1.0 - f);
    return vec3(mix(rows.x, rows.y, eased.y), slope);
}

float noise(vec2 at) {
    return hills(at).x;
}

// From -1 to 1, in rows of smooth humps.
vec2 waves(vec2 at) {
    vec2 phase = fract(at) * 2.0 - 1.0;
    return 4.0 * phase * (1.0 - abs(phase));
}

// By about 37°, which hides the noise's own grid.
vec2 turned(vec2 at) {
    return vec2(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x);
}

float clouds(vec2 at) {
    return 0.65 * noise(turned(at)) + 0.35 * noise(at * 2.3 + 17.0);
}

struct Cobble {
    vec2 from_centre;
    vec4 luck;
    float border;  // roughly the distance to the next cobble
};

// The nearest of some scattered points. They stray so little that four candidates are enough.
Cobble cobble(vec2 at) {
    vec2 first = floor(at - 0.5), from_centre = vec2(0.0), home = first;
    float nearest = 9.0, second = 9.0;
    for (int n = 0; n < 4; n++) {
        vec2 cell = first + vec2(n & 1, n >> 1);
        vec2 offset = at - cell - 0.5 - (dice(cell).xy - 0.5) * 0.62;
        float reach = dot(offset, offset);
        second = min(second, max(nearest, reach));
        from_centre = reach < nearest ? offset : from_centre;
        home = reach < nearest ? cell : home;
        nearest = min(nearest, reach);
    }
    return Cobble(from_centre, dice(home + 71.0), (sqrt(second) - sqrt(nearest)) * 0.5);
}

struct Slab {
    vec2 from_centre;
    vec4 luck;
    float border;  // the distance to its edge
    float bevel;   // 1 nearest a side that faces the sun, -1 nearest one that faces away
};

// Courses of rectangles, each shifted by a share of one from the course above.
Slab slab(vec2 at, vec2 size, float shift) {
    vec2 grid = at / size;
    grid.x += floor(grid.y) * shift;
    vec2 from_centre = (fract(grid) - 0.5) * size, gap = size * 0.5 - abs(from_centre);
    float side = gap.x < gap.y ? from_centre.x : from_centre.y;
    return Slab(from_centre, dice(floor(grid)), min(gap.x, gap.y), -sign(side));
}

struct Speck {
    vec2 from_centre;
    vec4 luck;
};

// One point in each square, at least `room` from its sides.
Speck speck(vec2 at, float spacing, float room) {
    vec2 cell = floor(at / spacing);
    vec2 centre = cell * spacing + room + dice(cell + 13.0).xy * (spacing - 2.0 * room);
    return Speck(at - centre, dice(cell + 37.0));
}
