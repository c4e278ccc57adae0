"""What a body can see."""

from math import floor

from game.physics.arrays import Positions
from game.physics.rays import share_before_wall
from game.physics.shapes import TOUCH_MARGIN, added
from game.physics.slopes import WHOLE
from game.physics.sweep import SKIN, Move, hit_on, map_size, wall_at
from game.physics.tilemap import Terrain
from game.util.kernel import kernel
from game.util.kernel_types import Ints
from game.util.trig import hypot

CLEAR, _UNSURE = -1, -2
_CELLS = 1 << 20  # more than a row of any map has
_NEAR_MISS = 100 * TOUCH_MARGIN  # px; a tile this near a line is tested, whatever rounding did


def first_screen(terrain: Terrain, x: float, y: float, dx: float, dy: float, guess: int) -> int:
    """CLEAR if `share_before_wall` gives 1 for a line, which is mostly settled far more cheaply.

    Otherwise it gives a number to pass as the `guess` for the next such line, as the wall that hid
    a target in one tick mostly does in the next. No guess changes whether a line is clear.
    """
    (width, height), line = map_size(terrain), (x, y, dx, dy)
    is_across = min(x, x + dx) >= 0.0 and max(x, x + dx) <= width
    screen = _UNSURE
    if is_across and min(y, y + dy) >= 0.0 and max(y, y + dy) <= height:
        if guess > 0 and _blocks(terrain, line, guess % _CELLS - 1, guess // _CELLS - 1):
            return guess
        screen = _first_block(terrain, line)
    is_clear = screen == _UNSURE and share_before_wall(terrain, x, y, dx, dy, 0.0) == 1.0
    return CLEAR if is_clear else screen


def _blocks(terrain: Terrain, line: Move, column: int, row: int) -> bool:
    (x, y, dx, dy), size = line, terrain.tile_size
    tile = added((0.0, 0.0, TOUCH_MARGIN), (size / 2, size / 2, 0.0), -SKIN)
    from_tile = x - (column + 0.5) * size, y - (row + 0.5) * size, dx, dy
    if wall_at(terrain, column, row) != WHOLE:
        return False
    return _runs_through(from_tile, size) or hit_on(tile, from_tile, 0, 0)[0] < 1.0


def _runs_through(from_tile: Move, size: float) -> bool:
    """Whether a line plainly crosses a tile, well clear of its corners and of its own ends."""
    x, y, dx, dy = from_tile
    half, along = size / 2 * (abs(dx) + abs(dy)), -(x * dx + y * dy)  # both times its length
    is_between = 1.01 * half < along < dx * dx + dy * dy - 1.01 * half
    return is_between and abs(x * dy - y * dx) < 0.99 * half


def _first_block(terrain: Terrain, line: Move) -> int:
    """It looks only at the tiles on a line, row by row, and gives up at a slope."""
    (x, y, dx, dy), size, per_px = line, terrain.tile_size, 1.0 / terrain.tile_size
    across, down = -1 if dx < 0.0 else 1, -1 if dy < 0.0 else 1
    row = floor((y - down * _NEAR_MISS) * per_px)
    last_row = floor((y + dy + down * _NEAR_MISS) * per_px)
    # As shares of the line: how long it takes over a px downwards, and when it comes to each row.
    pace = 1.0 / max(abs(dy), SKIN)
    entry, slack = ((row + (down < 0)) * size - y) * down * pace, _NEAR_MISS * pace
    while (last_row - row) * down >= 0:
        since, until = max(entry - slack, 0.0), min(entry + size * pace + slack, 1.0)
        column = floor((x + dx * since - across * _NEAR_MISS) * per_px)
        last_column = floor((x + dx * until + across * _NEAR_MISS) * per_px)
        while (last_column - column) * across >= 0:
            wall = wall_at(terrain, column, row)
            if 0 < wall < WHOLE:
                return _UNSURE
            if wall and _blocks(terrain, line, column, row):
                return (row + 1) * _CELLS + column + 1
            column += across
        row, entry = row + down, entry + size * pace
    return CLEAR


@kernel
def way_to_nearest(
    terrain: Terrain, positions: Positions, targets: Ints, row: int, sight: float
) -> tuple[float, float]:
    """From a row to the nearest of `targets` that no solid tile hides, in px; or (0, 0)."""
    eye, way = positions[row], (0.0, 0.0)
    for target in targets:
        dx, dy = positions[target].x - eye.x, positions[target].y - eye.y
        distance = hypot(dx, dy)
        if 0.0 < distance <= sight and first_screen(terrain, eye.x, eye.y, dx, dy, CLEAR) == CLEAR:
            sight, way = distance, (dx, dy)
    return way
