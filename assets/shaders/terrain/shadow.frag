// What walls cast on the ground, and the shade at their feet.

const vec3 SHADE = vec3(0.02, 0.03, 0.1);

void main() {
    vec2 place = place_of_pixel(), reach = SUN * face.a / units.y;
    float near = field(job.y, place + reach * 0.5).x, far = field(job.y, place + reach * 1.15).x;
    float thrown = 1.0 - smoothstep(-0.07, 0.07, min(near + 0.02, far) * units.y);
    float foot = 1.0 - clamp(field(job.y, place).x * units.y / 0.55, 0.0, 1.0);
    float dark = 1.0 - (1.0 - 0.34 * thrown) * (1.0 - 0.3 * foot * foot * foot);
    pixel = vec4(SHADE, 1.0) * dark;
}
