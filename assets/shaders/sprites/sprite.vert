// One instance a quad. A quad with a shadow grows to hold it, so that both take one pass.

uniform vec4 view;  // the centre, and clip-space units a pixel
uniform float brightness;
uniform sampler2D slots;  // each picture's layer of the texture

in vec4 box;     // centre, width and height
in vec4 look;    // angle, picture, colour, opacity
in vec4 finish;  // flash, paint, shadow, form
in vec4 extra;   // a, b, c, d

noperspective out vec2 place;
out vec2 local;  // in a picture, from 0 to 1 across it; in a shape, from its centre
out vec2 fall;   // how far the shadow lies from the picture, in the same measure
flat out vec4 tint;
flat out vec4 shape;     // half its size, a and b
flat out vec4 repaint;   // what is added to the picture for each part of blue in it; and the flash
flat out vec3 picture;   // its layer, the shadow's strength, and the form

const vec2 SUNLIGHT = vec2(0.6, 0.8);  // the way that shadows fall
const vec3 PAINT_BLUE = vec3(0x2E, 0x9B, 0xFF) / 255.0;
const float RIBBON_STEP = 0.125;  // of its picture, in one quad

vec3 unpacked(float rgb) {
    return vec3(ivec3(int(rgb)) >> ivec3(16, 8, 0) & 255) / 255.0;
}

void main() {
    vec2 corner = corner_of_strip(gl_VertexID), side = corner * 2.0 - 1.0;
    int form = IS_PLAIN ? IMAGE : int(finish.w);
    vec2 shadow = SUNLIGHT * finish.z;
    float depth = 1.0;
    fall = vec2(0.0);
    if (form == RIBBON) {
        vec4 end = corner.x > 0.5 ? extra : box;
        fall.y = clamp(dot(shadow, end.zw) / (2.0 * dot(end.zw, end.zw) + 1e-6), -0.6, 0.6);
        float across = side.y * (0.62 + max(fall.y * side.y, 0.0));
        place = end.xy + 2.0 * across * end.zw;
        local = vec2(look.x + corner.x * RIBBON_STEP, 0.5 + across);
        // As if its narrow end were far away, or the picture would kink between its two triangles.
        depth = 1.0 / max(length(end.zw), 0.25);
    } else if (form == WEDGE) {
        local = corner.x * (corner.y > 0.5 ? extra.zw : extra.xy);
        place = box.xy + local;
    } else {
        float c = cos(radians(look.x)), s = sin(radians(look.x));
        mat2 turn = mat2(c, s, -s, c);
        vec2 offset = side * (box.zw / 2.0 + pixel_size);
        local = offset;
        if (form == IMAGE) {
            vec2 size = box.zw + 1e-6;
            fall = shadow * turn / size;
            local = side * (0.5 + (finish.z > 0.0 ? max(fall * side + 0.08, 0.0) : vec2(0.0)));
            offset = local * box.zw;
            local += 0.5;
        }
        place = box.xy + turn * offset;
    }
    bool is_unseen = form != RIBBON && box.z * box.w == 0.0;
    tint = vec4(unpacked(look.z) * brightness, is_unseen ? 0.0 : clamp(look.w, 0.0, 1.0));
    shape = vec4(abs(box.zw) / 2.0, extra.xy);
    repaint.rgb = (unpacked(finish.y) - PAINT_BLUE) / (PAINT_BLUE.b - PAINT_BLUE.r);
    repaint.a = clamp(finish.x, 0.0, 1.0);
    picture = vec3(texelFetch(slots, ivec2(look.y, 0), 0).r, finish.z > 0.0 ? 1.0 : 0.0, finish.w);
    gl_Position = vec4((place - view.xy) * view.zw, 0.0, 1.0) * depth;
}
