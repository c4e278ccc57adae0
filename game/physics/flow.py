"""Flow fields: how many tiles it is from anywhere to the nearest of some cells.

A field is flooded only as far as it has been asked about, and goes on from there the next time.
No answer depends on how far that was, so a field is no part of a world's state.
"""

from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.slopes import WHOLE, facing
from game.physics.sweep import ground_at, wall_at
from game.physics.tilemap import Terrain
from game.util.kernel_types import Ints

BARRED, BRIDGED = 1, 2  # bits of a cell's mark
_DONE, _QUEUED = 0, 1  # places in `counts`
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


class FlowField(NamedTuple):
    """A cell is its row times the map's columns, plus its column."""

    marks: NDArray[np.uint8]  # by cell: what things make of it
    ranks: NDArray[np.int32]  # by cell: 1 at a goal, and 1 more for each step; 0 if not flooded
    queue: Ints  # the flooded cells, in order; no more are flooded than it holds
    counts: Ints
    steps: NDArray[np.int8]  # by cell: its step towards the goals, as 1 to 9; 0 until it is asked


def new_field(marks: NDArray[np.uint8], most_cells: int) -> FlowField:
    queue = np.zeros(min(len(marks), most_cells), np.int64)
    ranks, steps = np.zeros(len(marks), np.int32), np.zeros(len(marks), np.int8)
    return FlowField(marks, ranks, queue, np.zeros(2, np.int64), steps)


def cell_of(terrain: Terrain, column: int, row: int) -> int:
    """−1 outside the map."""
    rows, columns = terrain.indexes.shape
    if 0 <= column < columns and 0 <= row < rows:
        return int(row * columns + column)
    return int(row % rows * columns + column % columns) if terrain.wrap else -1


def cell_under(terrain: Terrain, x: float, y: float) -> int:
    return cell_of(terrain, floor(x / terrain.tile_size), floor(y / terrain.tile_size))


def clear(field: FlowField) -> None:
    for index in range(field.counts[_QUEUED]):
        field.ranks[field.queue[index]] = field.steps[field.queue[index]] = 0
    field.counts[_DONE], field.counts[_QUEUED] = 0, 0


def add(field: FlowField, cell: int, rank: int) -> None:
    """With a rank of 1 it is a goal, which only a cleared field takes."""
    queued = field.counts[_QUEUED]
    if cell >= 0 and not field.ranks[cell] and queued < len(field.queue):
        field.ranks[cell], field.queue[queued], field.counts[_QUEUED] = rank, cell, queued + 1


def leads_to(field: FlowField, cell: int) -> bool:
    """Whether that is its first goal."""
    return bool(field.counts[_QUEUED] > 0 and field.queue[0] == cell)


def _is_harmless(terrain: Terrain, field: FlowField, column: int, row: int) -> bool:
    is_bridged = field.marks[cell_of(terrain, column, row)] & BRIDGED
    return bool(ground_at(terrain, column, row).damage == 0 or is_bridged)


def _is_open(terrain: Terrain, field: FlowField, column: int, row: int) -> bool:
    is_barred = field.marks[cell_of(terrain, column, row)] & BARRED
    return not is_barred and _is_harmless(terrain, field, column, row)


def _has_way_out(wall: int, dx: int, dy: int) -> bool:
    across, down = facing(wall)
    return wall == 0 or (wall != WHOLE and dx * across + dy * down > 0)


def _are_joined(terrain: Terrain, column: int, row: int, dx: int, dy: int) -> bool:
    there = wall_at(terrain, column + dx, row + dy)
    return _has_way_out(there, -dx, -dy) and _has_way_out(wall_at(terrain, column, row), dx, dy)


def rank_at(terrain: Terrain, field: FlowField, cell: int) -> int:
    """0 if no way leads from there. Afterwards, cells up to two ranks beyond it have theirs."""
    columns, ranks, counts = terrain.indexes.shape[1], field.ranks, field.counts
    while cell >= 0 and counts[_DONE] < counts[_QUEUED]:
        front = field.queue[counts[_DONE]]
        if ranks[cell] and ranks[front] > ranks[cell] + 1:
            break
        counts[_DONE] += 1
        column, row = front % columns, front // columns
        # A barred cell gets a rank, so that a body on it finds its way off, but leads no further.
        if ranks[front] == 1 or _is_open(terrain, field, column, row):
            for dx, dy in _STEPS:
                if _are_joined(terrain, column, row, dx, dy):
                    add(field, cell_of(terrain, column + dx, row + dy), ranks[front] + 1)
    return int(ranks[cell]) if cell >= 0 else 0


def next_step(
    terrain: Terrain, field: FlowField, column: int, row: int, sense: int
) -> tuple[int, int]:
    """Towards the goals for a `sense` of −1, and away for 1; or (0, 0). Ask `rank_at` first."""
    cell = cell_of(terrain, column, row)
    if sense < 0 and field.steps[cell]:  # a crowd asks about the same few cells
        code = int(field.steps[cell]) - 1
        return code % 3 - 1, code // 3 - 1
    dx, dy = _best_step(terrain, field, column, row, sense)
    if sense < 0:
        field.steps[cell] = 3 * (dy + 1) + dx + 2
    return dx, dy


def _best_step(
    terrain: Terrain, field: FlowField, column: int, row: int, sense: int
) -> tuple[int, int]:
    rank, best, most = int(field.ranks[cell_of(terrain, column, row)]), (0, 0), 0
    for dx, dy in _STEPS:
        gain = _gain(terrain, field, column + dx, row + dy, rank, sense)
        if gain == 1 and most == 0 and _are_joined(terrain, column, row, dx, dy):
            best, most = (dx, dy), gain
    for dx, dy in _DIAGONALS:
        if _gain(terrain, field, column + dx, row + dy, rank, sense) == 2:
            is_roomy = _is_clear(terrain, field, column + dx, row + dy)
            is_roomy = is_roomy and _is_clear(terrain, field, column + dx, row)
            if is_roomy and _is_clear(terrain, field, column, row + dy):
                return dx, dy
    return best


def _gain(terrain: Terrain, field: FlowField, column: int, row: int, rank: int, sense: int) -> int:
    cell = cell_of(terrain, column, row)
    there = int(field.ranks[cell]) if cell >= 0 else 0
    if there == 0 or (there - rank) * sense <= 0:
        return 0
    if there == 1:  # a goal may be close beside a solid thing
        return (there - rank) * sense if _is_harmless(terrain, field, column, row) else 0
    return (there - rank) * sense if _is_open(terrain, field, column, row) else 0


def _is_clear(terrain: Terrain, field: FlowField, column: int, row: int) -> bool:
    return wall_at(terrain, column, row) == 0 and _is_open(terrain, field, column, row)
