// A quad round each light's beam.

uniform vec4 to_clip;  // a factor and an offset

out vec2 from_lamp;  // in radii
flat out vec4 shape;  // its radius, its row of the reaches, and the cosines of its cone's soft edge
flat out vec2 ahead;
flat out vec3 tint;

void main() {
    ahead = way_of(beam.x);
    float widest = min(beam.y + 0.06, 3.1416);
    float side = max(sin(min(widest, 1.5708)), HALO), back = min(cos(widest), -HALO);
    vec2 corner = mix(vec2(back, -side), vec2(1.0, side), corner_of_quad());
    from_lamp = corner.x * ahead + corner.y * vec2(-ahead.y, ahead.x);
    shape = vec4(lamp.zw, beam.y > 3.14 ? vec2(-3.0, -2.0) : cos(vec2(widest, max(beam.y - 0.06, 0.0))));
    tint = colour;
    gl_Position = vec4((lamp.xy + from_lamp * lamp.z) * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
