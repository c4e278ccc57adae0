"""The painted part of a map. It is painted once, and again only where tiles change."""

import weakref
from collections.abc import Iterator
from itertools import product

import numpy as np

from game.physics.tilemap import TileMap
from game.view.render.terrain.cells import Cells, Rect, bounds_of, cut, sample
from game.view.render.terrain.outlines import REACH, bent_cells
from game.view.render.terrain.painter import Painter, Style
from game.view.render.terrain.passes import Passes
from game.view.render.terrain.runs import Runs

CHUNK = 64  # pixels; what is wanted grows in such steps
_NOTHING = Rect(0, 0, 0, 0)
_PATCH = 16  # cells; changes within one are painted together
_NEAR = 2  # cells that a tile's shadow, trim or prop reaches
_FINEST_PAINTED, _FEW_CELLS = 5.0, 20_000  # pixels a tile; finer, many tiles are flat colours


class Sheet:
    """A texture that wraps round, so that a view which scrolls paints only what is new to it."""

    def __init__(
        self, passes: Passes, painter: Painter, style: Style, size: tuple[int, int]
    ) -> None:
        ctx = self._ctx = passes.ctx
        self._painter, self.style, self.size = painter, style, size
        self.texture = ctx.texture(size, wrap_x=ctx.REPEAT, wrap_y=ctx.REPEAT)
        self.runs = Runs(passes, style)
        self._target = ctx.framebuffer(color_attachments=[self.texture])
        cells = size[0] * size[1] / style.scale**2
        self._is_far = style.scale < _FINEST_PAINTED and cells > _FEW_CELLS
        self.held = _NOTHING
        self._cells: Cells | None = None  # from which that was painted
        self._source: tuple[weakref.ref[TileMap], int] | None = None  # and its revision

    def hold(self, tiles: TileMap, wanted: Rect) -> None:
        """Have these pixels, which must fit the sheet, up to date."""
        source = weakref.ref(tiles), tiles.revision
        if source == self._source and wanted == self.held:
            return
        stale = wanted.without(self.held)
        if source != self._source:
            stale += [each.within(wanted) for each in self._changed(tiles)]
        self.held, self._source = wanted, source
        with self._target.activate():
            for rect in stale:
                for part in self._parts(rect):
                    self._paint(tiles, part)
        if not self._is_far:
            self._cells = cut(tiles, self.style.palette, self._watched)
        self.runs.find(self._cells, self._watched)

    @property
    def _watched(self) -> Rect:
        return self.held.scaled(1 / self.style.scale).grown(REACH)

    def _changed(self, tiles: TileMap) -> Iterator[Rect]:
        """Cells are compared, so the same level's next run also finds its sheet painted."""
        if self._cells is None:
            yield self.held
            return
        watched, palette = self._watched, self.style.palette
        before, now = self._cells, cut(tiles, palette, watched)
        places = np.argwhere(now.differ_from(before))
        patches = (places // _PATCH) @ (watched.width, 1)
        for patch in set(patches.tolist()):
            own = places[patches == patch]
            left, top, right, bottom = bounds_of(own).grown(REACH + _NEAR)
            left, top = max(left, 0), max(top, 0)
            around = np.s_[top:bottom, left:right]
            bent = bent_cells(before.indexes[around], now.indexes[around], palette)
            stale = bounds_of(np.concatenate([own, np.argwhere(bent) + np.array([top, left])]))
            yield stale.moved(*watched[:2]).grown(_NEAR).scaled(self.style.scale).within(self.held)

    def _parts(self, rect: Rect) -> Iterator[Rect]:
        """None is too large to paint at once, or lies across the texture's edge."""
        block = max(self.size) if self._is_far else self.style.block
        across = _spans(rect.left, rect.right, self.size[0], block)
        down = _spans(rect.top, rect.bottom, self.size[1], block)
        for (left, right), (top, bottom) in product(across, down):
            yield Rect(left, top, right, bottom)

    def _paint(self, tiles: TileMap, part: Rect) -> None:
        at = part.left % self.size[0], part.top % self.size[1]
        if not self._is_far:
            self._painter.paint(tiles, self.style, part, self._target, at)
            return
        rows, columns = (
            np.floor((np.arange(first, last) + 0.5) / self.style.scale).astype(np.int64)
            for first, last in ((part.top, part.bottom), (part.left, part.right))
        )
        palette = self.style.palette
        colours = palette.colours[sample(tiles, palette, rows, columns).indexes]
        self.texture.write(colours.tobytes(), viewport=(*at, part.width, part.height))


def _spans(start: int, end: int, period: int, longest: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = min(end, start + longest, start - start % period + period)
        yield start, stop
        start = stop
