"""What a body can see."""

from math import floor

from game.physics.arrays import Positions
from game.physics.rays import share_before_wall
from game.physics.shapes import TOUCH_MARGIN, added
from game.physics.slopes import WHOLE
from game.physics.sweep import SKIN, hit_on, map_size, wall_at
from game.physics.tilemap import Terrain
from game.util.kernel import kernel
from game.util.kernel_types import Ints
from game.util.trig import hypot

_NEAR_MISS = 100 * TOUCH_MARGIN  # px; a tile this near a line is tested, whatever rounding did


def is_in_sight(terrain: Terrain, x: float, y: float, dx: float, dy: float) -> bool:
    """Whether `share_before_wall` gives 1 for a line. Most lines are settled far more cheaply."""
    width, height = map_size(terrain)
    is_across = min(x, x + dx) >= 0.0 and max(x, x + dx) <= width
    is_on_map = is_across and min(y, y + dy) >= 0.0 and max(y, y + dy) <= height
    wall = _first_wall(terrain, x, y, dx, dy) if is_on_map else -1
    if wall < 0 or 0 < wall < WHOLE:
        return share_before_wall(terrain, x, y, dx, dy, 0.0) == 1.0
    return wall == 0


def _first_wall(terrain: Terrain, x: float, y: float, dx: float, dy: float) -> int:
    """WHOLE for a block that a line meets, a slope whose cell it comes near, or else 0."""
    size = terrain.tile_size
    across, down, per_px = -1 if dx < 0.0 else 1, -1 if dy < 0.0 else 1, 1.0 / size
    row, last_row = (
        floor((y - down * _NEAR_MISS) * per_px),
        floor((y + dy + down * _NEAR_MISS) * per_px),
    )
    # As shares of the line: how long it takes over a px downwards, and when it comes to each row.
    pace = 1.0 / max(abs(dy), SKIN)
    entry, slack = ((row + (down < 0)) * size - y) * down * pace, _NEAR_MISS * pace
    while (last_row - row) * down >= 0:
        since, until = max(entry - slack, 0.0), min(entry + size * pace + slack, 1.0)
        column = floor((x + dx * since - across * _NEAR_MISS) * per_px)
        last_column = floor((x + dx * until + across * _NEAR_MISS) * per_px)
        while (last_column - column) * across >= 0:
            wall = wall_at(terrain, column, row)
            if wall:
                tile = added((0.0, 0.0, TOUCH_MARGIN), (size / 2, size / 2, 0.0), -SKIN)
                line = x - (column + 0.5) * size, y - (row + 0.5) * size, dx, dy
                if wall != WHOLE or hit_on(tile, line, column, row)[0] < 1.0:
                    return wall
            column += across
        row, entry = row + down, entry + size * pace
    return 0


@kernel
def way_to_nearest(
    terrain: Terrain, positions: Positions, targets: Ints, row: int, sight: float
) -> tuple[float, float]:
    """From a row to the nearest of `targets` that no solid tile hides, in px; or (0, 0)."""
    eye, way = positions[row], (0.0, 0.0)
    for target in targets:
        dx, dy = positions[target].x - eye.x, positions[target].y - eye.y
        distance = hypot(dx, dy)
        if 0.0 < distance <= sight and is_in_sight(terrain, eye.x, eye.y, dx, dy):
            sight, way = distance, (dx, dy)
    return way
