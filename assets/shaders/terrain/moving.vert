// One instance for each run of cells in a row whose ground moves.

in vec3 run;    // its first column, its row and its length
in vec2 speed;  // paces a second

flat out vec2 flow;

void main() {
    flow = speed;
    put_vertex(run.xy - origin.xy + corner_of_quad() * vec2(run.z, 1.0));
}
