// A row of the texture for each light.

uniform float rows;

flat out vec3 source;

void main() {
    source = lamp.xyz;
    vec2 corner = corner_of_quad();
    gl_Position = vec4(vec2(corner.x, (lamp.w + corner.y) / rows) * 2.0 - 1.0, 0.0, 1.0);
}
