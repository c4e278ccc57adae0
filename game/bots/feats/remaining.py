"""How much stands between a cell and the targets, if all but walls gave way at a price."""

from collections.abc import Collection
from math import inf

import numpy as np

from game.bots.feats.arrays import as_array, as_flags, ends_by_cell
from game.bots.feats.dijkstra import flood_remaining, neighbour
from game.bots.feats.grid import NavGrid, Obstacle

# In the points by which moments are compared.
STEP, _HARM, _BRUSH = 0.1, 0.6, 0.3  # the last for passing close by a danger
_COSTS = {
    Obstacle.NONE: 0.0,
    Obstacle.DANGER: 6.0,
    Obstacle.GRATE: 0.2,
    Obstacle.BRITTLE: 4.0,
    Obstacle.BREAKABLE: 5.0,
    Obstacle.CRATE: 6.0,
    Obstacle.DOOR: 12.0,
    Obstacle.FIXTURE: 60.0,
    Obstacle.WALL: inf,
}
OBSTACLE_COSTS = [_COSTS[obstacle] for obstacle in Obstacle]


def remaining_to(
    grid: NavGrid, obstacles: list[int], targets: Collection[int], is_bold: bool
) -> list[float]:
    """By cell, the points from there to a target. The bold think little of harmful ground."""
    kinds, paces = as_array(obstacles), grid.paces
    prices = np.array(OBSTACLE_COSTS)[kinds] + (STEP if is_bold else _HARM) * as_flags(grid.is_pit)
    prices += STEP / np.where((paces > 0) & (paces < 1), paces, 1.0)
    for side in grid.sides:
        prices[np.flatnonzero(kinds == Obstacle.DANGER) + side] += _BRUSH
    remaining = np.full(len(obstacles), inf)
    entrances = ends_by_cell(len(obstacles), {to: cell for cell, to in grid.portals.items()})
    remaining[list(targets)], prices[list(targets)] = 0.0, STEP
    flood_remaining(grid.width, prices, kinds > 0, entrances, STEP, remaining)
    return list(remaining.tolist())


def path_down(grid: NavGrid, remaining: list[float], cell: int, most: float = inf) -> list[int]:
    """The cells from one down to a target."""
    cells, obstacles, steps = [cell], grid.obstacles, [neighbour(grid.width, n) for n in range(8)]

    def price_of(to: int) -> float:
        return STEP + OBSTACLE_COSTS[obstacles[to]] * bool(remaining[to]) + STEP * grid.is_pit[to]

    while 0.0 < remaining[cell] < inf and len(cells) <= most:
        options = [
            (remaining[to] + length * price_of(to), to)
            for step, length, across, along in steps
            if remaining[to := cell + step] < remaining[cell]
            if not (across and (obstacles[cell + across] or obstacles[cell + along]))
        ]
        if remaining[to := grid.portals.get(cell, cell)] < remaining[cell]:
            options.append((remaining[to], to))
        if not options:
            break
        cells.append(cell := min(options)[1])
    return cells
