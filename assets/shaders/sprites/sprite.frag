// Colours have their alpha premultiplied, so one with no alpha is added to what lies under it.

uniform sampler2DArray pictures;
uniform vec4 clip;  // left, top, right, bottom
uniform float brightness;

noperspective in vec2 place;
in vec2 local;
in vec2 fall;
flat in vec4 tint;
flat in vec4 shape;
flat in vec4 repaint;
flat in vec3 picture;

out vec4 pixel;

const vec4 SHADOW = vec4(0.01, 0.01, 0.04, 0.55);
const float SHADOW_BLUR = 3.0;  // a level of the mipmap
const float SIDE = 128.0;       // px of a picture

// How much of a point lies in the picture, with an edge this soft. A ribbon has no ends.
float within(vec2 at, float softness, bool is_ribbon) {
    vec2 depth = clamp((0.5 - abs(at - 0.5)) / softness + 0.5, 0.0, 1.0);
    return depth.y * (is_ribbon ? 1.0 : depth.x);
}

vec4 painted(bool is_ribbon, float level) {
    vec2 at = is_ribbon ? vec2(fract(local.x), local.y) : local;
    vec3 spot = vec3(at, picture.x);
    vec4 texel = IS_PLAIN ? texture(pictures, spot) : textureLod(pictures, spot, level);
    texel.rgb = clamp(texel.rgb + repaint.rgb * max(texel.b - texel.r, 0.0), 0.0, texel.a);
    texel.rgb *= tint.rgb;
    float shade = 0.0;
    if (!IS_PLAIN && picture.y > 0.0) {
        texel *= within(at, exp2(level + 0.5) / SIDE, is_ribbon);
        shade = textureLod(pictures, vec3(at - fall, picture.x), SHADOW_BLUR).a;
        shade *= within(at - fall, 0.16, is_ribbon);
        texel.rgb *= 1.0 + 0.22 * (1.0 - shade);  // what its own shadow misses faces the sun
    }
    texel.rgb = mix(texel.rgb, texel.aaa * brightness, repaint.a);
    return texel + SHADOW * shade * (1.0 - texel.a);
}

float covered(float depth) {
    return under(depth, 0.0, pixel_size);
}

float coverage(int form) {
    float reach = length(local) / shape.x;
    if (form == GLOW) return pow(max(1.0 - reach, 0.0), 2.0);
    if (form == WEDGE) return max(1.0 - reach * reach / 4.0, 0.0) * 0.75 + 0.25;
    float depth = depth_in(local, shape.xy, form == ARC ? shape.x : shape.z);
    float filled = covered(depth) - (shape.w > 0.0 ? covered(depth - shape.w) : 0.0);
    if (form == BOX || shape.z >= 180.0) return filled;
    return filled * covered((radians(shape.z) - atan(abs(local.y), local.x)) * length(local));
}

void main() {
    int form = IS_PLAIN ? IMAGE : int(picture.z);
    float level = log2(SIDE * max(length(dFdx(local)), length(dFdy(local)))) - 0.5;
    if (form == IMAGE || form == RIBBON) {
        pixel = painted(form == RIBBON, level);
    } else {
        pixel = vec4(tint.rgb, form == GLOW ? 0.25 : 1.0) * coverage(form);
    }
    bool is_inside = all(greaterThanEqual(place, clip.xy)) && all(lessThan(place, clip.zw));
    pixel *= is_inside ? tint.a : 0.0;
}
