uniform sampler2D reaches;

in vec2 from_lamp;
flat in vec4 shape;
flat in vec2 ahead;
flat in vec3 tint;
out vec4 pixel;

const float INTO_WALLS = 0.5;  // tiles; enough to light a wall's side, and never to pass it
const float PENUMBRA = 0.004;  // turns

void main() {
    float away = length(from_lamp) + 1e-6, halo = max(1.0 - away / HALO, 0.0);
    float in_beam = smoothstep(shape.z, shape.w, dot(from_lamp, ahead) / away);
    float fade = max(1.0 - away, 0.0);
    float light = max(in_beam * fade * fade * (2.3 - 1.3 * fade), halo * 0.8);

    float ray = atan(from_lamp.y, from_lamp.x + 1e-7) / TAU + 0.5;
    float row = (shape.y + 0.5) / float(textureSize(reaches, 0).y);
    float hidden = 0.0;
    for (int n = -1; n <= 1; n++) {
        float reach = textureLod(reaches, vec2(ray + float(n) * PENUMBRA, row), 0.0).r;
        hidden += smoothstep(0.0, INTO_WALLS, away * shape.x - reach) / 3.0;
    }
    light *= shape.y < 0.0 ? 1.0 : 1.0 - hidden;
    pixel = vec4(tint * light, 0.0);
}
