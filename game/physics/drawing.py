"""The loops of sprites.py, compiled."""

from game.physics import sprites
from game.physics.compiler import admit, kernel

admit(sprites)
lay_out, glide = kernel(sprites.lay_out), kernel(sprites.glide)
