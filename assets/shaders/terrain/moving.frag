// Ground that moves, added where the sheet has a hole for it.

flat in vec2 flow;

void main() {
    Spot spot = Spot((place + origin.xy) * origin.z, 1.0, vec2(0.0), origin.w * origin.z, flow, moment.x, 0.0);
    float hole = 1.0 - textureLod(sheet, on_sheet, 0.0).a;
    pixel = vec4(pattern(spot) * light() * hole, 0.0);
}
