// What walls cast on the ground, and the shade or the glow at their feet.

void main() {
    vec2 place = place_of_pixel(), reach = SUN * face.a / units.y;
    float near = field(job.y, place + reach * 0.5).x, far = field(job.y, place + reach * 1.15).x;
    float thrown = 1.0 - smoothstep(-0.07, 0.07, min(near + 0.02, far) * units.y);
    float foot = 1.0 - clamp(field(job.y, place).x * units.y / 0.55, 0.0, 1.0);
    float dark = 1.0 - (1.0 - 0.38 * thrown) * (1.0 - 0.3 * foot * foot * foot);
    pixel = vec4(face.rgb * vec3(0.2, 0.35, 0.6) * dark + glow.rgb * foot * foot, dark);
}
