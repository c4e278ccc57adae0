"""The painted part of a map. It is painted once, and again only where tiles change."""

import weakref
from collections.abc import Iterator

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
_SWEEPING = 200  # changed cells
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
        self._blank: list[Rect] = []  # the parts of that which have yet to be painted
        self._outdated: list[Rect] = []  # and those that show the map as it was
        self._cells: Cells | None = None  # from which that was painted
        self._source: tuple[weakref.ref[TileMap], int] | None = None  # and its revision

    def hold(self, tiles: TileMap, wanted: Rect, shown: Rect | None = None) -> None:
        """Have these pixels, which must fit the sheet, up to date.

        Given what is `shown`, it leaves what can wait to later calls, a part each: whatever is out
        of sight, and a map that has changed all over, which then comes in as a wipe.
        """
        source, due = (weakref.ref(tiles), tiles.revision), list[Rect]()
        if source != self._source or wanted != self.held:
            due = self._take_up(tiles, wanted, has_changed=source != self._source)
            self._source = source
        if shown is None:
            due, self._blank, self._outdated = due + self._blank + self._outdated, [], []
        else:
            due += [part for part in self._blank if part.overlaps(shown)]
            self._blank = [part for part in self._blank if not part.overlaps(shown)]
            if not due and (waiting := self._outdated or self._blank):
                due = [next((part for part in waiting if part.overlaps(shown)), waiting[0])]
                waiting.remove(due[0])
        if due:
            with self._target.activate():
                for part in due:
                    self._paint(tiles, part)

    def _take_up(self, tiles: TileMap, wanted: Rect, has_changed: bool) -> list[Rect]:
        """Gives the parts that cannot wait."""
        due, is_sweeping = self._changed(tiles) if has_changed else ([], False)
        if is_sweeping and not self._outdated:  # or a map that kept changing would never show
            due, self._outdated = [], due
        self._blank = self._parts(self._blank + wanted.without(self.held), wanted)
        self._outdated, self.held = self._parts(self._outdated, wanted), wanted
        if not self._is_far:
            self._cells = cut(tiles, self.style.palette, self._watched)
        self.runs.find(self._cells, self._watched)
        return self._parts(due, wanted)

    @property
    def _watched(self) -> Rect:
        return self.held.scaled(1 / self.style.scale).grown(REACH)

    def _changed(self, tiles: TileMap) -> tuple[list[Rect], bool]:
        """What is stale, and whether that is a sweeping change.

        Cells are compared, so the same level's next run also finds its sheet painted.
        """
        if self._cells is None:
            return [self.held], False
        watched, palette = self._watched, self.style.palette
        before, now = self._cells, cut(tiles, palette, watched)
        places = np.argwhere(now.differ_from(before))
        if len(places) > _SWEEPING:
            return [self._pixels_near(bounds_of(places).grown(REACH))], True
        patches, stale = (places // _PATCH) @ (watched.width, 1), []
        for patch in set(patches.tolist()):
            own = places[patches == patch]
            left, top, right, bottom = bounds_of(own).grown(REACH + _NEAR)
            left, top = max(left, 0), max(top, 0)
            around = np.s_[top:bottom, left:right]
            bent = bent_cells(before.indexes[around], now.indexes[around], palette)
            cells = bounds_of(np.concatenate([own, np.argwhere(bent) + np.array([top, left])]))
            stale.append(self._pixels_near(cells))
        return stale, False

    def _pixels_near(self, cells: Rect) -> Rect:
        """The cells are counted from the corner of those that are watched."""
        near = cells.moved(*self._watched[:2]).grown(_NEAR)
        return near.scaled(self.style.scale).within(self.held)

    def _parts(self, rects: list[Rect], wanted: Rect) -> list[Rect]:
        """Of what is wanted. None is too large to paint at once, or crosses the texture's edge."""
        block = max(self.size) if self._is_far else self.style.block
        return [
            Rect(left, top, right, bottom)
            for rect in (each.within(wanted) for each in rects)
            for left, right in _spans(rect.left, rect.right, self.size[0], block)
            for top, bottom in _spans(rect.top, rect.bottom, self.size[1], block)
        ]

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
