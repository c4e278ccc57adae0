"""Crates and barrels. A push is foreseen before anything moves, so it never kills a snake."""

from dataclasses import dataclass
from math import floor
from typing import Annotated, NamedTuple

import numpy as np

from game.components import Collider, Friction, Player, Position, Velocity
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Sound
from game.engine.mod import Mod
from game.engine.traits import Movable, Shoves
from game.engine.world import World
from game.systems.surroundings import (
    Surroundings,
    gap_between,
    ground_under,
    has_wall,
    meets_wall,
    rows_ahead,
    rows_near,
    side_met,
    surroundings_of,
    way_to,
)
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Ints, Record, Records
from game.util.limits import SPEED
from game.util.trig import hypot

SLIPPERY = 0.1  # the most friction on which a thing on the grid slides on; wax has as much
_SLIDE, _PASS, _ALL = 0, 4, 0  # a Collider's on_wall and blocks, as stored in their columns
_CLEARANCE = 0.02  # px; so that it does not touch, and hold open, a door on the next tile
_GRAZE = 0.25  # px of overlap that do not count
_THERE = 1e-6  # px
_SQUARE_ON = 0.8  # share of a pusher's speed; a diagonal has 0.71, and so brushes past
_FACE_ON = 0.9  # of the way into it; with less, a body has only clipped a corner
_PAUSE = 0.12  # s between two pushes of one tile, in which a key can be let go
_SCRAPE = 0.3  # s between the sounds of a free push
_LEAST_DRIFT = 20.0  # px/s of a fading push that still move a thing on the grid
_DUST, _MOST_DUST = 0.4, 24  # s, and how many at once


class Pushable(ColumnComponent):
    """A solid thing that a body moves by going into it. It never pushes another in turn."""

    grid: bool = setting(
        False,
        "It moves a whole tile at a time, and rests on a tile's centre. On ice or wax it slides on "
        "until something stops it.",
    )
    speed: float = setting(
        120.0,
        "A body that slides along walls is held to this. One that would bounce or die is not.",
        "px/s",
        low=1,
        high=SPEED,
    )
    is_placed: bool = bookkeeping(False)
    ready_at: float = bookkeeping(0.0)  # s; for the next push on the grid, or the next scrape
    # On the grid: its px/s, or 0 at rest; the centre that it makes for, and the px left to that.
    pace: float = bookkeeping(0.0)
    to_x: float = bookkeeping(0.0)
    to_y: float = bookkeeping(0.0)
    left: float = bookkeeping(0.0)
    way_x: float = bookkeeping(0.0)  # −1, 0 or 1
    way_y: float = bookkeeping(0.0)


@dataclass
class Pusher:
    """Whether a body moves what is Pushable. Without this, players do and nothing else does."""

    can_push: bool = setting(True, "With false, a Pushable is a wall to it.")


@dataclass(frozen=True)
class Pushed:
    """A body began to move something that is Pushable."""

    thing: int
    pusher: int


class _Yard(NamedTuple):
    around: Surroundings  # with all that may be in the way
    pushables: Annotated[Records, record_type_of(Pushable)]
    is_pushable: Flags
    velocities: Annotated[Records, record_type_of(Velocity)]
    frictions: Annotated[Records, record_type_of(Friction)]
    time: float
    dt: float


def push_things(world: World) -> None:
    is_pushable = world.mask_with(Pushable, Position, Collider, Velocity)
    is_body = world.mask_with(Position, Collider, Velocity)
    pushes = world.mask_with(Player)
    for entity, (pusher,) in world.query(Pusher):
        pushes[world.row_of[entity]] = pusher.can_push
    colliders = world.records(Collider)
    is_solid = (colliders["solid"] != 0) & (colliders["blocks"] == _ALL)
    is_in_the_way = is_body & (world.mask_with(Friction) | world.mask_with(Player))
    is_in_the_way |= is_pushable | (world.mask_with(Position, Collider) & is_solid)
    is_in_the_way &= is_pushable | (colliders["is_flat"] == 0)
    yard = _Yard(
        surroundings_of(world, is_in_the_way.nonzero()[0]),
        world.records(Pushable),
        is_pushable,
        world.records(Velocity),
        world.records(Friction),
        world.time,
        world.dt,
    )
    rows, pushers = is_pushable.nonzero()[0], (pushes & is_body).nonzero()[0]
    pushed_by = np.full(len(is_pushable), -1)
    _push_all(rows, pushers, pushed_by, yard)
    for row in (pushed_by >= 0).nonzero()[0].tolist():
        thing, pusher = world.entity_at[[row, pushed_by[row]]].tolist()
        at = world.get(thing, Position)
        world.emit(Pushed(thing, pusher))
        world.emit(Sound("push", at.x, at.y))


