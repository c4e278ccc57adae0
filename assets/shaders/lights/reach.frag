// How far a light gets in each direction, found by walking the cells along the ray.

uniform usampler2D blockers;  // each cell's shape

flat in vec3 source;
out vec4 pixel;

void main() {
    float angle = (gl_FragCoord.x / float(RAYS) - 0.5) * TAU;
    vec2 way = way_of(angle), stride = 1.0 / abs(way), cell = floor(source.xy);
    vec2 next = (0.5 + sign(way) * (cell + 0.5 - source.xy)) * stride;
    float reach = source.z, entered = 0.0;
    for (int n = 0; n < 512 && entered < reach; n++) {
        float left = min(next.x, next.y);
        int shape = int(texelFetch(blockers, clamp(ivec2(cell), ivec2(0), textureSize(blockers, 0) - 1), 0).r);
        vec2 facing = facing_of(shape);
        float ahead = dot(source.xy + way * entered - cell - 0.5, facing), nearing = -dot(way, facing);
        float hit = shape == FULL || ahead <= 0.0 ? entered : entered + ahead / max(nearing, 1e-6);
        // A lamp on a wall shines out of its own cell.
        reach = shape > 0 && hit <= left && hit > 0.0 ? min(reach, hit) : reach;
        vec2 across = next.x < next.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        entered = left;
        cell += across * sign(way);
        next += across * stride;
    }
    pixel = vec4(reach);
}
