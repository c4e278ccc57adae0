"""Showing a sheet. Ground that moves is worked out in every frame, where the sheet has a hole."""

import numpy as np
from arcade.gl import BufferDescription, Geometry
from numpy.typing import NDArray

from game.view.render.gl_calls import refill
from game.view.render.shaders import Program
from game.view.render.terrain.cells import Cells, Indexes, Rect
from game.view.render.terrain.painter import Style
from game.view.render.terrain.palette import Palette
from game.view.render.terrain.passes import SURFACE, Constants, Passes

_STILL = 0  # stands for the coat of all other cells


class Runs:
    """The view is drawn as runs of cells that move alike, so that no pixel is drawn twice."""

    def __init__(self, passes: Passes, style: Style) -> None:
        self._passes, self._style = passes, style
        self._geometries: dict[int, tuple[BufferDescription, Geometry]] = {}  # by coat
        self._counts: dict[int, int] = {}  # of runs

    def find(self, cells: Cells | None, rect: Rect) -> None:
        style, palette = self._style, self._style.palette
        self._counts = {}
        if cells is None or style.is_still or not palette.moves[cells.indexes].any():
            self._load(_STILL, np.array([(*rect[:2], rect.width, rect.height, 0, 0)], np.float32))
            return
        indexes, places = _runs(_moving_tiles(cells, palette))
        runs = np.ones((len(indexes), 6), np.float32)
        runs[:, :3] = places + np.array([rect.left + 1, rect.top + 1, 0])
        runs[:, 4:] = palette.push[indexes] * style.paces_a_tile / style.tile_size
        coats = palette.ground[indexes]
        for coat in set(coats.tolist()):
            self._load(coat, runs[coats == coat])

    def find_for_both(self, before: Cells, now: Cells, rect: Rect) -> bool:
        """While a change is being painted, the old holes stay filled. Says if there are any."""
        moves = self._style.palette.moves
        has_stopped = moves[before.indexes] & ~moves[now.indexes]
        self.find(now._replace(indexes=np.where(has_stopped, before.indexes, now.indexes)), rect)
        return bool(has_stopped.any())

    def _load(self, coat: int, runs: NDArray[np.float32]) -> None:
        refill(self._geometry(coat)[0].buffer, runs)
        self._counts[coat] = len(runs)

    def _geometry(self, coat: int) -> tuple[BufferDescription, Geometry]:
        if coat not in self._geometries:
            ctx = self._passes.ctx
            buffer = ctx.buffer(reserve=24, usage="dynamic")
            layout = BufferDescription(buffer, "4f 2f", ["run", "speed"], instanced=True)
            self._geometries[coat] = layout, ctx.geometry([layout], mode=ctx.TRIANGLES)
        return self._geometries[coat]

    def program(self, coat: int, is_dark: bool) -> Program:
        constants = Constants(is_dark=is_dark)
        if coat == _STILL:
            return self._passes.program("still", "", constants)
        return self._passes.program("moving", self._style.palette.surfaces[coat].pattern, constants)

    def draw(self, is_dark: bool) -> None:
        for coat, count in self._counts.items():
            if coat != _STILL:
                self._style.palette.block(coat).bind_to_uniform_block(SURFACE)
            program = self.program(coat, is_dark)
            self._geometry(coat)[1].render(program.linked, vertices=6, instances=count)


def _moving_tiles(cells: Cells, palette: Palette) -> Indexes:
    """The tile that moves in each cell but the outermost, into which an outline may spill."""
    floor, solid = cells.halves(palette)
    tiles = np.where(palette.moves[solid], solid, floor)
    moving = np.where(palette.moves[tiles], tiles, np.uint32(palette.nothing))
    spill = np.where(palette.spills[tiles], moving, np.uint32(palette.nothing))  # the last index
    wider = np.minimum(np.minimum(spill[:, :-2], spill[:, 2:]), spill[:, 1:-1])
    beside = np.minimum(np.minimum(wider[:-2], wider[2:]), wider[1:-1])
    inner = moving[1:-1, 1:-1]
    return np.where(inner == palette.nothing, beside, inner)


def _runs(tiles: Indexes) -> tuple[Indexes, NDArray[np.int64]]:
    """Of equal tiles in a row: each one's tile, and its column, row and length."""
    is_first = np.ones(tiles.shape, bool)
    is_first[:, 1:] = tiles[:, 1:] != tiles[:, :-1]
    starts = np.flatnonzero(is_first)
    rows, columns = np.divmod(starts, tiles.shape[1])
    lengths = np.diff(starts, append=tiles.size)
    return tiles[rows, columns], np.column_stack([columns, rows, lengths])
