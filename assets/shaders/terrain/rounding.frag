// Averaging round a ring leaves straight edges where they are, rounds corners and gives the slope.
// Layers before job.y are of harmful ground, which also takes in all of its cells: layer + job.z.

flat in int layer;
in vec2 place;
out vec4 pixel;

const float SPARE = 0.05;  // tiles; more than raggedness takes away
const float SWELL = 0.1;   // tiles; this fills the steps of a staircase

void main() {
    vec3 sum = vec3(0.0);
    for (int n = 0; n < 6; n++) {
        vec2 way = way_of((float(n) + 0.25) * TAU / 6.0);
        sum += field(layer, place + way * units.z).x * vec3(1.0, way * 2.0 / units.z);
    }
    pixel = vec4(sum / 6.0, 0.0);
    vec2 at = place + window.xy;
    float lobes = 0.06 + 0.06 * noise(turned(at) * 1.3);
    float cells_outline = field(layer + job.z, place).x - SPARE - lobes;
    float both = min(pixel.x - SWELL, cells_outline), blend = max(0.25 - abs(cells_outline - pixel.x + SWELL), 0.0);
    pixel.x = layer < job.y ? both - blend * blend * 0.5 : pixel.x;
}
