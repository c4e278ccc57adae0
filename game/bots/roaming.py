"""Somewhere to go when no target can be reached: away from danger, or to new ground."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.bots import planner_types
from game.bots.planner_types import Things
from game.bots.targets import ROAMS
from game.engine.world import World
from game.physics.tilemap import Cell
from game.util.kernel_types import Floats, Record
from game.util.random import Random

_STROLL = 2.0  # s before it picks other spots
_RANGE = 270.0  # px; how far off a spot may be
_SPOTS = 16
_SEARCH_SIDES = (3, 12, 48)  # tiles round the bot in which it looks for new ground, in turn


@dataclass
class Roaming:
    trodden: set[Cell] = field(default_factory=set)
    _spots: Things = field(default_factory=lambda: Things(np.zeros(0, planner_types.THING)))
    _picked_for: object = None
    _until: int = 0  # tick

    def copy(self) -> "Roaming":
        return replace(self, trodden=set(self.trodden))

    def stroll(
        self, world: World, moment: Record, dangers: Things, lures: Things, chance: Random
    ) -> Things:
        """Open ground some way off: far from every danger, or near what it cannot get to."""
        spots, x, y = self._spots, moment.at_x, moment.at_y
        is_there = (abs(spots["x"] - x) + abs(spots["y"] - y) < 2 * world.tiles.size).any()
        if world.tick >= self._until or is_there:
            tiles, self._until = world.tiles, world.tick + world.ticks(_STROLL)
            points = [
                (x + chance.uniform(-_RANGE, _RANGE), y + chance.uniform(-_RANGE, _RANGE))
                for _ in range(2 * _SPOTS)
            ]
            cells = [tiles.cell_at(*point) for point in points]
            spots = _as_spots(world, [cell for cell in cells if _is_inviting(world, cell)])
            gaps = abs(spots["x"] - x) + abs(spots["y"] - y)
            self._spots = spots = Things(spots[gaps > 3 * tiles.size][:_SPOTS])
            # Turning back for no reason is how a snake traps itself.
            onward = (spots["x"] - x) * moment.ahead_x + (spots["y"] - y) * moment.ahead_y
            spots["detour"] += 2.0 * np.maximum(-onward, 0.0)
            if len(dangers):
                spots["detour"] += 3.0 * np.maximum(2 * _RANGE - _gaps(spots, dangers), 0.0)
            if len(lures) and chance.random() < 0.7:
                spots["detour"] += 5.0 * _gaps(spots, lures)
        return spots

    def explore(self, world: World, x: float, y: float) -> Things:
        """The nearest tiles that it has not been on."""
        column, row = here = world.tiles.cell_at(x, y)
        tiles, occasion = world.tiles, (here, world.tiles.revision, len(self.trodden))
        if occasion == self._picked_for:
            return self._spots
        self._picked_for = occasion
        is_open = tiles.terrain.ground["solid"] + tiles.terrain.ground["damage"] == 0
        for side in _SEARCH_SIDES:
            left, top = max(column - side, 0), max(row - side, 0)
            block = is_open[tiles.indexes[top : row + side + 1, left : column + side + 1]]
            rows, columns = block.nonzero()
            cells = zip((columns + left).tolist(), (rows + top).tolist(), strict=True)
            if fresh := [cell for cell in cells if self._is_fresh(world, cell)]:
                fresh.sort(key=lambda cell: abs(cell[0] - column) + abs(cell[1] - row))
                self._spots = _as_spots(world, fresh[: 3 * _SPOTS])
                return self._spots
        self.trodden.clear()
        return self._spots

    def _is_fresh(self, world: World, cell: Cell) -> bool:
        """Where play changes tiles, one that has changed is done until it changes back."""
        now = world.tiles.changed.get(cell)
        is_original = now is None or now == world.level.tiles.item(cell[1], cell[0])
        return is_original and cell not in self.trodden


def _gaps(spots: Things, others: Things) -> Floats:
    """From each spot to the nearest of the others, in px along the axes."""
    across, down = abs(spots["x"][:, None] - others["x"]), abs(spots["y"][:, None] - others["y"])
    gaps: Floats = (across + down).min(axis=1)
    return gaps


def _is_inviting(world: World, cell: Cell) -> bool:
    number = world.tiles.get(*cell)
    return number is not None and not (
        world.tiles.kinds[number].blocks or world.tiles.kinds[number].damage
    )


def _as_spots(world: World, cells: list[Cell]) -> Things:
    spots = Things(np.zeros(len(cells), planner_types.THING))
    if cells:
        spots["x"], spots["y"] = (np.array(cells).T + 0.5) * world.tiles.size
    spots["roles"], spots["detour"] = planner_types.GOAL, ROAMS
    return spots
