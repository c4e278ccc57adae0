r"""Where a staircase of smooth walls is one 45° wall.

A slope is half a tile: the triangle on one side of the cell's diagonal. It stands in for whatever
the cell's own tile would block, so both the picture and the sweep look at slopes first.

    ##....      #\....     A step of a thick staircase is a wall cell that loses its outer half.
    ###...      ##\...

    #.....      #\....     Walls that touch only at their corners are joined by two open cells,
    .#....      \#....     each of which gains a half.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Slopes = NDArray[np.uint8]

UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT = range(1, 5)  # the way that its face looks
SLOPES = UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT
WHOLE = 5  # a cell's `wall` is 0 for none, a slope, or this
_OPEN, _WALL, _SMOOTH_WALL = range(3)


def facing(slope: int) -> tuple[int, int]:
    """Across and down. The open half of a cell is where (point − centre) · facing > 0."""
    return -1 if slope % 2 else 1, -1 if slope <= UP_RIGHT else 1


def is_behind(slope: int, x: float, y: float) -> bool:
    """Whether a point, measured from its cell's centre, is in the half that is wall."""
    across, down = facing(slope)
    return x * across + y * down < 0.0


def find_slopes(solid: Mask, smooth: Mask, wrap: bool) -> Slopes:
    """By row and column. A cell's slope depends only on it and its eight neighbours.

    No passage opens or closes. Lone blocks, the ends of thin walls, and the corners of rooms and
    of rectangles stay square.
    """
    cells = solid.astype(np.uint16) + (solid & smooth)
    if wrap:
        framed = np.pad(cells, 1, "wrap")
    else:
        framed = np.full((len(cells) + 2, cells.shape[1] + 2), _WALL, np.uint16)
        framed[1:-1, 1:-1] = cells
    threes = framed[:, :-2] * 9 + framed[:, 1:-1] * 3 + framed[:, 2:]
    slopes: Slopes = _slope_table()[threes[:-2] * 729 + threes[1:-1] * 27 + threes[2:]]
    return slopes


@cache
def _slope_table() -> Slopes:
    """For every block of three by three cells, read as the digits of a number in base 3."""
    blocks = np.indices((3,) * 9, np.uint8).reshape(3, 3, -1)
    walls, smooth_walls = blocks != _OPEN, blocks == _SMOOTH_WALL

    def beside(cells: Mask, across: int, down: int) -> Mask:
        return np.asarray(cells[1 + down, 1 + across])

    slopes = np.zeros(blocks.shape[2], np.uint8)
    for slope in SLOPES:
        x, y = facing(slope)
        faces_open = ~(beside(walls, x, 0) | beside(walls, 0, y) | beside(walls, x, y))
        is_backed = beside(walls, -x, 0) & beside(walls, 0, -y)
        has_next_step = beside(walls, x, -y) | beside(walls, -x, y)
        is_step = beside(smooth_walls, 0, 0) & is_backed & has_next_step
        is_between = beside(smooth_walls, -x, 0) & beside(smooth_walls, 0, -y)
        is_joint = ~beside(walls, 0, 0) & is_between & ~beside(walls, -x, -y)
        slopes[faces_open & (is_step | is_joint)] = slope
    return slopes
