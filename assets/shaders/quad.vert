// One instance a quad of the interface.

uniform vec4 view;  // the centre, and clip-space units a pixel

in vec4 box;     // centre, width and height
in float angle;  // degrees, clockwise
in vec4 source;  // where its picture is; each fragment shader says how
in vec4 colour;

out vec2 corner;  // from 0 to 1 across the quad
out vec2 place;
flat out vec2 size;
flat out vec4 picture;
flat out vec4 tint;

void main() {
    corner = corner_of_strip(gl_VertexID);
    vec2 offset = (corner - 0.5) * box.zw;
    float c = cos(radians(angle)), s = sin(radians(angle));
    place = box.xy + vec2(offset.x * c - offset.y * s, offset.x * s + offset.y * c);
    size = box.zw;
    picture = source;
    tint = colour;
    gl_Position = vec4((place - view.xy) * view.zw, 0.0, 1.0);
}
