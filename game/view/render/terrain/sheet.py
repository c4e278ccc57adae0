"""The painted part of a map. It is painted once, and again only where tiles change."""

import weakref
from collections.abc import Iterable, Iterator

import numpy as np
from arcade.gl import Texture2D
from numpy.typing import NDArray

from game.physics.tilemap import TileMap
from game.view.render.terrain.cells import Cells, Rect, bounds_of, cut, sample
from game.view.render.terrain.outlines import REACH, bent_cells
from game.view.render.terrain.painter import AROUND, Painter, Style, sketch
from game.view.render.terrain.passes import Passes
from game.view.render.terrain.runs import Runs

CHUNK = 64  # pixels; what is wanted grows in such steps
_NOTHING = Rect(0, 0, 0, 0)
_PATCH = 16  # cells; changes within one are painted together
_FEW_PATCHES = 2  # more that lie close, as along a flood's front, are sooner painted as one
_SWEEPING = 200  # changed cells
_NEAR = 2  # cells that a tile's shadow, trim or prop reaches
_PATIENCE = 4  # frames that a change waits to be shown, before each takes a step more
_FINEST_PAINTED, _FEW_CELLS = 5.0, 20_000  # pixels a tile; finer, many tiles are flat colours
_SAMPLED = 256  # tiles each way; of a larger map, not all are looked at
Steps = Iterator[None]  # work that stops wherever a frame may have had enough of it


