// Places are in tiles from the corner of the cells that may block a light.

layout(location = 0) in vec4 lamp;  // its place, its radius, and its row of the reaches or -1
layout(location = 1) in vec2 beam;  // its heading and half its cone, in radians
layout(location = 2) in vec3 colour;
