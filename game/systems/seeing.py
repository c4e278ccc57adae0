"""For kernels: the nearest target that a body sees, among a few or among thousands."""

from math import floor, inf, sqrt
from typing import NamedTuple

import numpy as np

from game.components import Position
from game.engine.world import World
from game.physics.arrays import Positions
from game.physics.shapes import NEVER, TOUCH_MARGIN, added, covers, shape_of, time_of_entry
from game.physics.sight import CLEAR, first_screen
from game.physics.sweep import map_size
from game.systems.surroundings import Surroundings, rows_near, way_to
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Ints, Record
from game.util.trig import heading_of, hypot, turn_between

_SEAM = 0.1  # px; nobody sees through a gap this narrow
_FEW = 16  # targets; these are quicker to look through than to sort
_IN_A_CELL = 2.0  # targets, where they are spread evenly
_ONE_CELL = 0.0, 0.0, 0.0, 1, 1  # a grid that holds every place
_NO_EYE = -1.0  # for a cone: it senses, through walls and round a map that wraps
_Nearest = tuple[int, float]  # so far: its row, and its distance


class Quarry(NamedTuple):
    """Some targets, sorted into the square cells of a grid. It holds until one of them moves."""

    rows: Ints
    starts: Ints  # where each cell's targets begin in `rows`
    grid: tuple[float, float, float, int, int]  # left, top, cells to a px, columns and lines
    screens: Ints  # by the row of an eye: a guess for `first_screen`


def _no_screens(world: World) -> Ints:
    return np.full(len(world.entity_at), CLEAR, np.int64)


def quarry_of(world: World, kind: type) -> Quarry:
    """Those with this component, to hand to a kernel for `nearest_seen` or `nearest_sensed`."""
    rows = world.rows_with(Position, kind)
    screens = world.memo(_no_screens, len(world.entity_at))
    if len(rows) <= _FEW:
        return Quarry(rows, np.array([0, len(rows)], np.int64), _ONE_CELL, screens)
    by_cell, starts = np.empty_like(rows), np.zeros(2 * len(rows) + 2, np.int64)
    left, top, per_px, columns, lines = _sort(rows, world.table(Position).records, by_cell, starts)
    grid = float(left), float(top), float(per_px), int(columns), int(lines)
    return Quarry(by_cell, starts, grid, screens)


@unchecked_kernel
def _sort(
    rows: Ints, positions: Positions, by_cell: Ints, starts: Ints
) -> tuple[float, float, float, int, int]:
    left, top, right, bottom = inf, inf, -inf, -inf
    for row in rows:
        left, right = min(left, positions[row].x), max(right, positions[row].x)
        top, bottom = min(top, positions[row].y), max(bottom, positions[row].y)
    width, height, share = right - left, bottom - top, _IN_A_CELL / len(rows)
    per_px = 1.0 / max(sqrt(width * height * share), (width + height) * share, 1.0)
    grid = left, top, per_px, floor(width * per_px) + 1, floor(height * per_px) + 1
    for row in rows:
        column, line = _cell_at(grid, positions[row].x, positions[row].y)
        starts[line * grid[3] + column] += 1
    for cell in range(grid[3] * grid[4]):
        starts[cell + 1] += starts[cell]
    for row in rows:
        column, line = _cell_at(grid, positions[row].x, positions[row].y)
        starts[line * grid[3] + column] -= 1
        by_cell[starts[line * grid[3] + column]] = row
    return grid


def _cell_at(grid: tuple[float, float, float, int, int], x: float, y: float) -> tuple[int, int]:
    """Or else the nearest."""
    left, top, per_px, columns, lines = grid
    column, line = floor((x - left) * per_px), floor((y - top) * per_px)
    return min(max(column, 0), columns - 1), min(max(line, 0), lines - 1)


def nearest_seen(
    around: Surroundings, quarry: Quarry, row: int, sight: float, heading: float, cone: float
) -> int:
    """In a kernel: the nearest of the quarry that a row sees, or −1.

    Solid tiles hide a target. From an eye with a cone below 360°, so does all that is indexed.
    """
    return _search(around, quarry, row, heading, max(cone, 0.0), (-1, sight))


