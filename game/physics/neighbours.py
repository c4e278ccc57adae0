"""Every pair of centres that are within a distance of each other."""

from game.physics import broad_phase
from game.physics.arrays import Positions, SpatialHash, unsigned
from game.physics.shapes import TOUCH_MARGIN
from game.physics.sweep import map_size
from game.physics.tilemap import Terrain
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Ints, Record

_ROW_BITS = 32  # a pair is one number, with its first row above its second


@unchecked_kernel
def find_pairs(
    firsts: Ints,
    seconds: Ints,
    positions: Positions,
    radius: float,
    terrain: Terrain,
    room: tuple[SpatialHash, Ints],
) -> int:
    """Fill the room for pairs, in the order of `seconds`, and count them. −1 if they do not fit."""
    (index, pairs), (width, height) = room, map_size(terrain)
    reach, count = radius + TOUCH_MARGIN, 0
    broad_phase.clear(index)
    for row in firsts:
        x, y = _on_map(terrain, positions[row])
        broad_phase.add(index, row, (x, y, x + reach, y + reach))  # which makes cells of that size
    broad_phase.sort(index)
    for second in seconds:
        x, y = _on_map(terrain, positions[second])
        for copy in range(9) if terrain.wrap else range(4, 5):  # the map amid its eight copies
            shift_x, shift_y = (copy % 3 - 1) * width, (copy // 3 - 1) * height
            is_near = (
                -reach <= x + shift_x <= width + reach and -reach <= y + shift_y <= height + reach
            )
            if terrain.wrap and not is_near:
                continue
            found = broad_phase.gather_corners(index, (x, y), (shift_x, shift_y), radius)
            if count + found > len(pairs):
                return -1
            for first in index.found[:found]:
                is_pair = first != second
                if terrain.wrap:
                    other_x, other_y = _on_map(terrain, positions[unsigned(first)])
                    dx, dy = other_x - x - shift_x, other_y - y - shift_y
                    is_pair &= _is_shortest(dx, shift_x, width) & _is_shortest(dy, shift_y, height)
                pairs[unsigned(count)] = first << _ROW_BITS | second
                count += int(is_pair)  # quicker than a branch that cannot be predicted
    return count


def _on_map(terrain: Terrain, position: Record) -> tuple[float, float]:
    x, y = position.x, position.y
    if terrain.wrap:
        width, height = map_size(terrain)
        if not (0.0 <= x < width and 0.0 <= y < height):
            return x % width, y % height
    return x, y


def _is_shortest(gap: float, shift: float, side: float) -> bool:
    """Of the ways round a map that wraps. If two are equal, it is the one that crosses no edge."""
    return (abs(gap) < side / 2) | ((abs(gap) == side / 2) & (shift == 0.0))


@unchecked_kernel
def sort_pairs(starts: Ints, room: tuple[Ints, Ints, Ints]) -> None:
    """By their first rows, and otherwise as they stand. `starts` is a 0 a row, and one more."""
    pairs, firsts, seconds = room
    for pair in pairs:
        starts[unsigned(pair >> _ROW_BITS) + 1] += 1
    for row in range(len(starts) - 1):
        starts[row + 1] += starts[row]
    for pair in pairs:
        first = unsigned(pair >> _ROW_BITS)
        place = unsigned(starts[first])
        firsts[place], seconds[place] = first, pair & ((1 << _ROW_BITS) - 1)
        starts[first] += 1
