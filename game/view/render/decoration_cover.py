"""Where a level's ground layers still stand for its tiles, and where those must show instead."""

import weakref

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray

from game.level.decoration import NO_GROUND, Layer
from game.level.tilemap import Mask
from game.physics.tilemap import TileMap


class Cover:
    def __init__(self, ctx: ArcadeContext, layers: tuple[Layer, ...]) -> None:
        self._ctx = ctx
        self.layers = [layer for layer in layers if layer.settings.ground]
        names = {NO_GROUND} | {each.stands_for for layer in self.layers for each in layer.legend}
        self._codes = {name: code for code, name in enumerate(names)}
        self._pictured: NDArray[np.int32] = np.zeros((0, 0), np.int32)
        self._cells: Mask = np.zeros((0, 0), bool)
        self._texture: Texture2D | None = None
        self._source: tuple[weakref.ref[TileMap], int] | None = None  # and its revision

    def cells(self, tiles: TileMap) -> Mask:
        """By row and column: whether the tile has the picture that the topmost layer stands for."""
        source = weakref.ref(tiles), tiles.revision
        if source != self._source:
            if self._pictured.shape != tiles.indexes.shape:
                self._pictured = self._topmost(tiles)
            codes = [self._codes.get(tiles.kinds[number].image, -1) for number in tiles.numbers]
            self._cells = np.array(codes, np.int32)[tiles.indexes] == self._pictured
            self._source, self._texture = source, None
        return self._cells

    def texture(self, tiles: TileMap) -> Texture2D:
        ctx, cells = self._ctx, self.cells(tiles)
        if self._texture is None:
            self._texture = ctx.texture(
                (tiles.columns, tiles.rows),
                components=1,
                data=(cells * np.uint8(255)).tobytes(),
                filter=(ctx.NEAREST, ctx.NEAREST),
                wrap_x=ctx.CLAMP_TO_EDGE,
                wrap_y=ctx.CLAMP_TO_EDGE,
            )
        return self._texture

    def _topmost(self, tiles: TileMap) -> NDArray[np.int32]:
        pictured = np.full(tiles.indexes.shape, self._codes[NO_GROUND], np.int32)
        for layer in self.layers:
            codes = np.array(
                [0, *(self._codes[each.stands_for] for each in layer.legend)], np.int32
            )
            left, top = map(round, layer.settings.at)
            cells = layer.cells[max(-top, 0) :, max(-left, 0) :]
            part = pictured[max(top, 0) :, max(left, 0) :][: cells.shape[0], : cells.shape[1]]
            cells = cells[: part.shape[0], : part.shape[1]]
            np.copyto(part, codes[cells], where=cells > 0)
        return pictured
