"""All of arcade: the window, drawing, sound and the screens. It only reads a World."""