@kernel
def _push_all(rows: Ints, pushers: Ints, pushed_by: Ints, yard: _Yard) -> None:
    for row in rows:
        if not yard.pushables[row].is_placed:
            _place(yard, row)
        if yard.pushables[row].grid:
            _follow_ground(yard, row)
    for pusher in pushers:
        row, x, y = _thing_ahead(yard, pusher)
        if row >= 0 and _push(yard, pusher, row, x, y):
            pushed_by[row] = pusher
    for row in rows:
        if yard.pushables[row].grid:
            _glide(yard, row)
        else:
            _stop_for_bodies(yard, row)
        velocity = yard.velocities[row]
        if yard.frictions[row].is_lifted and _would_pin(yard, row):  # the raft slides on under it
            velocity.carry_x, velocity.carry_y = 0.0, 0.0


def _place(yard: _Yard, row: int) -> None:
    collider, size = yard.around.colliders[row], yard.around.terrain.tile_size
    collider.solid, yard.pushables[row].is_placed = True, True
    if collider.width == size and collider.height == size:
        collider.width, collider.height = size - _CLEARANCE, size - _CLEARANCE


def _thing_ahead(yard: _Yard, pusher: int) -> tuple[int, float, float]:
    """The one that it will meet most squarely in this tick, or −1; and the way into it."""
    around = yard.around
    speed_x, speed_y = _own_speed(yard.velocities[pusher])
    dx, dy = speed_x * yard.dt, speed_y * yard.dt
    best, most = (-1, 0.0, 0.0), 0.0
    for index in range(rows_ahead(around, pusher, dx, dy)):
        row = around.found[index]
        if yard.is_pushable[row] and row != pusher:
            x, y = side_met(around, pusher, row, dx, dy)
            if x * dx + y * dy > most:
                best, most = (row, x, y), x * dx + y * dy
    return best


def _push(yard: _Yard, pusher: int, row: int, x: float, y: float) -> bool:
    """Along the unit vector (x, y). True if that is a new push."""
    thing, velocity = yard.pushables[row], yard.velocities[row]
    speed_x, speed_y = _own_speed(yard.velocities[pusher])
    approach = speed_x * x + speed_y * y
    can_wait = yard.around.colliders[pusher].on_wall == _SLIDE
    is_ready = yard.time >= thing.ready_at
    if not thing.grid:
        lack = (
            (min(approach, thing.speed) if can_wait else approach) - velocity.x * x - velocity.y * y
        )
        velocity.x, velocity.y = velocity.x + max(lack, 0.0) * x, velocity.y + max(lack, 0.0) * y
        is_new = is_ready and lack > 0.0
        thing.ready_at = yard.time + _SCRAPE if is_new else thing.ready_at
        return bool(is_new)
    is_at_corner = max(abs(x), abs(y)) < _FACE_ON
    x, y = _along_axis(x, y)
    pace = thing.speed if can_wait else max(thing.speed, hypot(speed_x, speed_y))
    if thing.pace:
        thing.pace = max(thing.pace, pace) if (x, y) == (thing.way_x, thing.way_y) else thing.pace
        return False
    is_square_on = speed_x * x + speed_y * y >= _SQUARE_ON * hypot(speed_x, speed_y)
    return (not can_wait or (is_ready and is_square_on and not is_at_corner)) and _set_off(
        yard, row, x, y, pace
    )


