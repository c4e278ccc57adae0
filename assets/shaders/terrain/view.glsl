// How the painted map is shown in this frame. Places are in tiles from the first cell in view.

layout(std140) uniform View {
    vec4 to_clip;   // a factor and an offset
    vec4 to_sheet;  // the same
    vec4 shown;     // left, top, right and bottom
    vec4 origin;    // the first cell in view; paces a tile; tiles a pixel
    vec4 moment;    // s, and the brightness of all
};
