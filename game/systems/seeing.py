"""For kernels: the nearest target that a body sees, among a few or among thousands."""

from collections import defaultdict
from math import floor, inf, sqrt
from typing import NamedTuple

import numpy as np

from game.components import Position
from game.engine.world import World
from game.physics.arrays import Positions, unsigned
from game.physics.shapes import NEVER, TOUCH_MARGIN, added, covers, shape_of, time_of_entry
from game.physics.sight import CLEAR, first_screen
from game.physics.sweep import map_size
from game.systems.surroundings import Surroundings, rows_near, way_to
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Floats, Ints, Record
from game.util.limits import PLAYERS
from game.util.trig import heading_of, hypot, turn_between

_SEAM = 0.1  # px; nobody sees through a gap this narrow
_FEW = 16  # targets; these are quicker to look through than to sort
_IN_A_CELL = 1.5  # targets, where they are spread evenly
_SLACK = 0.0625  # cells; a first look goes this much further than the last target was
_NO_EYE = -1.0  # for a cone: it senses, through walls and round a map that wraps
_Nearest = tuple[int, float]  # so far: its row, and its distance


class _Grid(NamedTuple):
    left: float
    top: float
    cell: float  # px; 0 if there is only one, which holds every place
    per_px: float  # cells
    columns: int
    lines: int


_ONE_CELL = _Grid(0.0, 0.0, 0.0, 0.0, 1, 1)


class Quarry(NamedTuple):
    """Some targets, sorted into the square cells of a grid. It holds until one of them moves."""

    rows: Ints
    starts: Ints  # where each cell's targets begin in `rows`
    grid: _Grid
    # Guesses by the row of an eye, which save work and never change an answer.
    screens: Ints  # for `first_screen`; as many for each as there can be players
    distances: Floats  # to what it found last, or 0


def _no_guesses(world: World) -> dict[type, tuple[Ints, Floats]]:
    capacity = len(world.entity_at)
    return defaultdict(lambda: (np.full(capacity * PLAYERS, CLEAR, np.int64), np.zeros(capacity)))


def quarry_of(world: World, kind: type) -> Quarry:
    """Those with this component, to hand to a kernel for `nearest_seen` or `nearest_sensed`."""
    rows = world.rows_with(Position, kind)
    guesses = world.memo(_no_guesses, len(world.entity_at))[kind]
    if len(rows) <= _FEW:
        return Quarry(rows, np.array([0, len(rows)], np.int64), _ONE_CELL, *guesses)
    by_cell, starts = np.empty_like(rows), np.zeros(2 * len(rows) + 2, np.int64)
    *sizes, columns, lines = _sort(rows, world.table(Position).records, by_cell, starts)
    grid = _Grid._make((*map(float, sizes), int(columns), int(lines)))
    return Quarry(by_cell, starts, grid, *guesses)


@unchecked_kernel
def _sort(rows: Ints, positions: Positions, by_cell: Ints, starts: Ints) -> tuple[float, ...]:
    left, top, right, bottom = inf, inf, -inf, -inf
    for row in rows:
        left, right = min(left, positions[row].x), max(right, positions[row].x)
        top, bottom = min(top, positions[row].y), max(bottom, positions[row].y)
    width, height, share = right - left, bottom - top, _IN_A_CELL / len(rows)
    size = max(sqrt(width * height * share), (width + height) * share, 1.0)
    grid = _Grid(left, top, size, 1.0 / size, floor(width / size) + 1, floor(height / size) + 1)
    for row in rows:
        column, line = _cell_at(grid, positions[row].x, positions[row].y)
        starts[line * grid.columns + column] += 1
    for cell in range(grid.columns * grid.lines):
        starts[cell + 1] += starts[cell]
    for row in rows:
        column, line = _cell_at(grid, positions[row].x, positions[row].y)
        starts[line * grid.columns + column] -= 1
        by_cell[starts[line * grid.columns + column]] = row
    return grid.left, grid.top, grid.cell, grid.per_px, grid.columns, grid.lines


def _cell_at(grid: _Grid, x: float, y: float) -> tuple[int, int]:
    """Or else the nearest."""
    column, line = floor((x - grid.left) * grid.per_px), floor((y - grid.top) * grid.per_px)
    return min(max(column, 0), grid.columns - 1), min(max(line, 0), grid.lines - 1)


def nearest_seen(
    around: Surroundings, quarry: Quarry, row: int, sight: float, heading: float, cone: float
) -> int:
    """In a kernel: the nearest of the quarry that a row sees, or −1.

    Solid tiles hide a target. From an eye with a cone below 360°, so does all that is indexed.
    """
    return _search(around, quarry, row, heading, max(cone, 0.0), (-1, sight))


def nearest_sensed(around: Surroundings, quarry: Quarry, row: int, reach: float) -> int:
    """In a kernel: the nearest of the quarry to a row, through walls and round the map; or −1."""
    if not quarry.grid.cell:  # so few that one look takes in all
        span, gaze = (0, len(quarry.rows)), (0.0, _NO_EYE)
        return _nearest(around, quarry, span, row, gaze, (-1.0, reach), (-1, reach))[0]
    return _search(around, quarry, row, 0.0, _NO_EYE, (-1, reach))


