"""The connected regions of a map, for a body of a given size."""

from collections.abc import Iterable
from itertools import product
from math import ceil, floor, hypot

import numpy as np

from game.level.model import Spawn
from game.level.tilemap import Mask
from game.lint.things import Shape, Things, shape_of
from game.physics.regions import Places, label
from game.physics.slopes import SLOPES, Slopes, facing

# Between two corners the best line may miss the points that are tried, so a disc gets this leeway.
_CORNER_LEEWAY = 0.85
_WIDEST = 32  # half tiles of a body's reach that count; a larger body is taken as this large


class Regions:
    """A body that fits a tile is tried on each tile, and a larger one at every half tile."""

    def __init__(self, things: Things, body: Shape, obstacles: Iterable[Spawn]) -> None:
        self._things, self._body, self._wrap = things, body, things.level.settings.wrap
        self._plugs = _plugged_tiles(things, body, obstacles)
        self._is_large = 2 * max(body.reach) > things.tile_size
        if self._is_large:
            walls = _wall_points(things.walls, things.slopes)
            blocked = _grown(walls, body, things.tile_size / 2, self._wrap)
            self._labels = label(~(blocked | _half_tiles(self._plugs)), True, self._wrap)
        else:
            # The open half of a step joins the two tiles that it faces, and belongs with them.
            steps, beside, ahead = _steps(things.slopes, things.walls & ~self._plugs)
            is_free = ~(things.walls | self._plugs)
            labels = self._labels = label(is_free, False, self._wrap, [(beside, ahead)])
            labels[steps] = np.maximum(labels[beside], labels[ahead])

    def touching(self, spawn: Spawn) -> set[int]:
        """The regions from which the body can touch it."""
        size, (column, row) = self._things.tile_size, self._things.cell_of(spawn)
        is_plugged = self._things.is_on_map((column, row)) and self._plugs[row, column]
        labels = self._labels
        for axis, centre, reach, own in zip(
            (1, 0),
            (spawn.x, spawn.y),
            shape_of(spawn.blueprint).reach,
            self._body.reach,
            strict=True,
        ):
            reach += size * is_plugged + (own + size / 4) * self._is_large
            low, high = (centre - reach) / size, (centre + reach) / size
            if self._is_large:
                first, last, period = ceil(2 * low), floor(2 * high), labels.shape[axis] - 1
            else:
                first, last, period = floor(low - 1e-9), floor(high + 1e-9), labels.shape[axis]
            last = max(first, last)
            if self._wrap and not 0 <= first <= last < period:
                labels = labels.take(np.arange(first, min(last, first + period) + 1) % period, axis)
            else:
                span = slice(max(first, 0), max(last + 1, 0))
                labels = labels[:, span] if axis else labels[span]
        return set(labels.ravel().tolist()) - {0}


def _plugged_tiles(things: Things, body: Shape, obstacles: Iterable[Spawn]) -> Mask:
    """The tiles on which solid things leave no room at all for the body's centre."""
    plugs, size = np.zeros_like(things.walls), things.tile_size
    for spawn in obstacles:
        grown = Shape(*np.add(shape_of(spawn.blueprint), body).tolist())
        spans, gaps = [], []
        for centre, reach, half, count in zip(
            (spawn.x, spawn.y), grown.reach, grown[:2], plugs.shape[::-1], strict=True
        ):
            first = min(max(ceil((centre - reach) / size - 1e-9), 0), count)
            last = max(min(floor((centre + reach) / size + 1e-9), count), first)
            farthest = abs((np.arange(first, last) + 0.5) * size - centre) + size / 2
            spans.append(slice(first, last))
            gaps.append(np.maximum(farthest - half, 0))
        plugs[spans[1], spans[0]] |= np.hypot(gaps[0], gaps[1][:, None]) <= grown.radius + 1e-6
    return plugs


def _steps(slopes: Slopes, walls: Mask) -> tuple[Places, Places, Places]:
    """The walls that have lost a half, and the tiles that each faces: across, and up or down."""
    rows, columns = steps = np.divmod(np.flatnonzero(walls & (slopes > 0)), walls.shape[1])
    across, down = np.array([facing(slope) for slope in SLOPES])[slopes[steps] - 1].T
    height, width = walls.shape
    return steps, (rows, (columns + across) % width), ((rows + down) % height, columns)


def _wall_points(walls: Mask, slopes: Slopes) -> Mask:
    """Of the points half a tile apart, those in a wall or on its edge."""
    points = _half_tiles(walls & (slopes == 0))
    for slope in SLOPES if slopes.any() else ():
        (rows, columns), (across, down) = (slopes == slope).nonzero(), facing(slope)
        for x, y in product((-1, 0, 1), repeat=2):
            if x * across + y * down <= 0:
                points[2 * rows + 1 + y, 2 * columns + 1 + x] = True
    return points


def _half_tiles(tiles: Mask) -> Mask:
    """The centres, the corners and the middles of the sides of these tiles."""
    doubled = np.pad(tiles.repeat(2, axis=0).repeat(2, axis=1), 1)
    across = doubled[:, :-1] | doubled[:, 1:]
    return across[:-1] | across[1:]


def _grown(walls: Mask, body: Shape, step: float, wrap: bool) -> Mask:
    """The points at which the body would overlap a wall. They are `step` px apart."""

    def overlaps(columns: int, rows: int) -> bool:
        across, down = columns * step - body.half_width, rows * step - body.half_height
        if min(across, down) <= 0:
            return max(across, down) < body.radius - 1e-6
        return hypot(across, down) < body.radius * _CORNER_LEEWAY

    margin, (height, width) = min(ceil(max(body.reach) / step), _WIDEST), walls.shape
    if wrap:  # the last row and column are the first again
        core = walls[:-1, :-1].copy()
        core[0] |= walls[-1, :-1]
        core[:, 0] |= walls[:-1, -1]
        padded = np.pad(core, (margin, margin + 1), mode="wrap")
    else:
        padded = np.pad(walls[1:-1, 1:-1], margin + 1, constant_values=True)
    blocked, widened, columns = np.zeros_like(walls), np.zeros((len(padded), width), bool), 0
    for rows in range(margin, -1, -1):  # from the body's narrow top to its wide middle
        while columns <= margin and overlaps(columns, rows):
            widened |= (
                padded[:, margin - columns :][:, :width] | padded[:, margin + columns :][:, :width]
            )
            columns += 1
        blocked |= widened[margin - rows :][:height] | widened[margin + rows :][:height]
    return blocked
