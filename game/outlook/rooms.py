"""A map cut into rooms by its doors and crates, once, so that a search need only visit rooms."""

from functools import lru_cache
from math import floor

import numpy as np

from game.components import Collider, Health
from game.engine.registry import Registry
from game.engine.traits import Blocks
from game.level.model import Level
from game.level.tilemap import slopes_of, walls_of
from game.physics.regions import label
from game.util.kernel_types import Flags, Floats

Cell = tuple[int, int]  # column, row
_MOST_DOORWAYS = 256  # with more, crates count as floor; with still more, doors too
_HAIR = 0.1  # px; more than two colliders may be apart and yet touch


class Rooms:
    """The tile of a door or a crate is a room of its own. They are made for a point to pass."""

    def __init__(self, level: Level, doorways: list[Cell]) -> None:
        self._size, self._wrap = level.settings.tile_size, level.settings.wrap
        is_free = ~walls_of(level.tiles, level.tile_kinds)
        is_free |= slopes_of(level.tiles, level.tile_kinds, self._wrap) > 0  # half of each is open
        doorways = [cell for cell in doorways if is_free[cell[::-1]]]
        for column, row in doorways:
            is_free[row, column] = False
        self._labels = label(is_free, diagonals=False, wrap=self._wrap)
        self.doorways = {cell: -1 - index for index, cell in enumerate(doorways)}
        for (column, row), room in self.doorways.items():
            self._labels[row, column] = room
        self.beside: dict[int, set[int]] = {}
        for (column, row), room in self.doorways.items():
            across = self._within(column - 1, row, column + 1, row)
            for other in across | self._within(column, row - 1, column, row + 1):
                self.beside.setdefault(room, set()).add(other)
                self.beside.setdefault(other, set()).add(room)

    def touching(self, x: float, y: float, collider: Collider | None) -> set[int]:
        """The rooms from which a thing at this place can be touched."""
        across, down = (each + _HAIR for each in _half_sides(collider))
        edges = x - across, y - down, x + across, y + down
        return self._within(*(floor(edge / self._size) for edge in edges))

    def are_doorways(self, xs: Floats, ys: Floats) -> Flags:
        """For each of these places. One beyond the map counts as on its edge."""
        rows, columns = self._labels.shape
        down, across = (ys // self._size).clip(0, rows - 1), (xs // self._size).clip(0, columns - 1)
        found: Flags = self._labels[down.astype(int), across.astype(int)] < 0
        return found

    def _within(self, left: int, top: int, right: int, bottom: int) -> set[int]:
        labels = self._labels
        if self._wrap:
            rows = np.arange(top, min(bottom, top + labels.shape[0]) + 1) % labels.shape[0]
            columns = np.arange(left, min(right, left + labels.shape[1]) + 1) % labels.shape[1]
            block = labels[np.ix_(rows, columns)]
        else:
            block = labels[max(top, 0) : max(bottom + 1, 0), max(left, 0) : max(right + 1, 0)]
        return set(block.ravel().tolist()) - {0}


def filled_cells(level: Level, x: float, y: float, collider: Collider | None) -> list[Cell]:
    """The tiles that a box covers whole."""
    if collider is None or collider.radius:
        return []
    size, (rows, columns) = level.settings.tile_size, level.tiles.shape
    spans = [
        range(
            max(-floor((half - at) / size + 1e-9), 0), min(floor((at + half) / size + 1e-9), count)
        )
        for at, half, count in zip((x, y), _half_sides(collider), (columns, rows), strict=True)
    ]
    return [(column, row) for column in spans[0] for row in spans[1]]


def rooms_of(level: Level, registry: Registry) -> Rooms:
    return _rooms_of(level, frozenset(registry.traits.kinds(Blocks)))


@lru_cache(maxsize=2)
def _rooms_of(level: Level, door_kinds: frozenset[type]) -> Rooms:
    doors, crates = list[Cell](), list[Cell]()
    for blueprint, x, y, _ in level.spawns:
        has, collider = blueprint.components, blueprint.components.get(Collider)
        if not door_kinds.isdisjoint(has):
            doors += filled_cells(level, x, y, collider)
        elif collider and Health in has and collider.solid:
            crates += filled_cells(level, x, y, collider)
    cells = next(each for each in (doors + crates, doors, []) if len(each) <= _MOST_DOORWAYS)
    return Rooms(level, list(dict.fromkeys(cells)))


def _half_sides(collider: Collider | None) -> tuple[float, float]:
    if collider is None:
        return 0.0, 0.0
    return collider.radius or collider.width / 2, collider.radius or collider.height / 2
