"""Pictures of a level's ground as the game paints it: of each kind of tile, and of each theme."""

from collections.abc import Hashable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.editor.board import Board
from game.engine.quads import NO_QUADS
from game.level.themes import Theme, theme_named
from game.physics.tilemap import TileMap
from game.view.editor.looks import Looks
from game.view.render.camera import Camera
from game.view.render.capture import capture
from game.view.render.terrain.layer import Scenery
from game.view.ui.atlas import rounded
from game.view.ui.canvas import Box
from game.view.window import GameWindow

_PITCH, _PATCH, _SHOWN = 4, 2, 2.7  # tiles: from one patch to the next, its side, and its picture's
_ACROSS = 8  # patches
_MOST_PAINTED = 64  # kinds; a Tiled map's hundreds are plain pictures anyway
_SIDE, _CORNER = 39, 6  # canvas units
_THEME_SIZE = 168, 112
# Floor, stone, wax and block, which every theme has a look for.
_SAMPLE = ["333333333", "300000003", "301110333", "301110003", "300002203", "333333333"]


class Swatches:
    """They are painted between frames, and only once they have been asked for."""

    def __init__(self, window: GameWindow, board: Board, looks: Looks) -> None:
        self._window, self._board, self._looks = window, board, looks
        self._occasion: Hashable = None  # all that the tiles' pictures depend on
        self._tiles: dict[int, Image.Image] = {}
        self._painting = object()  # tells the canvas's atlas one set of pictures from the next
        self._themes: dict[tuple[str, float], Image.Image | None] = {}

    def update(self) -> None:
        kinds, canvas = self._board.tiles.kinds, self._window.ui
        self._looks.catch_up()
        floor = self._board.document.legend.floor
        occasion = (
            tuple(kinds.items()),
            floor,
            self._looks.theme,
            self._looks.pictures,
            canvas.scale,
        )
        if occasion != self._occasion:
            self._occasion, self._painting, self._tiles = occasion, object(), self._paint_tiles()
        elif wanted := next((key for key, each in self._themes.items() if each is None), None):
            sample = np.array([list(map(int, row)) for row in _SAMPLE], np.int32)
            width, height = (round(side * canvas.scale) for side in _THEME_SIZE)
            picture = self._painted(sample, theme_named(wanted[0]), (width, height))
            self._themes[wanted] = rounded(picture, _CORNER * canvas.scale)

    def draw_tile(self, number: int, box: Box) -> None:
        if picture := self._tiles.get(number):
            canvas = self._window.ui
            side = max(round(box.width * canvas.scale), 1)
            fit = partial(picture.resize, (side, side), Image.Resampling.LANCZOS)
            canvas.image((self._painting, number, side), fit, *box.centre)
        else:
            self._looks.add_icon(number, box.inset(2))

    def draw_theme(self, name: str, box: Box) -> None:
        key = name, self._window.ui.scale
        if picture := self._themes.setdefault(key, None):
            self._window.ui.image((self, key), lambda: picture, *box.centre)

    def _paint_tiles(self) -> dict[int, Image.Image]:
        """A patch of each on the level's floor, so that its edge shows, or a wall's face."""
        tiles, scale = self._board.tiles, self._window.ui.scale
        numbers = [n for n in tiles.numbers if self._looks.is_painted(n)][:_MOST_PAINTED]
        rows, floor = len(numbers) // _ACROSS + 1, self._board.document.legend.floor
        grid = np.full((rows * _PITCH, _ACROSS * _PITCH), floor, np.int32)
        corners = [
            (n // _ACROSS * _PITCH + 1, n % _ACROSS * _PITCH + 1) for n in range(len(numbers))
        ]
        for number, (row, column) in zip(numbers, corners, strict=True):
            grid[row : row + _PATCH, column : column + _PATCH] = number
        cell = max(round(1.5 * _SIDE * scale / _SHOWN), 4)  # px
        sheet = self._painted(grid, self._looks.theme, (grid.shape[1] * cell, len(grid) * cell))
        pictures, margin = {}, (_SHOWN - _PATCH) / 2
        for number, (row, column) in zip(numbers, corners, strict=True):
            left, top, side = (round(n * cell) for n in (column - margin, row - margin, _SHOWN))
            patch = sheet.crop((left, top, left + side, top + side))
            pictures[number] = rounded(patch, _CORNER * side / _SIDE)
        return pictures

    def _painted(self, grid: NDArray[np.int32], theme: Theme, size: tuple[int, int]) -> Image.Image:
        canvas, kinds = self._window.ui, self._board.tiles.kinds
        tiles, pixels = TileMap(grid, kinds, self._board.tiles.size, False), canvas.pixels

        def draw() -> None:
            zoom = canvas.width / tiles.width
            camera = Camera(tiles.width / 2, tiles.height / 2, zoom, canvas.whole)
            pictures = self._looks.pictures
            self._window.renderer.draw(camera, tiles, pictures, NO_QUADS, Scenery(theme))

        try:
            return capture(self._window, draw, size)
        finally:
            canvas.resize(*pixels)