def _follow_ground(yard: _Yard, row: int) -> None:
    """End a move that is done or barred. Then ice, a belt or a booster may begin the next."""
    around, thing, velocity = yard.around, yard.pushables[row], yard.velocities[row]
    at, slides = around.positions[row], 0.0
    if thing.pace:
        dx, dy = way_to(around, row, thing.to_x, thing.to_y)
        left, size = hypot(dx, dy), around.terrain.tile_size
        if _THERE < left <= thing.left + size / 2:
            if left >= thing.left or _is_crushing(yard, row, 0.0, 0.0, dx, dy):
                thing.to_x, thing.to_y = (
                    thing.to_x - thing.way_x * size,
                    thing.to_y - thing.way_y * size,
                )
                thing.way_x, thing.way_y = -thing.way_x, -thing.way_y
            return
        if left <= _THERE:  # or else it was teleported
            at.x, at.y = _centre(yard, at.x), _centre(yard, at.y)
        slides, thing.pace, thing.ready_at = thing.pace, 0.0, yard.time + _PAUSE
    is_lifted = yard.frictions[row].is_lifted
    if is_lifted and (velocity.carry_x or velocity.carry_y):
        return
    drift_x, drift_y = velocity.carry_x + velocity.push_x, velocity.carry_y + velocity.push_y
    if velocity.carry_x or velocity.carry_y or hypot(drift_x, drift_y) >= _LEAST_DRIFT:
        x, y = _along_axis(drift_x, drift_y)
        _set_off(yard, row, x, y, hypot(drift_x, drift_y))
    elif slides and not is_lifted and 0.0 < ground_under(around, at.x, at.y).friction <= SLIPPERY:
        _set_off(yard, row, thing.way_x, thing.way_y, slides)
    velocity.carry_x, velocity.carry_y = 0.0, 0.0
    if not thing.pace and (at.x, at.y) != (_centre(yard, at.x), _centre(yard, at.y)):
        _set_off(yard, row, 0.0, 0.0, thing.speed)


def _set_off(yard: _Yard, row: int, way_x: float, way_y: float, pace: float) -> bool:
    """For the next tile that way, unless anything is on it or on its way there."""
    around, thing, size = yard.around, yard.pushables[row], yard.around.terrain.tile_size
    at = around.positions[row]
    x, y = _centre(yard, at.x + way_x * size), _centre(yard, at.y + way_y * size)
    if has_wall(around, x, y):
        return False
    for index in range(rows_near(around, x, y, 1.5 * size, 1.5 * size)):
        other = around.found[index]
        dx, dy = way_to(around, other, x, y)
        if other != row and gap_between(around, row, other, dx, dy) < -_GRAZE:
            return False
        if other != row and yard.is_pushable[other] and yard.pushables[other].pace:
            to_x, to_y = way_to(
                around, other, yard.pushables[other].to_x, yard.pushables[other].to_y
            )
            if gap_between(around, row, other, dx - to_x, dy - to_y) < -_GRAZE:
                return False
    thing.to_x, thing.to_y, thing.way_x, thing.way_y, thing.pace = x, y, way_x, way_y, pace
    return True


def _glide(yard: _Yard, row: int) -> None:
    """A tile takes a whole number of ticks, so that a run of them is smooth."""
    thing, velocity = yard.pushables[row], yard.velocities[row]
    velocity.x, velocity.y, velocity.push_x, velocity.push_y = 0.0, 0.0, 0.0, 0.0
    if thing.pace:
        dx, dy = way_to(yard.around, row, thing.to_x, thing.to_y)
        thing.left = hypot(dx, dy)
        seconds = max(floor(thing.left / (thing.pace * yard.dt) + _THERE), 1) * yard.dt
        velocity.x, velocity.y, velocity.next_pace = dx / seconds, dy / seconds, 1.0
        velocity.carry_x, velocity.carry_y = 0.0, 0.0


def _stop_for_bodies(yard: _Yard, row: int) -> None:
    """It would press them into a wall."""
    velocity, is_lifted = yard.velocities[row], yard.frictions[row].is_lifted
    belt_x, belt_y = (0.0, 0.0) if is_lifted else (velocity.carry_x, velocity.carry_y)
    dx = (velocity.x + velocity.push_x + belt_x) * yard.dt
    dy = (velocity.y + velocity.push_y + belt_y) * yard.dt
    if (dx or dy) and _is_crushing(yard, row, dx, dy, dx, dy):
        velocity.x, velocity.y, velocity.push_x, velocity.push_y = 0.0, 0.0, 0.0, 0.0
        velocity.carry_x, velocity.carry_y = velocity.carry_x - belt_x, velocity.carry_y - belt_y


