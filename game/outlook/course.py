"""What a map says of a race: the two sides of its finish line, and which way round a lap goes."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import floor

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Heading, Player
from game.level.model import Level, Spawn
from game.util.trig import direction

Mask = NDArray[np.bool_]
Cells = NDArray[np.int64]  # each is row × columns + column
_FAR = 2**30  # steps to a tile that cannot be reached
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (-1, 1), (1, -1), (-1, -1))


@dataclass(frozen=True)
class Course:
    """A track whose finish line spans it, with a way round from one side to the other."""

    finish: int  # the number of its checkpoints
    sides: tuple[list[tuple[int, int]], ...]  # the columns and rows along each of the two
    start: int  # the side that racers count as having set off from
    is_one_way: bool  # laps must set off from `start`; otherwise the map does not tell


def find_course(
    level: Level, gates: Mapping[int, Sequence[Spawn]], passing: Set[type]
) -> Course | None:
    """None where there is no such track: on open ground, say, or in a dead end.

    `gates` are by number. A solid thing with a component in `passing` does not border the track.
    """
    racer = next((each for each in level.spawns if Player in each.blueprint.components), None)
    if not gates or racer is None:
        return None
    grid = _Grid(level)
    *others, line = (grid.under(gates[number]) for number in sorted(gates))
    track = grid.open_ground(passing)
    line = line[track[line]]
    track[line] = False
    sides = _sides_of(grid, line, track)
    if len(sides) != 2:
        return None
    steps = [grid.steps_from(side, track) for side in sides]
    if _least(steps[0], sides[1]) == _FAR:
        return None
    start = grid.cell_at(racer.x, racer.y)
    if len(others) > 1:
        leads = [_least(each, others[0]) < _least(each, others[-1]) for each in steps]
    else:
        # Either way round passes the gates in order, so the start must show the way: it faces
        # away from the line, and has the checkpoint ahead of it.
        x, y = direction(racer.blueprint.components.get(Heading, Heading()).degrees)
        ahead = grid.beside(start, [(round(x), round(y))])
        leads = [
            bool(others) and _least(each, start) < _least(each, ahead) <= _least(each, others[0])
            for each in steps
        ]
    is_one_way = leads[0] != leads[1]
    if len(others) > 1 and not is_one_way:
        return None
    nearer = _least(steps[1], start) < _least(steps[0], start)
    places = tuple([divmod(cell, grid.columns)[::-1] for cell in side.tolist()] for side in sides)
    return Course(max(gates), places, int(leads[1] if is_one_way else nearer), is_one_way)


def _least(steps: NDArray[np.int32], cells: Cells) -> int:
    return int(steps[cells].min(initial=_FAR))


def _sides_of(grid: "_Grid", line: Cells, track: Mask) -> list[Cells]:
    """The separate stretches of track that lie along a line."""
    border = np.zeros_like(track)
    border[grid.beside(line, _STEPS + _CORNERS)] = True
    border &= track
    left = grid.beside(line, _STEPS)
    left, sides = left[track[left]], list[Cells]()
    while len(left) and len(sides) <= 2:
        is_joined = grid.steps_from(left[:1], border)[left] < _FAR
        sides.append(left[is_joined])
        left = left[~is_joined]
    return sides


class _Grid:
    """A level's tiles, in one flat row."""

    def __init__(self, level: Level) -> None:
        self._level, self._size = level, level.settings.tile_size
        self.rows, self.columns = level.tiles.shape

    def open_ground(self, passing: Set[type]) -> Mask:
        """Not walls, nor what borders a track as well: harmful ground and lasting solid things."""
        level = self._level
        closed = [number for number, kind in level.tile_kinds.items() if kind.blocks or kind.damage]
        is_open = ~np.isin(level.tiles, closed).ravel()
        scenery = (
            spawn
            for spawn in level.spawns
            if (body := spawn.blueprint.components.get(Collider)) and body.solid
            if not spawn.blueprint.components.keys() & passing
        )
        is_open[self.under(scenery)] = False
        return is_open

    def cell_at(self, x: float, y: float) -> Cells:
        return self._cells(np.array([floor(x / self._size)]), np.array([floor(y / self._size)]))

    def under(self, spawns: Iterable[Spawn]) -> Cells:
        """The tiles that things stand on, and those whose centres their bounds cover."""
        found = [np.empty(0, np.int64)]
        for spawn in spawns:
            body = spawn.blueprint.components.get(Collider) or Collider()
            columns = self._span(spawn.x, body.radius or body.width / 2, self.columns)
            rows = self._span(spawn.y, body.radius or body.height / 2, self.rows)
            found.append(self._cells(*(each.ravel() for each in np.meshgrid(columns, rows))))
        return np.unique(np.concatenate(found))

    def _span(self, centre: float, reach: float, count: int) -> Cells:
        reach = max(reach - self._size / 2, 0.0)
        first, last = floor((centre - reach) / self._size), floor((centre + reach) / self._size)
        return np.arange(max(first, -1), min(last, count) + 1)

    def beside(self, cells: Cells, steps: Iterable[tuple[int, int]]) -> Cells:
        across, down = np.array(steps).T[:, :, None]
        rows, columns = np.divmod(cells, self.columns)
        return np.unique(self._cells(columns + across, rows + down))

    def steps_from(self, cells: Cells, is_open: Mask) -> NDArray[np.int32]:
        """For every tile, how many steps it lies from the nearest of these."""
        steps, count = np.full(len(is_open), _FAR, np.int32), 0
        while len(cells):
            steps[cells], count = count, count + 1
            cells = self.beside(cells, _STEPS)
            cells = cells[is_open[cells] & (steps[cells] == _FAR)]
        return steps

    def _cells(self, columns: Cells, rows: Cells) -> Cells:
        """Less those that are off the map."""
        if self._level.settings.wrap:
            columns, rows = columns % self.columns, rows % self.rows
        is_on_map = (columns >= 0) & (columns < self.columns) & (rows >= 0) & (rows < self.rows)
        cells: Cells = (rows * self.columns + columns)[is_on_map]
        return cells
