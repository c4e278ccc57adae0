"""Ending a body's move part of the way through the tick."""

from itertools import pairwise

from game.components import Position, Velocity
from game.engine.world import World
from game.physics.arrays import Touches, WallHits


def stop_short(world: World, body: int, time: float) -> None:
    """Put a body back where it was at a Contact's `time`, and forget all that it met later."""
    row, paths, position = world.row_of[body], world.scratch.paths, world.get(body, Position)
    touches = world.touches
    is_its_own = (touches["first"] == row) | (touches["second"] == row)
    world.touches = Touches(touches[~(is_its_own & (touches["time"] > time))])
    dx, dy, end_x, end_y, first_turn, turns = paths.by_row.item(row)
    if (end_x, end_y) != (position.x, position.y):
        return
    points = [(0.0, 0.0, 0.0), *paths.turns[first_turn : first_turn + turns].tolist(), (1, dx, dy)]
    for leg, ((since, x, y), (until, to_x, to_y)) in enumerate(pairwise(points)):
        if since < until and time <= until:
            rate_x, rate_y = (to_x - x) / (until - since), (to_y - y) / (until - since)
            x, y = x + rate_x * (time - since), y + rate_y * (time - since)
            position.x += x - dx
            position.y += y - dy
            paths.by_row[row] = x, y, position.x, position.y, first_turn, leg
            if leg < turns:
                _undo_walls(world, body, rate_x / world.dt, rate_y / world.dt, hit_one=leg > 0)
            return


def _undo_walls(world: World, body: int, speed_x: float, speed_y: float, hit_one: bool) -> None:
    velocity, hits = world.get(body, Velocity), world.wall_hit_rows
    velocity.x = speed_x - velocity.push_x - velocity.carry_x
    velocity.y = speed_y - velocity.push_y - velocity.carry_y
    if not hit_one:
        world.wall_hit_rows = WallHits(hits[hits["row"] != world.row_of[body]])
