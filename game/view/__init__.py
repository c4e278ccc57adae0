"""All of arcade: the window, drawing, sound and the screens. It only reads a World."""

import os

# Sound is played by game.view.audio. As it is imported, pyglet would open the device too.
os.environ["PYGLET_AUDIO"] = "silent"
