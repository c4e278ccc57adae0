// A prop is `vec4 prop_at(vec2 at, vec4 luck, float pixel)`, in a file of props/. It has radius 1,
// and room for a shadow out to 1.5.

flat in vec3 prop;
flat in vec4 luck;

void main() {
    pixel = prop_at((place_of_pixel() - prop.xy) / prop.z, luck, from_pixel.z / prop.z);
}
