"""A body part of the way through the tick: where it was, and ending its move there."""

from typing import NamedTuple

import numpy as np

from game.components import Collider, Position, Velocity
from game.engine.world import World
from game.physics.arrays import Paths, Positions, Touches, Velocities, WallHits
from game.systems.room import Point, overlap
from game.util.kernel import kernel, tick_kernel
from game.util.kernel_types import Flags, Floats, Ints, Record


class _Moment(NamedTuple):
    leg: int  # how many turns its path had made; −1 if it did not come to its place by moving
    place: Point
    moved: Point  # px since the tick began
    rate: Point  # px a tick


def stop_short(world: World, body: int, time: float) -> None:
    """Put a body back where it was at a Contact's `time`, and forget all that it met later."""
    stop_all_short(world, world.rows_of([body]), np.array([time], np.float64))


def stop_all_short(world: World, rows: Ints, times: Floats) -> None:
    """`stop_short` for each of these rows at its time, with one look through the contacts."""
    touches, hits, until = world.touches, world.wall_hit_rows, np.full(len(world.entity_at), np.inf)
    until[rows] = times
    is_late = touches["time"] > np.minimum(until[touches["first"]], until[touches["second"]])
    world.touches, is_spared = Touches(touches.compress(~is_late)), np.zeros(len(until), np.bool_)
    bodies = world.records(Position), world.records(Velocity), world.scratch.paths
    _turn_back(np.ascontiguousarray(rows, np.int64), until, bodies, world.dt, is_spared)
    if is_spared.any():
        world.wall_hit_rows = WallHits(hits[~is_spared[hits["row"]]])
    world.note_moves(rows)


@kernel
def _turn_back(
    rows: Ints,
    times: Floats,
    bodies: tuple[Positions, Velocities, Paths],
    dt: float,
    is_spared: Flags,
) -> None:
    """A body is spared if it has now met no wall."""
    positions, velocities, paths = bodies
    for row in rows:
        moment, path = _moment_of(positions, paths, row, times[row]), paths.by_row[row]
        if moment.leg >= 0:
            if moment.leg < path.turns:
                _resume(velocities[row], moment.rate[0] / dt, moment.rate[1] / dt)
                is_spared[row] = moment.leg == 0
            (path.dx, path.dy), path.turns = moment.moved, moment.leg
            positions[row].x, positions[row].y = path.end_x, path.end_y = moment.place


def place_at(world: World, body: int, time: float) -> Point:
    """Where a body was at a Contact's `time`."""
    if not world.has(body, Position):
        raise KeyError(f"entity {body} has no Position")
    positions, paths = world.table(Position).records, world.scratch.paths
    return _place_at(positions, paths, world.row_of[body], float(time))


@tick_kernel
def _place_at(positions: Positions, paths: Paths, row: int, time: float) -> Point:
    return _moment_of(positions, paths, row, time).place


def are_touching(world: World, one: int, other: int, time: float) -> bool:
    """Whether two touch at a Contact's `time`. A Contact only tells when two began to."""
    first, second = world.find(one, Collider), world.find(other, Collider)
    if first is None or second is None:
        return False
    here, there = place_at(world, one, time), place_at(world, other, time)
    return overlap(world, (first, here), (second, there))


def _moment_of(positions: Positions, paths: Paths, row: int, time: float) -> _Moment:
    path, end_x, end_y = paths.by_row[row], positions[row].x, positions[row].y
    since, x, y = 0.0, 0.0, 0.0
    for leg in range(path.turns + 1 if path.end_x == end_x and path.end_y == end_y else 0):
        until, to_x, to_y = 1.0, path.dx, path.dy
        if leg < path.turns:
            turn = paths.turns[path.first_turn + leg]
            until, to_x, to_y = turn.time, turn.dx, turn.dy
        if since < until and time <= until:
            rate_x, rate_y = (to_x - x) / (until - since), (to_y - y) / (until - since)
            x, y = x + rate_x * (time - since), y + rate_y * (time - since)
            place = end_x + (x - path.dx), end_y + (y - path.dy)
            return _Moment(leg, place, (x, y), (rate_x, rate_y))
        since, x, y = until, to_x, to_y
    return _Moment(-1, (end_x, end_y), (0.0, 0.0), (0.0, 0.0))


def _resume(velocity: Record, speed_x: float, speed_y: float) -> None:
    """As it went before a wall turned it."""
    if velocity.pace:
        velocity.x = (speed_x - velocity.push_x - velocity.carry_x) / velocity.pace
        velocity.y = (speed_y - velocity.push_y - velocity.carry_y) / velocity.pace