def _search(
    around: Surroundings, quarry: Quarry, row: int, heading: float, cone: float, best: _Nearest
) -> int:
    """It looks in ever wider rings, until it has found one that is no further off."""
    if not _may_be_near(around, quarry, row, cone, best[1]):
        return -1
    (width, height), (_, _, cell, _, columns, lines) = map_size(around.terrain), quarry.grid
    is_sorted, sight, gaze = cell > 0.0, best[1], (heading, cone)
    for copy in range(9 if is_sorted and around.terrain.wrap and cone == _NO_EYE else 1):
        x = around.positions[row].x + ((copy + 1) % 3 - 1) * width  # the map itself is first
        y = around.positions[row].y + ((copy // 3 + 1) % 3 - 1) * height
        inner, outer, step, farthest = -1.0, sight, 0.0, sight
        if is_sorted:
            gap_x, gap_y = _gap_to(quarry.grid, x, y)
            gap, step = hypot(gap_x, gap_y), cell / 2
            guess, farthest = quarry.distances[row], gap + (columns + lines) * cell
            outer = guess + _SLACK * cell if guess > gap else gap + step
        while inner < min(best[1], farthest):
            ring = inner, min(outer, best[1])
            left, top, right, bottom = _cells_within(quarry.grid, x, y, ring[1])
            for line in range(top, bottom):
                first = line * columns
                span = quarry.starts[unsigned(first + left)], quarry.starts[unsigned(first + right)]
                best = _nearest(around, quarry, span, row, gaze, ring, best)
            inner, outer, step = outer, outer + step, 2.0 * step
    if is_sorted:
        quarry.distances[row] = best[1] if best[0] >= 0 else 0.0
    return best[0]


def _may_be_near(around: Surroundings, quarry: Quarry, row: int, cone: float, sight: float) -> bool:
    """Most of a crowd is far from every player, which is quick to tell."""
    if len(quarry.rows) > _FEW or cone == _NO_EYE:
        return len(quarry.rows) > 0
    eye, is_near = around.positions[row], False
    for target in quarry.rows:
        there = around.positions[target]
        is_near |= max(abs(there.x - eye.x), abs(there.y - eye.y)) <= sight + TOUCH_MARGIN
    return is_near


def _gap_to(grid: _Grid, x: float, y: float) -> tuple[float, float]:
    """How far outside it a place is, in px."""
    right, bottom = grid.left + grid.columns * grid.cell, grid.top + grid.lines * grid.cell
    return max(grid.left - x, x - right, 0.0), max(grid.top - y, y - bottom, 0.0)


def _cells_within(grid: _Grid, x: float, y: float, radius: float) -> tuple[int, int, int, int]:
    """The first column and line that a disc may touch, and those after the last."""
    if not grid.cell:
        return 0, 0, 1, 1
    (gap_x, gap_y), radius = _gap_to(grid, x, y), radius * (1.0 + TOUCH_MARGIN) + TOUCH_MARGIN
    if gap_x * gap_x + gap_y * gap_y > radius * radius:
        return 0, 0, 0, 0
    across = sqrt(radius * radius - gap_y * gap_y) if gap_y else radius
    down = sqrt(radius * radius - gap_x * gap_x) if gap_x else radius
    left, top = _cell_at(grid, x - across, y - down)
    right, bottom = _cell_at(grid, x + across, y + down)
    return left, top, right + 1, bottom + 1


def _nearest(
    around: Surroundings,
    quarry: Quarry,
    span: tuple[int, int],
    row: int,
    gaze: tuple[float, float],
    ring: tuple[float, float],
    best: _Nearest,
) -> _Nearest:
    """Among those within a ring's two radii. Of two that are as near, it is the later row."""
    eye, (nearest, least), (heading, cone) = around.positions[row], best, gaze
    beyond = ring[1] * ring[1] * (1.0 + TOUCH_MARGIN)
    for place in range(span[0], span[1]):
        target = unsigned(quarry.rows[unsigned(place)])
        x, y = around.positions[target].x, around.positions[target].y
        dx, dy = way_to(around, row, x, y) if cone == _NO_EYE else (x - eye.x, y - eye.y)
        if dx * dx + dy * dy > beyond:  # most are, and need no root
            continue
        distance = hypot(dx, dy)
        if not ring[0] < distance <= min(ring[1], least):
            continue
        if (distance == least and target < nearest) or target == row:
            continue
        if cone != _NO_EYE:
            if distance == 0.0 or not _is_in_cone(dx, dy, heading, cone):
                continue
            slot = unsigned(place % PLAYERS * len(quarry.distances) + row)
            screen = first_screen(around.terrain, eye.x, eye.y, dx, dy, quarry.screens[slot])
            quarry.screens[slot] = screen
            if screen != CLEAR or (cone < 360.0 and _is_screened(around, eye, dx, dy)):
                continue
        nearest, least = int(target), distance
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
