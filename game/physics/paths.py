"""A body's path through one tick: straight legs, with a turn wherever it met a wall."""

from game.physics.arrays import Paths
from game.physics.broad_phase import Bounds
from game.physics.shapes import TOUCH_MARGIN, Shape
from game.physics.sweep import SKIN, Hit, map_size
from game.physics.tilemap import Terrain
from game.util.kernel_types import Record


def erase(path: Record) -> None:
    path.dx, path.dy, path.turns = 0.0, 0.0, 0


def extend(path: Record, dx: float, dy: float, hit: Hit) -> None:
    """Go on by (dx, dy), or as far as the hit."""
    share = min(hit[0], 1.0)
    path.dx += dx * share + hit[1] * SKIN
    path.dy += dy * share + hit[2] * SKIN


def add_turn(paths: Paths, path: Record, time: float) -> None:
    """End a leg where the path now ends. There is room for MAX_LEGS turns."""
    turn = paths.turns[path.first_turn + path.turns]
    turn.time, turn.dx, turn.dy = time, path.dx, path.dy
    path.turns += 1


def arrive(terrain: Terrain, position: Record, path: Record) -> None:
    """Put a body at its path's end."""
    x, y = position.x + path.dx, position.y + path.dy
    if terrain.wrap:
        width, height = map_size(terrain)
        x, y = x % width, y % height
    position.x, position.y, path.end_x, path.end_y = x, y, x, y


def bounds_of_path(paths: Paths, row: int, position: Record, shape: Shape) -> Bounds:
    path = paths.by_row[row]
    if path.end_x != position.x or path.end_y != position.y:
        erase(path)  # it was put here: a jump crosses nothing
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
    radius = shape[2] + TOUCH_MARGIN
    reach_x, reach_y = shape[0] + radius, shape[1] + radius
    return x - reach_x, y - reach_y, x + (right - left) + reach_x, y + (bottom - top) + reach_y


def leg_at(paths: Paths, row: int, time: float) -> tuple[float, float, float, float, float]:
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
