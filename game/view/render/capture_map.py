"""A whole map as one picture, which is drawn in blocks so that no texture limits its size."""

from functools import partial
from itertools import product

import numpy as np
from PIL import Image

from game.engine.world import World
from game.level.themes import theme_named
from game.util.errors import GameError
from game.view.render.capture import capture, capture_clear
from game.view.render.decoration import Decorator
from game.view.render.decoration_cover import Cover
from game.view.render.decoration_stamps import Window
from game.view.render.terrain.cells import Rect
from game.view.render.terrain.layer import Lens, Scenery, TerrainLayer
from game.view.window import GameWindow

MOST_PIXELS = 16_384**2
_BLOCK = 1024  # px


def capture_map(window: GameWindow, world: World) -> Image.Image:
    """Where ground layers leave a gap, it is see-through, as in a picture that Tiled exports."""
    painter = _MapPainter(window, world)
    width, height = painter.size
    if width * height > MOST_PIXELS:
        raise GameError(
            f"This map is {width:,} by {height:,} px, which passes the limit of "
            f"{MOST_PIXELS:,} pixels in a picture."
        )
    picture = Image.new("RGBA", (width, height))
    for top, left in product(range(0, height, _BLOCK), range(0, width, _BLOCK)):
        block = Rect(left, top, left + _BLOCK, top + _BLOCK).within(Rect(0, 0, width, height))
        picture.paste(painter.paint(block), (left, top))
    return picture


class _MapPainter:
    def __init__(self, window: GameWindow, world: World) -> None:
        self._window, self._tiles, self._layers = window, world.tiles, world.level.layers
        self._pictures = window.renderer.pictures(world.registry.definitions.images)
        self._scenery = Scenery(theme_named(world.level.settings.theme))
        self._terrain, self._decorator = TerrainLayer(window.ctx), Decorator(window.ctx)
        cover, tiles = Cover(window.ctx, self._layers), world.tiles
        self._is_bare = ~cover.cells(tiles) if cover.layers else np.ones(tiles.indexes.shape, bool)
        # Play stretches a Tiled map's oblong tiles to squares; here they have their own shape.
        across, down = cover.layers[0].settings.grid if cover.layers else (0, 0)
        self._cell = tiles.size, tiles.size * (down / across if across else 1)  # px
        self.size = max(round(tiles.width), 1), max(round(tiles.rows * self._cell[1]), 1)

    def paint(self, block: Rect) -> Image.Image:
        ground, size = self._ground(block), (block.width, block.height)
        if not self._layers:
            return ground
        half = np.divide(size, self._cell) / 2
        x, y = np.divide(block[:2], self._cell) + half
        view = Window(x, y, half[0], half[1], fineness=_BLOCK)
        draw = partial(self._decorator.draw_flat, self._layers, self._pictures, self._tiles, view)
        return Image.alpha_composite(ground, capture_clear(self._window, draw, size))

    def _ground(self, block: Rect) -> Image.Image:
        columns, rows = (
            np.minimum((np.arange(first, last) + 0.5) // side, count - 1).astype(int)
            for first, last, side, count in zip(
                block[:2], block[2:], self._cell, self._is_bare.shape[::-1], strict=True
            )
        )
        is_bare, size = self._is_bare[rows[:, None], columns], (block.width, block.height)
        if not is_bare.any():
            return Image.new("RGBA", size)
        stretch = self._cell[0] / self._cell[1]
        height = min(max(round(block.height * stretch), 1), 8 * _BLOCK)
        x, y = block.left + block.width / 2, block.top * stretch + height / 2
        lens = Lens(x, y, 1.0, 1.0, block.width, height, pane=0)
        draw = partial(
            self._terrain.draw, lens, self._tiles, self._pictures, self._scenery, 1.0, False
        )
        ground = capture(self._window, draw, (block.width, height)).resize(size)
        ground.putalpha(Image.fromarray(is_bare * np.uint8(255)))
        return ground
