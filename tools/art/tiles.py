"""The tiles' pictures, for the editor's palette and for sprites: swatches from the game's renderer.

This needs a display.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from game.level.source import Source
from game.level.themes import Theme
from game.loading import load_level
from game.view.render.terrain.surfaces import surfaces
from tools.art.canvas import SIZE

if TYPE_CHECKING:
    from game.view.window import GameWindow

_TILE = 30.0  # px


@cache
def _window() -> "GameWindow":
    from game.view.window import GameWindow

    return GameWindow(visible=False)


def swatch(name: str) -> Image.Image:
    """One tile of a surface: a lone one of a wall or a belt, and else the middle of a field."""
    from game.engine.quads import QUAD_FLOATS
    from game.view.render.camera import Camera
    from game.view.render.capture import capture
    from game.view.render.terrain.layer import Scenery

    surface, window = surfaces()[name], _window()
    tiles = np.ones((5, 5), int)
    if surface.height or (surface.moves and surface.is_square):
        tiles[:], tiles[2, 2] = 0, 1
    loaded = load_level(Source(Path("swatch.toml"), f"tiles = {tiles.tolist()}"))
    world, theme = loaded.new_world(), Theme(surfaces={"paving": "backdrop", "stone": name})
    pictures = window.renderer.pictures(world.registry.definitions.images)

    def draw() -> None:
        camera = Camera(2.5 * _TILE, 2.5 * _TILE, window.ui.height / _TILE, window.ui.whole)
        no_sprites = np.empty((0, QUAD_FLOATS), np.float32)
        window.renderer.draw(camera, world.tiles, pictures, no_sprites, Scenery(theme))

    return capture(window, draw, (SIZE, SIZE))
