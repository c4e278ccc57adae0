"""A body part of the way through the tick: where it was, and ending its move there."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.components import Collider, Position, Velocity
from game.engine.world import World
from game.physics.arrays import Touches, WallHits
from game.systems.room import Point, overlap


class _Moment(NamedTuple):
    place: Point
    moved: Point  # px since the tick began
    rate: Point  # px a tick
    leg: int  # how many turns its path had made


def stop_short(world: World, body: int, time: float) -> None:
    """Put a body back where it was at a Contact's `time`, and forget all that it met later."""
    stop_all_short(world, {body: time})


def stop_all_short(world: World, times: Mapping[int, float]) -> None:
    """`stop_short` for each of these bodies at its time, with one look through the contacts."""
    paths, touches, hits = world.scratch.paths, world.touches, world.wall_hit_rows
    until = np.full(len(world.entity_at), np.inf)
    until[world.rows_of(times)] = list(times.values())
    is_late = touches["time"] > np.minimum(until[touches["first"]], until[touches["second"]])
    world.touches, spared = Touches(touches[~is_late]), []
    for body, time in times.items():
        if moment := _moment_of(world, body, time):
            row, position = world.row_of[body], world.get(body, Position)
            *_, first_turn, turns = paths.by_row.item(row)
            position.x, position.y = moment.place
            paths.by_row[row] = *moment.moved, *moment.place, first_turn, moment.leg
            if moment.leg < turns:
                _resume(world.get(body, Velocity), *(rate / world.dt for rate in moment.rate))
                spared += [row] if moment.leg == 0 else []
    if spared:
        world.wall_hit_rows = WallHits(hits[~np.isin(hits["row"], spared)])


def place_at(world: World, body: int, time: float) -> Point:
    """Where a body was at a Contact's `time`."""
    moment, position = _moment_of(world, body, time), world.get(body, Position)
    return moment.place if moment else (position.x, position.y)


def are_touching(world: World, one: int, other: int, time: float) -> bool:
    """Whether two touch at a Contact's `time`. A Contact only tells when two began to."""
    first, second = world.find(one, Collider), world.find(other, Collider)
    if first is None or second is None:
        return False
    here, there = place_at(world, one, time), place_at(world, other, time)
    return overlap(world, (first, here), (second, there))


def _moment_of(world: World, body: int, time: float) -> _Moment | None:
    """None for a body that did not come to its place by moving."""
    paths, position = world.scratch.paths, world.get(body, Position)
    dx, dy, end_x, end_y, first_turn, turns = paths.by_row.item(world.row_of[body])
    if (end_x, end_y) != (position.x, position.y):
        return None
    points = [(0.0, 0.0, 0.0), *paths.turns[first_turn : first_turn + turns].tolist(), (1, dx, dy)]
    for leg, ((since, x, y), (until, to_x, to_y)) in enumerate(pairwise(points)):
        if since < until and time <= until:
            rate_x, rate_y = (to_x - x) / (until - since), (to_y - y) / (until - since)
            x, y = x + rate_x * (time - since), y + rate_y * (time - since)
            return _Moment((end_x + (x - dx), end_y + (y - dy)), (x, y), (rate_x, rate_y), leg)
    return None


def _resume(velocity: Velocity, speed_x: float, speed_y: float) -> None:
    """As it went before a wall turned it."""
    if velocity.pace:
        velocity.x = (speed_x - velocity.push_x - velocity.carry_x) / velocity.pace
        velocity.y = (speed_y - velocity.push_y - velocity.carry_y) / velocity.pace
