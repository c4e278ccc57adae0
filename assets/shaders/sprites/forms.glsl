// The forms of game/engine/quads.py.
const int IMAGE = 0, BOX = 1, ARC = 2, GLOW = 3, WEDGE = 4, RIBBON = 5;

uniform float pixel_size;  // of the screen's pixels, in the quads' units
