// What every pattern is given. A pattern is `vec3 pattern(Spot spot)`, in a file of patterns/.

struct Band {
    vec4 span;  // from and to, as depths; the length of a dash; how far its outer side fades
    vec4 colour;
    vec4 dash_colour;
};

layout(std140) uniform Surface {
    vec4 colours[6];
    vec4 face;      // a wall's side, and its height
    vec4 form;      // how ragged its edge is; a number for the pattern; its heading
    vec4 glow;      // its alpha is 1 if there is one
    vec4 lamp;      // likewise
    vec4 props;     // the share of tiles that have one, the least and most radius; the gap at its shore
    vec4 prop_colours[3];
    Band bands[4];
};

// Lengths are in paces: 30 px, or the nearest length that fits the tiles.
struct Spot {
    vec2 at;
    float depth;   // inside its outline
    vec2 outward;
    float pixel;   // the side of one
    vec2 flow;     // paces a second
    float time;    // s
    float inland;  // as depth, but true to nearly two tiles, and counting from a shore too
};

const vec2 SUN = vec2(-0.55, -0.835);  // the way towards it

vec3 colour(int number) {
    return colours[number].rgb;
}

// 1 on a line of this half width. One that is thinner than a pixel fades.
float stroke(float half_width, float away, float pixel) {
    return under(half_width, abs(away), pixel) - under(-half_width, abs(away), pixel);
}

// 0 and 1 by turns, each for this length.
float stripes(float along, float each, float pixel) {
    return under(each * 0.5, abs(fract(along / each * 0.5) - 0.5) * each * 2.0, pixel);
}

// Fine noise, which fades before it would flicker.
float grain(Spot spot, float size) {
    return noise(turned(spot.at) / size) * clamp(size / spot.pixel - 0.3, 0.0, 1.0);
}

// A measure along the outline, near enough for dashes that cross it squarely.
float along_edge(Spot spot) {
    vec2 n = spot.outward, on_edge = spot.at + n * spot.depth;
    vec2 way = vec2(-n.y, n.x);
    way = sign(way) * step(0.383, abs(way));
    return dot(on_edge, way) * inversesqrt(max(dot(way, way), 1.0));
}

// Five petals about a yellow heart, with its alpha. `luck` turns it.
vec4 flower(vec2 from, float radius, vec3 petal, float luck, float pixel) {
    float away = length(from), lobe = abs(sin(2.5 * atan(from.y, from.x + 1e-6) + luck * TAU));
    vec3 bloom = mix(petal * (0.86 + 0.14 * lobe), vec3(1.0, 0.78, 0.22), under(radius * 0.28, away, pixel));
    return vec4(bloom, stroke(radius * (0.62 + 0.38 * lobe), away, pixel));
}
