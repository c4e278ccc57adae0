// Ground that moves, where the sheet has a hole for it.

flat in vec2 flow;

void main() {
    Spot spot = Spot((place + origin.xy) * origin.z, 1.0, vec2(0.0), origin.w * origin.z, flow, moment.x, 0.0);
    vec4 painted = textureLod(sheet, on_sheet, 0.0);
    vec3 lit = light();
    pixel = vec4(painted.rgb * lit + pattern(spot) * mix(lit, moment.yyy, glow.a) * (1.0 - painted.a), 1.0);
}