def _is_crushing(yard: _Yard, row: int, dx: float, dy: float, way_x: float, way_y: float) -> bool:
    """Whether, (dx, dy) further on, it overlaps a body that lies the way that it is going."""
    around, at, shape = yard.around, yard.around.positions[row], yard.around.colliders[row]
    reach, x, y = max(shape.radius, shape.width / 2, shape.height / 2), at.x + dx, at.y + dy
    for index in range(rows_near(around, x, y, reach, reach)):
        other = around.found[index]
        if not around.colliders[other].solid:
            from_x, from_y = way_to(around, other, x, y)
            is_ahead = from_x * way_x + from_y * way_y < 0.0
            if is_ahead and gap_between(around, row, other, from_x, from_y) < -_GRAZE:
                return True
    return False


def _would_pin(yard: _Yard, row: int) -> bool:
    """Whether a raft is about to carry it into a body that has no room to give way."""
    around, velocity = yard.around, yard.velocities[row]
    own_x, own_y = _own_speed(velocity)
    dx, dy = (own_x + velocity.carry_x) * yard.dt, (own_y + velocity.carry_y) * yard.dt
    for index in range(rows_ahead(around, row, dx, dy)):
        body = around.found[index]
        if not around.colliders[body].solid and around.colliders[body].on_wall != _PASS:
            x, y = side_met(around, row, body, dx, dy)
            depth = x * dx + y * dy
            if depth > 0.0:
                if _is_barred(yard, body, x * depth, y * depth):
                    return True
                rows_ahead(around, row, dx, dy)  # again, as that has listed others
    return False


def _is_barred(yard: _Yard, body: int, dx: float, dy: float) -> bool:
    """By a wall, or by a solid thing that is not riding along."""
    around = yard.around
    for index in range(rows_ahead(around, body, dx, dy)):
        other = around.found[index]
        is_riding = yard.is_pushable[other] and yard.frictions[other].is_lifted
        if around.colliders[other].solid and not is_riding:
            x, y = side_met(around, body, other, dx, dy)
            if x * dx + y * dy > _THERE:
                return True
    return meets_wall(around, body, dx, dy)


def _own_speed(velocity: Record) -> tuple[float, float]:
    """Without what a belt or a raft adds."""
    pace = velocity.next_pace
    return velocity.x * pace + velocity.push_x, velocity.y * pace + velocity.push_y


def _centre(yard: _Yard, place: float) -> float:
    size = yard.around.terrain.tile_size
    return (floor(place / size) + 0.5) * size


def _along_axis(x: float, y: float) -> tuple[float, float]:
    if abs(x) >= abs(y):
        return (1.0 if x > 0.0 else -1.0), 0.0
    return 0.0, (1.0 if y > 0.0 else -1.0)


def draw_dust(world: World, draw: Draw) -> None:
    for age, push in [] if draw.is_calm else draw.recent(Pushed, _DUST, _MOST_DUST):
        if world.has(push.thing, Position):
            (x, y), share = draw.place(push.thing), age / _DUST
            out = draw.size(push.thing) * (0.45 + 0.2 * share)
            xs, ys = x + out * np.array([-1, 1, -1, 1]), y + out * np.array([-1, -1, 1, 1])
            draw.circle(xs, ys, 2 + 4 * share, colour=0xE8DCC8, opacity=0.5 * (1 - share))


def setup(mod: Mod) -> None:
    mod.add_component(Pushable, brings=[Velocity, Friction])
    mod.add_component(Pusher)
    mod.add_trait(Pushable, Movable, by_tiles=lambda thing: thing.grid, slides_on=SLIPPERY)
    mod.add_trait(Pusher, Shoves, is_able=lambda pusher: pusher.can_push)
    mod.changes_only()
    mod.add_system(push_things, Phase.MOTION, before="move_bodies", needs=Pushable)
    mod.add_drawing(draw_dust, layer=2, needs=Pushable)
