"""Picking some bodies' wall hits out of all those of a tick."""

from game.physics.arrays import Colliders, WallHits
from game.util.kernel import tick_kernel
from game.util.kernel_types import Flags, Ints

ANY_WAY = -1


@tick_kernel
def select_wall_hits(
    hits: WallHits, is_asked_for: Flags, colliders: Colliders, on_wall: int, chosen: Ints
) -> int:
    """List and count the hits of the rows that are asked for, and that meet walls in this way."""
    count = 0
    for index in range(len(hits)):
        row = hits[index].row
        if is_asked_for[row] and (on_wall == ANY_WAY or colliders[row].on_wall == on_wall):
            chosen[count], count = index, count + 1
    return count
