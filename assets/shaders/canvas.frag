// picture is a rectangle of the atlas or, if its x is negative, one of these shapes:
//   (-1, corner radius, outline, shade)   a panel, darker towards its foot by shade
//   (-2, corner radius, blur, 0)          a soft shadow
//   (-3, width, share, 0)                 a ring, clockwise from the top
//   (-4, count, 0, 0)                     rays from the centre
//   (-5, size, drift, 0)                  snakeskin: the menus' ground

uniform sampler2D atlas;

in vec2 corner;
flat in vec2 size;
flat in vec4 picture;
flat in vec4 tint;

out vec4 pixel;

float edge(float depth) {
    return under(depth, 0.0, 1.0);
}

float turn_of(vec2 at) {
    return 0.5 - atan(at.x, at.y + 1e-4) / TAU;
}

void main() {
    vec4 ink = vec4(tint.rgb * tint.a, tint.a);
    vec2 at = (corner - 0.5) * size;
    if (picture.x >= 0.0) {
        pixel = ink * textureLod(atlas, picture.xy + corner * picture.zw, 0.0);
    } else if (picture.x == -1.0) {
        float depth = depth_in(at, size / 2.0, picture.y);
        ink.rgb *= 1.0 - picture.w * corner.y;
        pixel = ink * (edge(depth) - (picture.z > 0.0 ? edge(depth - picture.z) : 0.0));
    } else if (picture.x == -2.0) {
        float depth = depth_in(at, size / 2.0, picture.y + picture.z);
        pixel = ink * smoothstep(0.0, 2.0 * picture.z, depth);
    } else if (picture.x == -3.0) {
        float depth = size.x / 2.0 - length(at);
        float left = picture.z >= 1.0 ? 1.0 : edge((picture.z - turn_of(at)) * TAU * length(at));
        pixel = ink * (edge(depth) - edge(depth - picture.y)) * left;
    } else if (picture.x == -4.0) {
        float across = (abs(fract(turn_of(at) * picture.y) - 0.5) - 0.25) * TAU / picture.y;
        pixel = ink * edge(across * length(at)) * max(1.0 - 2.0 * length(at) / size.x, 0.0);
    } else {
        vec2 cell = abs(fract((at + picture.z) / (picture.y * vec2(1.0, 0.62))) - 0.5);
        float diamond = edge((0.42 - cell.x - cell.y) * picture.y * 0.5);
        float light = 1.0 - corner.y * 0.55 - length(corner - vec2(0.5, 0.2)) * 0.3;
        pixel = vec4(ink.rgb * light * (1.0 + 0.09 * diamond), ink.a);
    }
}
