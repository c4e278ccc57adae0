// What outlines.py makes: for each layer, a number for each cell of the window.

uniform sampler2D outlines;

flat in int layer;
in vec2 place;
out vec4 pixel;

float number_at(int of_layer, ivec2 cell) {
    return texelFetch(outlines, cell + ivec2(0, of_layer * int(window.w)), 0).r;
}

// Each cell's number holds the shapes of three cells side by side, three bits each.
float exact_distance(int of_layer) {
    ivec2 home = ivec2(place);
    float to_wall = 1.0, to_floor = 1.0;
    for (int row = -1; row <= 1; row++) {
        int shapes = int(number_at(of_layer, home + ivec2(0, row)));
        for (int column = -1; column <= 1; column++) {
            int shape = (shapes >> (3 * column + 3)) & 7;
            vec2 offset = place - vec2(home + ivec2(column, row)) - 0.5;
            float to_cell = length(max(abs(offset) - 0.5, 0.0));
            float ahead = dot(offset, facing_of(shape)) * 0.70711;
            ahead = shape == 0 ? 9.0 : shape == FULL ? -9.0 : ahead;
            to_wall = min(to_wall, max(to_cell, ahead));
            to_floor = min(to_floor, max(to_cell, -ahead));
        }
    }
    return to_wall - to_floor;
}
