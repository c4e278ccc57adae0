"""When two moving bodies touch, and which touches a system wants."""

from game.physics.arrays import Paths, Touches
from game.physics.paths import leg_at
from game.physics.shapes import NEVER, Shape, covers, time_of_entry
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags

_NEAR_MISS = 0.01  # px; far more than rounding can add to a reach


def at_a_glance(
    paths: Paths, one: int, other: int, both: Shape, x: float, y: float
) -> tuple[bool, bool]:
    """Whether `meeting_time` is plainly 0, and whether it is plainly NEVER. Mostly it is either."""
    path, other_path = paths.by_row[one], paths.by_row[other]
    dx, dy = path.dx - other_path.dx, path.dy - other_path.dy
    are_straight: bool = (path.turns | other_path.turns) == 0
    reach = both[0], both[1], both[2] + (abs(dx) + abs(dy)) / 2 + _NEAR_MISS
    may_meet = covers(reach, x - dx / 2, y - dy / 2)
    return are_straight & covers(both, x - dx, y - dy), are_straight & (not may_meet)


def meeting_time(paths: Paths, one: int, other: int, both: Shape, x: float, y: float) -> float:
    """When two bodies first touch, given that one ends the tick at (x, y) from the other."""
    path, other_path = paths.by_row[one], paths.by_row[other]
    if path.turns == other_path.turns == 0:
        dx, dy = path.dx - other_path.dx, path.dy - other_path.dy
        return time_of_entry(both, x - dx, y - dy, dx, dy)
    time = 0.0
    while time < 1.0:
        mine, theirs = leg_at(paths, one, time), leg_at(paths, other, time)
        until = min(mine[4], theirs[4])
        span = until - time
        from_x, from_y = x + mine[0] - theirs[0], y + mine[1] - theirs[1]
        dx, dy = (mine[2] - theirs[2]) * span, (mine[3] - theirs[3]) * span
        share = time_of_entry(both, from_x, from_y, dx, dy)
        if share < NEVER:
            return time + share * span
        time = until
    return NEVER


@tick_kernel
def select_touches(touches: Touches, is_first: Flags, is_second: Flags, chosen: Touches) -> int:
    """Copy to `chosen` the touches between two sets of rows, turned to match, and count them."""
    count = 0
    for touch in touches:
        for one, other in ((touch.first, touch.second), (touch.second, touch.first)):
            if is_first[one] and is_second[other]:
                match = chosen[count]
                match.time, match.first, match.second = touch.time, one, other
                count += 1
    return count