class Sheet:
    """A texture that wraps round, so that a view which scrolls paints only what is new to it."""

    def __init__(self, passes: Passes, painter: Painter, style: Style, texture: Texture2D) -> None:
        ctx, size = passes.ctx, texture.size
        self._painter, self.style, self.texture, self.size = painter, style, texture, size
        texture.wrap_x = texture.wrap_y = ctx.REPEAT
        self.runs = Runs(passes, style)
        self._target = ctx.framebuffer(color_attachments=[self.texture])
        cells = size[0] * size[1] / style.scale**2
        self._is_far = style.scale < _FINEST_PAINTED and cells > _FEW_CELLS
        self.held = self._watched = _NOTHING  # pixels, and the cells that bear on those
        self._near = _NOTHING  # the pixels that show, or soon may
        self._blank: list[Rect] = []  # the parts of that which have yet to be painted
        self._outdated: list[Rect] = []  # and those that show the map as it was
        self._cells: Cells | None = None  # from which that was painted
        self._source: tuple[weakref.ref[TileMap], int] | None = None  # and its revision
        self._work: Steps | None = None
        self._lag = 0  # frames for which it has been behind the map
        self._has_rested = False  # never twice in a row, or lava could come and not be seen

    def prepare(self, tiles: TileMap, is_dark: bool) -> None:
        """Be ready for all the map's kinds of ground, or each would be a hitch as it showed."""
        palette, stride = self.style.palette, max(tiles.indexes.shape) // _SAMPLED + 1
        used = np.bincount(tiles.indexes[::stride, ::stride].ravel()).nonzero()[0]
        coats = {*palette.ground[used].tolist(), *palette.wall[used].tolist()} - {0}
        _finish(self._painter.link_programs(coats, self.style))
        self._painter.make_room(len(coats), self.style)
        for coat in coats:
            if palette.surfaces[coat].moves and not self.style.is_still:
                self.runs.program(coat, is_dark)

    def hold(self, tiles: TileMap, wanted: Rect, shown: Rect, steps: int | None = None) -> None:
        """Have these pixels, which must fit the sheet, up to date.

        Given a number of `steps`, it leaves what can wait to later calls: whatever is out of sight,
        and changes to the map. One that has changed all over comes in as a wipe.
        """
        is_same_map = self._source is not None and self._source[0]() is tiles
        if steps is None or not (is_same_map and self._has_painted(shown.within(wanted))):
            _finish(self._work or ())
            _finish(self._catch_up(tiles, wanted))
            self._work = None
            for part in self._blank + self._outdated:
                if steps is None or (part in self._blank and part.overlaps(shown)):
                    _finish(self._paint_waiting(tiles, part))
            return
        self._near, steps = shown.grown(CHUNK), steps or int(self._has_rested)
        self._has_rested = not steps
        for _ in range(steps + max(self._lag // _PATIENCE, bool(self._pressing()))):
            if not (self._work and next(self._work, False) is None):
                is_behind = self._source != (weakref.ref(tiles), tiles.revision)
                if not (is_behind or wanted != self.held or self._blank or self._outdated):
                    self._work = None
                    break
                self._work = self._round(tiles, wanted)
                next(self._work, None)
        self._lag += self._lag > 0

    def _has_painted(self, pixels: Rect) -> bool:
        return self.held.contains(pixels) and not any(map(pixels.overlaps, self._blank))

    def _pressing(self) -> list[Rect]:
        """The blank parts that are about to show, and would then be painted all at once."""
        return list(filter(self._near.overlaps, self._blank))

    def _round(self, tiles: TileMap, wanted: Rect) -> Steps:
        """A part that waits has its turn even on a map that never stops changing."""
        yield from self._catch_up(tiles, wanted)
        for part in self._pressing():
            yield from self._paint_waiting(tiles, part)
        if waiting := self._outdated or self._blank:
            yield from self._paint_waiting(tiles, max(waiting, key=self._near.overlaps))

    def _catch_up(self, tiles: TileMap, wanted: Rect) -> Steps:
        source = weakref.ref(tiles), tiles.revision
        if source != self._source:
            self._source, self._lag = source, 1
            yield from self._paint_changes(tiles, wanted)
            self._lag = 0
        if wanted != self.held:
            self._blank = self._parts(self._blank + wanted.without(self.held), wanted)
            self._outdated, self.held = self._parts(self._outdated, wanted), wanted
            self._watch(tiles, wanted.scaled(1 / self.style.scale).grown(AROUND))
            self.runs.find(self._cells, self._watched)
            yield

    def _watch(self, tiles: TileMap, watched: Rect) -> None:
        """The cells that it had stay as they were, or what has changed since would be missed."""
        cells = None if self._is_far else cut(tiles, self.style.palette, watched)
        if cells and self._cells and not (both := watched.within(self._watched)).is_empty:
            old = self._cells.part(both.counted_from(self._watched))
            new = cells.part(both.counted_from(watched))
            new.indexes[:], new.flips[:], new.slopes[:] = old
        self._cells, self._watched = cells, watched

    def _paint_changes(self, tiles: TileMap, wanted: Rect) -> Steps:
        """Cells are compared, so the same level's next run also finds its sheet painted."""
        if (before := self._cells) is None:
            for part in self._parts([self.held], wanted):
                yield from self._paint(tiles, part)
            return
        now = self._cells = cut(tiles, self.style.palette, self._watched)
        if not len(places := np.argwhere(now.differ_from(before))):
            return
        had_holes = self.runs.find_for_both(before, now, self._watched)
        patches = ((places - places.min(axis=0)) // _PATCH) @ (self._watched.width, 1)
        touched, bounds = set(patches.tolist()), bounds_of(places)
        is_dense = len(touched) > max(_FEW_PATCHES, bounds.width * bounds.height / _PATCH**2 / 2)
        if is_dense or len(places) > _SWEEPING:
            stale = [self._pixels_near(bounds.grown(REACH))]
            if not self._outdated:  # or a map that kept changing would never show
                stale, self._outdated = [], self._parts(stale, self.held)
        else:
            stale = []
            for patch in touched:
                yield
                stale.append(self._pixels_bent(before, now, places[patches == patch]))
        yield
        for part in self._parts(stale, wanted):
            yield from self._paint(tiles, part)
        if had_holes and not self._outdated:
            self.runs.find(now, self._watched)
            yield

    def _pixels_bent(self, before: Cells, now: Cells, places: NDArray[np.intp]) -> Rect:
        left, top, right, bottom = bounds_of(places).grown(REACH + _NEAR)
        left, top = max(left, 0), max(top, 0)
        around = np.s_[top:bottom, left:right]
        bent = bent_cells(before.indexes[around], now.indexes[around], self.style.palette)
        cells = np.concatenate([places, np.argwhere(bent) + np.array([top, left])])
        return self._pixels_near(bounds_of(cells))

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

    def _paint_waiting(self, tiles: TileMap, part: Rect) -> Steps:
        was_wiping = bool(self._outdated)
        yield from self._paint(tiles, part)
        self._blank = [each for each in self._blank if each != part]
        self._outdated = [each for each in self._outdated if each != part]
        if was_wiping and not self._outdated:
            self.runs.find(self._cells, self._watched)

    def _paint(self, tiles: TileMap, part: Rect) -> Steps:
        at = part.left % self.size[0], part.top % self.size[1]
        if self._cells is None:
            self._paint_flat(tiles, part, at)
        else:
            cells = part.scaled(1 / self.style.scale).grown(AROUND).counted_from(self._watched)
            outlines = sketch(self._cells.part(cells), self.style.palette)
            yield
            yield from self._painter.link_programs(outlines.layer_of, self.style)
            with self._target.activate():
                self._painter.paint(outlines, self.style, part, self._target, at)
        yield

    def _paint_flat(self, tiles: TileMap, part: Rect, at: tuple[int, int]) -> None:
        rows, columns = (
            np.floor((np.arange(first, last) + 0.5) / self.style.scale).astype(np.int64)
            for first, last in ((part.top, part.bottom), (part.left, part.right))
        )
        palette = self.style.palette
        colours = palette.colours[sample(tiles, palette, rows, columns).indexes]
        self.texture.write(colours.tobytes(), viewport=(*at, part.width, part.height))


def _finish(work: Iterable[None]) -> None:
    for _ in work:
        pass


def _spans(start: int, end: int, period: int, longest: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = min(end, start + longest, start - start % period + period)
        yield start, stop
        start = stop
