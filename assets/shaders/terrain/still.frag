// All that stands still, from the sheet on which it was painted.

void main() {
    pixel = vec4(textureLod(sheet, on_sheet, 0.0).rgb * light(), 1.0);
}