def nearest_sensed(around: Surroundings, quarry: Quarry, row: int, reach: float) -> int:
    """In a kernel: the nearest of the quarry to a row, through walls and round the map; or −1."""
    return _search(around, quarry, row, 0.0, _NO_EYE, (-1, reach))


def _search(
    around: Surroundings, quarry: Quarry, row: int, heading: float, cone: float, best: _Nearest
) -> int:
    """It looks at ever wider rings of cells, until the next is further off than its best."""
    if not len(quarry.rows):
        return -1
    (left, top, per_px, columns, lines), (width, height) = quarry.grid, map_size(around.terrain)
    for copy in range(9 if around.terrain.wrap and cone == _NO_EYE else 1):  # the map itself first
        x = around.positions[row].x + ((copy + 1) % 3 - 1) * width
        y = around.positions[row].y + ((copy // 3 + 1) % 3 - 1) * height
        column, line = _cell_at(quarry.grid, x, y)
        # In cells: how far the eye is outside the grid, and how far from its own cell's edge.
        across, down = (x - left) * per_px, (y - top) * per_px
        out_x, out_y = max(-across, across - columns, 0.0), max(-down, down - lines, 0.0)
        inset = max(0.5 - max(abs(across - column - 0.5), abs(down - line - 0.5)), 0.0)
        for ring in range(max(columns, lines)):
            gap, reach = max(ring - 1 + inset, 0.0), (best[1] + TOUCH_MARGIN) * per_px
            if out_x * out_x + out_y * out_y + gap * gap > reach * reach:
                break
            for each in range(max(line - ring, 0), min(line + ring + 1, lines)):
                span = 2 * ring if abs(each - line) == ring else 0  # a whole side, or its two ends
                for first in range(column - ring, column + ring + 1, 2 * ring + (span == 2 * ring)):
                    start = quarry.starts[each * columns + min(max(first, 0), columns)]
                    stop = quarry.starts[each * columns + min(max(first + span + 1, 0), columns)]
                    best = _nearest(around, quarry, (start, stop), row, (heading, cone), best)
    return best[0]


def _nearest(
    around: Surroundings,
    quarry: Quarry,
    span: tuple[int, int],
    row: int,
    gaze: tuple[float, float],
    best: _Nearest,
) -> _Nearest:
    """Of two that are as near, it is the one in the later row."""
    eye, (nearest, least), (heading, cone) = around.positions[row], best, gaze
    for place in range(span[0], span[1]):
        target = quarry.rows[place]
        x, y = around.positions[target].x, around.positions[target].y
        dx, dy = way_to(around, row, x, y) if cone == _NO_EYE else (x - eye.x, y - eye.y)
        distance = hypot(dx, dy)
        if distance > least or (distance == least and target < nearest) or target == row:
            continue
        if cone != _NO_EYE:
            if distance == 0.0 or not _is_in_cone(dx, dy, heading, cone):
                continue
            screen = first_screen(around.terrain, eye.x, eye.y, dx, dy, quarry.screens[row])
            quarry.screens[row] = screen
            if screen != CLEAR or (cone < 360.0 and _is_screened(around, eye, dx, dy)):
                continue
        nearest, least = target, distance
    return nearest, least


def _is_in_cone(dx: float, dy: float, heading: float, cone: float) -> bool:
    return cone >= 360.0 or abs(turn_between(heading, heading_of(dx, dy))) <= cone / 2


def _is_screened(around: Surroundings, eye: Record, dx: float, dy: float) -> bool:
    """What holds either end of the line, as a solid turret holds its own eye, is no screen."""
    for index in range(rows_near(around, eye.x + dx / 2, eye.y + dy / 2, abs(dx) / 2, abs(dy) / 2)):
        screen = around.found[index]
        shape = added(shape_of(around.colliders[screen]), (0.0, 0.0, 0.0), _SEAM)
        x, y = eye.x - around.positions[screen].x, eye.y - around.positions[screen].y
        if 0.0 < time_of_entry(shape, x, y, dx, dy) < NEVER and not covers(shape, x + dx, y + dy):
            return True
    return False
