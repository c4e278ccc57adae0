// The piece of the map that is being painted. Places are in tiles from the window's corner.

layout(std140) uniform Window {
    vec4 from_pixel;  // added to gl_FragCoord; tiles a pixel; samples of a field a tile
    vec4 to_clip;     // a factor and an offset
    vec4 window;      // its first column and row on the map, and how many
    vec4 units;       // paces a tile, for patterns and then for depths; the corners' rounding
    vec4 field_size;  // of one layer and of all, in samples
};

uniform ivec3 job;  // the coat's number, its field and a second field
// The ground's coat; the wall's coat; the floor's picture, plus 65536 times the solid part's; the
// flips, plus 8 times the slope.
uniform usampler2D cells;
uniform sampler2D fields;  // the distance outside an outline, and its slope

const int MARGIN = 3;  // cells round those that are painted; fields cover all but the outer two
const int FIELDS_ACROSS = 4;

vec3 field(int layer, vec2 place) {
    vec2 corner = vec2(layer % FIELDS_ACROSS, layer / FIELDS_ACROSS) * field_size.xy;
    vec2 within = clamp((place - float(MARGIN - 1)) * from_pixel.w, vec2(0.5), field_size.xy - 0.5);
    return textureLod(fields, (corner + within) / field_size.zw, 0.0).xyz;
}
