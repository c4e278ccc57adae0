"""What is near a point or along a line. These scan the columns, so they are never out of date."""

from game.physics.arrays import Colliders, Positions
from game.physics.shapes import NEVER, TOUCH_MARGIN, added, shape_of, time_of_entry
from game.physics.sweep import first_tile_hit, map_size
from game.physics.tilemap import Terrain
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Floats, Ints


@tick_kernel
def sweep_disc(
    x: float,
    y: float,
    dx: float,
    dy: float,
    radius: float,
    rows: Ints,
    positions: Positions,
    colliders: Colliders,
    has_collider: Flags,
    terrain: Terrain,
    found: Ints,
    ranks: Floats,
) -> int:
    """Count the rows that a disc touches, ranked by when it does or, if still, by distance."""
    count, is_still = 0, dx == 0.0 and dy == 0.0
    width, height = map_size(terrain)
    for row in rows:
        shape = shape_of(colliders[row]) if has_collider[row] else (0.0, 0.0, 0.0)
        from_x, from_y = x - positions[row].x, y - positions[row].y
        if terrain.wrap:  # take the copy that is nearest to the middle of the line
            from_x = (from_x + (dx + width) / 2) % width - (dx + width) / 2
            from_y = (from_y + (dy + height) / 2) % height - (dy + height) / 2
        if abs(from_x) > abs(dx) + radius + shape[0] + shape[2] + TOUCH_MARGIN:
            continue
        reach = radius + max(shape[0], shape[1]) + shape[2] + 2 * TOUCH_MARGIN
        if abs(from_x * dy - from_y * dx) > reach * (abs(dx) + abs(dy)):  # it is off to one side
            continue
        time = time_of_entry(added(shape, (0.0, 0.0, radius), TOUCH_MARGIN), from_x, from_y, dx, dy)
        if time < NEVER:
            found[count] = row
            ranks[count] = from_x * from_x + from_y * from_y if is_still else time
            count += 1
    return count


@tick_kernel
def share_before_wall(
    terrain: Terrain, x: float, y: float, dx: float, dy: float, radius: float
) -> float:
    """How much of the move (dx, dy) a disc makes before a solid tile stops it; 1 for all of it."""
    # Without some width, a line could run down the seam between two solid tiles.
    shape = (0.0, 0.0, max(radius, TOUCH_MARGIN))
    return min(first_tile_hit(terrain, shape, (x, y, dx, dy))[0], 1.0)
