"""What the cells in and round a view do to light: block it, glow, or hold a lantern."""

import weakref

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from game.physics.tilemap import TileMap
from game.view.render.lights import Floats
from game.view.render.terrain.cells import FULL, Cells, Rect, cut
from game.view.render.terrain.outlines import blurred
from game.view.render.terrain.palette import Palette
from game.view.render.terrain.passes import Scratch

BLOCKERS, GLOWS = 8, 9  # texture units
_LANTERN_REACH = 3.0  # tiles


class LightCells:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._blockers = Scratch(ctx, 1, "u1", is_smooth=False)
        self.glows = Scratch(ctx, 4, "f1", is_smooth=True)
        self.has_glow = False
        self.lanterns: Floats = np.empty((0, 6))  # as a Lighting's lamps
        self._shown: object = None
        self._walls: NDArray[np.uint8] = np.empty((0, 0), np.uint8)  # each cell's shape
        self._doors: bytes | None = None

    def bind(self, tiles: TileMap, palette: Palette, rect: Rect, doors: Floats) -> None:
        shown = weakref.ref(tiles), tiles.revision, rect
        if shown != self._shown:
            self._shown, self._doors = shown, None
            self._read(cut(tiles, palette, rect), palette, rect, tiles.size)
        if doors.tobytes() != self._doors:
            self._doors, boxes = doors.tobytes(), np.rint(doors / tiles.size) - rect[:2] * 2
            self._blockers.upload(_with_doors(self._walls, boxes), BLOCKERS)
        self._blockers.texture.use(BLOCKERS)
        self.glows.texture.use(GLOWS)

    def _read(self, cells: Cells, palette: Palette, rect: Rect, size: float) -> None:
        is_solid = palette.is_solid[cells.indexes]
        self._walls = cells.shapes * (is_solid | (cells.slopes > 0))
        self.lanterns = _lanterns(cells, palette, rect, size)
        self.has_glow = bool(palette.glow.sum(axis=1)[cells.indexes].any())
        if self.has_glow:
            glow = blurred(palette.glow.T.take(cells.indexes, axis=1))
            glow = (glow * np.where(is_solid, 0.2, 1)).transpose(1, 2, 0)
            self.glows.upload((glow * 255).astype(np.uint8), GLOWS)


def _lanterns(cells: Cells, palette: Palette, rect: Rect, size: float) -> Floats:
    """Where wall.frag paints them."""
    colours = palette.lamp[cells.indexes[:-1]] * (cells.slopes[:-1] == 0)
    rows, columns = (colours * ~palette.is_solid[cells.indexes[1:]]).nonzero()
    is_there = (columns + rect.left + 3 * (rows + rect.top)) & 7 == 3
    rows, columns = rows[is_there], columns[is_there]
    lanterns = np.tile([0.0, 0.0, _LANTERN_REACH * size, 0.0, 360.0, 0.0], (len(rows), 1))
    lanterns[:, 0], lanterns[:, 1] = (
        (columns + rect.left + 0.5) * size,
        (rows + rect.top + 1.3) * size,
    )
    lanterns[:, 5] = colours[rows, columns]
    return lanterns


def _with_doors(walls: NDArray[np.uint8], doors: Floats) -> NDArray[np.uint8]:
    """A door fills the cells whose centres it covers."""
    shapes = walls.copy()
    for left, top, right, bottom in np.maximum(doors, 0).astype(np.int64).tolist():
        shapes[top:bottom, left:right] = FULL
    return shapes
