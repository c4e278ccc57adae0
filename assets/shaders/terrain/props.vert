// A prop on some of the cells that lie deep in a coat, where nobody walks.

flat out vec3 prop;  // its centre and radius, in tiles
flat out vec4 luck;

void main() {
    // One cell further out than the ground, since a prop spreads over its neighbours.
    int number = gl_VertexID / 6, across = int(window.z) - 2 * MARGIN + 2;
    ivec2 cell = ivec2(number % across, number / across) + MARGIN - 1;
    vec2 on_map = vec2(cell) + window.xy;
    luck = dice(on_map + 5.0);
    float grove = clamp(1.0 + 1.6 * noise(turned(on_map) * 0.23), 0.15, 3.0);
    bool is_there = dice(on_map + 91.0).x < props.x * grove * min(units.x * units.x, 1.0);
    for (int n = 0; n < 9; n++) {
        uvec2 coats = texelFetch(cells, cell + ivec2(n % 3, n / 3) - 1, 0).xy;
        is_there = is_there && (coats.y > 0u ? coats.y : coats.x) == uint(job.x);
    }
    float radius = min(mix(props.y, props.z, luck.z) / units.x, 0.95);
    prop = vec3(vec2(cell) + 0.5 + (luck.xy - 0.5) * (2.9 - 3.0 * radius), radius);
    vec2 corner = is_there ? corner_of_quad() * 3.0 - 1.5 : vec2(0.0);
    gl_Position = vec4((prop.xy + corner * radius) * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
