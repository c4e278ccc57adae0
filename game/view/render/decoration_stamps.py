"""A layer's pictures as quads, in the layer's own px."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.level.decoration import Decoration, Layer, Region
from game.level.tilemap import Mask
from game.view.render.decoration_atlas import Shot
from game.view.render.pictures import Pictures
from game.view.ui import theme

Rows = NDArray[np.float32]  # as quad.vert takes them:
_CENTRE, _SIZE, _ANGLE, _SOURCE = slice(2), slice(2, 4), 4, slice(5, 9)  # and then the colour
_FARTHEST = 64  # cells out of view from which a picture may still reach in
_STRIDE = 2  # cells
_SMALLEST_CELL = 3.0  # canvas units; smaller cells are thinned out
# For each of a level's flips: the signs of the picture's width and height, and then its turn.
_FLIPS = np.column_stack(
    [[1, -1, 1, -1, 1, 1, -1, -1], [1, 1, -1, -1, -1, 1, -1, 1], [0, 0, 0, 0, 90, 90, 90, 90]]
)


class Window(NamedTuple):
    """What is in view, in cells."""

    x: float  # its centre
    y: float
    across: float  # half its width
    down: float
    fineness: float  # canvas units a cell


def backing(window: Window, colour: int) -> Rows:
    """One quad over all that is in view, in cells."""
    box = window.x, window.y, 2 * window.across, 2 * window.down
    return np.array([[*box, 0, 0, 0, 1, 1, *theme.colour(colour)]], np.float32)


class Stamps:
    """A row for each entry of a layer's legend, as it is in the first cell; then its pictures."""

    def __init__(self, layer: Layer, pictures: Pictures, tile_size: float) -> None:
        self.layer, self._tile_size, settings = layer, tile_size, layer.settings
        self._has_grid = any(settings.grid)
        self.grid = settings.grid if self._has_grid else (tile_size, tile_size)
        self._start = np.add(settings.at, np.divide(settings.offset, self.grid))  # cells
        entries = (*layer.legend, *layer.pictures)
        self._shots = [_shots_of(entry, pictures) for entry in entries]
        rows = map(self._row, entries, self._shots)
        self._rows: Rows = np.array(list(rows), np.float32).reshape(-1, 13)
        legend = self._rows[: len(layer.legend)]
        if self._has_grid:
            legend[:, _CENTRE] += (np.abs(legend[:, _SIZE]) - self.grid) * (0.5, -0.5)
        offsets = np.abs(legend[:, _CENTRE] - (self._start + 0.5) * self.grid).sum(axis=1)
        reach = (np.hypot(*legend[:, _SIZE].T) + offsets).max(initial=0)
        self._reach = min(float(reach) / min(self.grid), _FARTHEST)  # cells
        # Of those that move: the row, when each frame ends, and later the frames' places.
        self._moving = np.flatnonzero([len(shots) > 1 for shots in self._shots])
        longest = max(map(len, self._shots), default=1)
        self._ends = np.empty((len(self._moving), longest))
        for ends, index in zip(self._ends, self._moving.tolist(), strict=True):
            times = np.resize(entries[index].seconds, len(self._shots[index])).cumsum()
            ends[:], ends[: len(times)] = times[-1], times
        self._sources = np.zeros((*self._ends.shape, 4), np.float32)
        repeats = groupby(entry.repeat for entry in layer.pictures)
        self._runs = [(repeat, len(list(run))) for repeat, run in repeats]
        self._frames = b""  # that those which move show now
        self._found, self._found_for = self._rows[:0], (list[slice](), b"")
        self._covered: Mask | None = None

    def _row(self, entry: Decoration, shots: list[Shot]) -> list[float]:
        settings, (across, down) = self.layer.settings, shots[0].region[2:]
        usual = across if self._has_grid else self._tile_size
        width = entry.width or (entry.height * across / down) or usual
        size = _FLIPS[entry.flip, :2] * (width, entry.height or width * down / across)
        centre = (self._start + entry.at + 0.5) * self.grid + entry.offset
        colour = theme.colour(settings.tint, settings.opacity * entry.opacity)
        return [*centre, *size, entry.angle, 0, 0, 0, 0, *colour]

    def widths(self) -> Iterator[tuple[Shot, float]]:
        """How wide each is drawn, in the map's px or in the layer's if those are finer."""
        scale = max(self._tile_size / self.grid[0], 1.0)
        for shots, size in zip(self._shots, np.abs(self._rows[:, _SIZE]).tolist(), strict=True):
            for shot in shots:
                yield shot, max(size[0], size[1] * shot.region[2] / shot.region[3]) * scale

    def find_in(self, places: dict[Shot, Region]) -> None:
        for row, shots in zip(self._rows, self._shots, strict=True):
            row[_SOURCE] = places[shots[0]]
        for sources, index in zip(self._sources, self._moving.tolist(), strict=True):
            sources[: len(self._shots[index])] = [places[shot] for shot in self._shots[index]]

    def shift_at(self, window: Window) -> tuple[float, float]:
        """By parallax, in cells."""
        settings = self.layer.settings
        (x, y), (across, down), (width, height) = settings.origin, settings.parallax, self.grid
        return (window.x - x / width) * (1 - across), (window.y - y / height) * (1 - down)

    def in_view(
        self, window: Window, time: float, covered: Mask | None
    ) -> Iterator[tuple[Rows, tuple[int, int]]]:
        """Rows in the order of drawing, and how often their picture recurs across and down."""
        if len(self._moving):
            frames = (self._ends <= time % self._ends[:, -1:]).sum(axis=1)
            self._rows[self._moving, _SOURCE] = self._sources[np.arange(len(frames)), frames]
            self._frames = frames.tobytes()
        if self.layer.legend:
            yield self._cells_in_view(window, covered), (1, 1)
        first = len(self.layer.legend)
        for repeat, count in self._runs:
            rows, first = self._rows[first : first + count], first + count
            if repeat:
                yield from (self._repeated(row, repeat, window) for row in rows)
            else:
                yield rows, (1, 1)

    def _repeated(self, row: Rows, repeat: str, window: Window) -> tuple[Rows, tuple[int, int]]:
        row, counts = row.copy(), [1, 1]
        for axis in {"x": [0], "y": [1], "both": [0, 1]}[repeat]:
            side, half = max(abs(float(row[2 + axis])), 1.0), window[2 + axis] * self.grid[axis]
            start = float(row[axis]) - side / 2
            start += floor((window[axis] * self.grid[axis] - half - start) / side) * side
            counts[axis] = ceil(2 * half / side) + 1
            row[axis] = start + counts[axis] * side / 2
            row[2 + axis] *= counts[axis]
        return row[None], (counts[0], counts[1])

    def _cells_in_view(self, window: Window, covered: Mask | None) -> Rows:
        """And a few more, so that they seldom have to be found again."""
        step, spans = ceil(_SMALLEST_CELL / window.fineness), []
        for centre, half, start in zip(window[:2], window[2:4], self._start.tolist(), strict=True):
            reach, stride = half + self._reach, step * _STRIDE
            first, last = (
                floor((centre - reach - start) / stride),
                ceil((centre + reach - start) / stride),
            )
            spans.append(slice(max(first, 0) * stride, max(last, 0) * stride, step))
        if (spans, self._frames) != self._found_for or covered is not self._covered:
            self._found_for, self._covered = (spans, self._frames), covered
            self._found = self._cells_within(spans, covered)
        return self._found

    def _cells_within(self, spans: list[slice], covered: Mask | None) -> Rows:
        layer, step = self.layer, spans[0].step
        down, across = layer.cells[spans[1], spans[0]].nonzero()
        down, across = spans[1].start + down * step, spans[0].start + across * step
        if covered is not None:
            left, top = map(round, layer.settings.at)
            cells = np.ravel_multi_index((down + top, across + left), covered.shape, mode="clip")
            down, across = down[covered.flat[cells]], across[covered.flat[cells]]
        if (order := layer.settings.order) != "right-down":
            keys = across * (-1 if "left" in order else 1), down * (-1 if "up" in order else 1)
            ranks = np.lexsort(keys)
            down, across = down[ranks], across[ranks]
        rows: Rows = self._rows[layer.cells[down, across] - 1]
        if layer.flips is not None:
            flips = _FLIPS[layer.flips[down, across]]
            if self._has_grid:  # turned on its side, it still stands on the same corner
                width, height = np.abs(rows[:, _SIZE]).T
                rows[:, _CENTRE] += ((height - width) / 2 * (flips[:, 2] > 0))[:, None]
            rows[:, _SIZE] *= flips[:, :2]
            rows[:, _ANGLE] += flips[:, 2]
        rows[:, 0] += across * self.grid[0]
        rows[:, 1] += down * self.grid[1]
        rows[:, _SIZE] *= step
        return rows


def _shots_of(entry: Decoration, pictures: Pictures) -> list[Shot]:
    def shot(name: str, frame: int = 0, region: Region | None = None) -> Shot:
        if not pictures.has(name):
            name, region = "box", None
        return Shot(name, frame, region or (0, 0, *pictures.size(name)))

    if entry.regions:
        names = entry.frames or [entry.image] * len(entry.regions)
        return [shot(name, 0, region) for name, region in zip(names, entry.regions, strict=True)]
    if entry.frames:
        return [shot(name) for name in entry.frames]
    name = shot(entry.image).name
    return [shot(name, frame) for frame in range(pictures.cutouts[name].frames)]
