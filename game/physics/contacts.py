"""Finding the pairs of colliders that touched at any moment of a tick."""

from typing import NamedTuple

from game.physics import grid
from game.physics.arrays import (
    Colliders,
    Flags,
    Grid,
    Ints,
    Paths,
    Positions,
    Record,
    Segments,
    Touches,
    unsigned,
)
from game.physics.compiler import helper, kernel
from game.physics.shapes import NEVER, TOUCH_MARGIN, Shape, added, shape_of, time_of_entry
from game.physics.tilemap import Terrain
from game.physics.walls import map_size, swept_bounds


class _Things(NamedTuple):
    entity_at: Ints
    positions: Positions
    colliders: Colliders
    segments: Segments
    is_segment: Flags
    paths: Paths
    tick: int


@helper
def _bounds_of_path(paths: Paths, row: int, position: Record, shape: Shape) -> grid.Bounds:
    path = paths.by_row[row]
    if path.end_x != position.x or path.end_y != position.y:
        path.dx, path.dy, path.turns = 0.0, 0.0, 0  # it was put here: a jump crosses nothing
    left, top, right, bottom = (
        min(path.dx, 0.0),
        min(path.dy, 0.0),
        max(path.dx, 0.0),
        max(path.dy, 0.0),
    )
    for index in range(path.turns):
        turn = paths.turns[path.first_turn + index]
        left, top = min(left, turn.dx), min(top, turn.dy)
        right, bottom = max(right, turn.dx), max(bottom, turn.dy)
    x, y = position.x - path.dx + left, position.y - path.dy + top
    padded = (shape[0], shape[1], shape[2] + TOUCH_MARGIN)
    return swept_bounds(padded, (x, y, right - left, bottom - top))


@helper
def _leg_at(paths: Paths, row: int, time: float) -> tuple[float, float, float, float, float]:
    """Where a body is at `time`, from its path's end; its px a tick; and when it next turns."""
    path = paths.by_row[row]
    since, from_x, from_y = 0.0, 0.0, 0.0
    until, to_x, to_y = 1.0, path.dx, path.dy
    for index in range(path.turns):
        turn = paths.turns[path.first_turn + index]
        if turn.time > time:
            until, to_x, to_y = turn.time, turn.dx, turn.dy
            break
        since, from_x, from_y = turn.time, turn.dx, turn.dy
    rate_x, rate_y = (to_x - from_x) / (until - since), (to_y - from_y) / (until - since)
    x, y = from_x + rate_x * (time - since), from_y + rate_y * (time - since)
    return x - path.dx, y - path.dy, rate_x, rate_y, until


@helper
def _meeting_time(paths: Paths, one: int, other: int, both: Shape, x: float, y: float) -> float:
    """When two bodies first touch, given that one ends the tick at (x, y) from the other."""
    path, other_path = paths.by_row[one], paths.by_row[other]
    if path.turns == other_path.turns == 0:
        dx, dy = path.dx - other_path.dx, path.dy - other_path.dy
        return time_of_entry(both, x - dx, y - dy, dx, dy)
    time = 0.0
    while time < 1.0:
        mine, theirs = _leg_at(paths, one, time), _leg_at(paths, other, time)
        until = min(mine[4], theirs[4])
        span = until - time
        from_x, from_y = x + mine[0] - theirs[0], y + mine[1] - theirs[1]
        dx, dy = (mine[2] - theirs[2]) * span, (mine[3] - theirs[3]) * span
        share = time_of_entry(both, from_x, from_y, dx, dy)
        if share < NEVER:
            return time + share * span
        time = until
    return NEVER


@helper
def _is_neck(segment: Record, entity: int, time: float, tick: int) -> bool:
    """A head meets its own trail only by running into a segment that it had left behind."""
    return bool(
        segment.owner == entity and (time == 0.0 or segment.laid == tick or segment.is_neck)
    )


@helper
def _time_of_touch(things: _Things, one: int, other: int, shift_x: float, shift_y: float) -> float:
    """When two rows touch, with the first shifted across the edge of a map that wraps."""
    entity_at, positions, colliders, segments, is_segment, paths, tick = things
    are_segments = is_segment[one] and is_segment[other]
    if other == one or (are_segments and segments[one].owner == segments[other].owner):
        return NEVER
    both = added(shape_of(colliders[one]), shape_of(colliders[other]), TOUCH_MARGIN)
    x = positions[one].x + shift_x - positions[other].x
    y = positions[one].y + shift_y - positions[other].y
    time = _meeting_time(paths, one, other, both, x, y)
    if is_segment[one] and _is_neck(segments[one], entity_at[other], time, tick):
        return NEVER
    if is_segment[other] and _is_neck(segments[other], entity_at[one], time, tick):
        return NEVER
    return time


@helper
def _add_touches(
    things: _Things,
    terrain: Terrain,
    index: Grid,
    classes: tuple[int, int],
    touches: Touches,
    count: int,
) -> int:
    """Add those between two size classes, or within one, and return the new count."""
    asker, asked = grid.cheaper_way_round(index.classes[classes[0]], index.classes[classes[1]])
    width, height = map_size(terrain)
    # The map is copy 4 of nine. Within a class, copies 0 to 3 are found from the other side.
    for copy in range(4 if classes[0] == classes[1] else 0, 9) if terrain.wrap else range(4, 5):
        shift_x, shift_y, place = (copy % 3 - 1) * width, (copy // 3 - 1) * height, asker.first
        while place < asker.first + asker.members:
            place, pairs = grid.pair_up(index, asker, asked, place, shift_x, shift_y)
            for pair in range(pairs):
                one, other = grid.pair_at(index, pair)
                time = _time_of_touch(things, one, other, shift_x, shift_y)
                if time < NEVER:
                    if count == len(touches):
                        return count + 1
                    touch, count = touches[count], count + 1
                    touch.time, touch.first, touch.second = time, min(one, other), max(one, other)
    return count


@kernel
def find_touches(
    rows: Ints,
    entity_at: Ints,
    positions: Positions,
    colliders: Colliders,
    segments: Segments,
    is_segment: Flags,
    paths: Paths,
    terrain: Terrain,
    tick: int,
    index: Grid,
    touches: Touches,
) -> int:
    """Fill `touches` and count them. If they do not fit, the count is one more than does."""
    grid.clear(index)
    for each in rows:
        row = unsigned(each)
        grid.add(index, row, _bounds_of_path(paths, row, positions[row], shape_of(colliders[row])))
    grid.build(index)

    things = _Things(entity_at, positions, colliders, segments, is_segment, paths, tick)
    count, smaller = 0, index.classes[0].next
    while smaller:
        larger = smaller
        while larger and count <= len(touches):
            count = _add_touches(things, terrain, index, (smaller, larger), touches, count)
            larger = index.classes[larger].next
        smaller = index.classes[smaller].next
    return count


@kernel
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
