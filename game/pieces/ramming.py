"""A fast body smashes brittle things, and runs enemies down."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from game.components import Collider, Health, Player, Position, Team, Velocity
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import FloatingText
from game.engine.mod import Mod
from game.engine.traits import Blocks, Harms, Opens
from game.engine.world import World
from game.pieces.damage import Armour
from game.pieces.health import hurt, kill
from game.pieces.shedding import Husk
from game.systems.grouping import in_order
from game.systems.looks import paint_of, sound_at
from game.systems.room import reach_of
from game.systems.seats import body_of
from game.systems.surroundings import Surroundings, rows_near, standing_still, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records
from game.util.limits import SPEED
from game.util.trig import heading_of, hypot

_BUMPER = 5.0  # px ahead, so that it strikes what comes at it before that can strike it
_CRACKS = 1.0  # px beyond a brittle thing
_AUDIBLE_BUMP = 60.0  # px/s
_WARMS_FROM = 0.6  # of its speed
_MANY = 64  # fast rams; from so many, it pays to pass over those with nothing near
_HOT = 0xFFC24B


class Ram(ColumnComponent):
    """While it is fast, it smashes what is Brittle and harms what it meets, and goes on.

    It is thrown back by whatever outlives the blow.
    """

    speed: float = setting(250.0, "The least at which it rams.", "px/s", low=1, high=SPEED)
    points: int = setting(4, "Health that it takes from another team.", low=0)


@dataclass
class Brittle:
    """A Ram destroys it, and those that touch it. Without Health, nothing else does."""


def _motion(velocity: Velocity) -> tuple[float, float]:
    return (
        velocity.x * velocity.pace + velocity.push_x,
        velocity.y * velocity.pace + velocity.push_y,
    )


def ram(world: World) -> None:
    """Runs before bodies move, so that what is smashed never stops one."""
    rows = world.rows_with(Ram, Velocity, Position, Collider)
    fast = np.empty_like(rows)
    if not (count := _find_fast(rows, world.records(Ram), world.records(Velocity), fast)):
        return
    if count > _MANY:
        may_be_struck = world.mask_with(Brittle) | world.mask_with(Health)
        targets = (may_be_struck & world.mask_with(Position, Collider)).nonzero()[0]
        around = surroundings_of(world, targets)
        count = _keep_near_targets(fast[:count], around, world.records(Velocity), world.dt)
    with standing_still(world):
        for body in world.entity_at[in_order(world, Ram, fast[:count])].tolist():
            _plough(world, body)


@kernel
def _find_fast(
    rows: Ints,
    rams: Annotated[Records, record_type_of(Ram)],
    velocities: Annotated[Records, record_type_of(Velocity)],
    fast: Ints,
) -> int:
    count = 0
    for row in rows:
        x, y = _motion(velocities[row])
        if hypot(x, y) >= rams[row].speed:
            fast[count], count = row, count + 1
    return count


@kernel
def _keep_near_targets(
    rows: Ints,
    around: Surroundings,
    velocities: Annotated[Records, record_type_of(Velocity)],
    dt: float,
) -> int:
    """Move to the front those that may meet something in this tick, and count them."""
    count = 0
    for row in rows:
        at, (x, y) = around.positions[row], _motion(velocities[row])
        reach = hypot(x, y) * dt + _BUMPER + reach_of(around.colliders[row])
        near = rows_near(around, at.x, at.y, reach, reach)
        if near > 1 or (near == 1 and around.found[0] != row):
            rows[count], count = row, count + 1
    return count


def _plough(world: World, body: int) -> None:
    velocity, at = world.get(body, Velocity), world.get(body, Position)
    x, y = _motion(velocity)
    ahead = world.dt + _BUMPER / (hypot(x, y) or 1.0)
    # A hair narrower than the body, which may be sliding along a wall.
    radius = reach_of(world.get(body, Collider)) - 0.1
    for other in world.ray(at.x, at.y, at.x + x * ahead, at.y + y * ahead, radius).entities:
        there = world.get(other, Position)
        is_ahead = (there.x - at.x) * x + (there.y - at.y) * y > 0
        if is_ahead and world.is_alive(other) and not _strike(world, body, other):
            velocity.x = velocity.y = 0.0
            velocity.push_x, velocity.push_y = -x * 0.6, -y * 0.6
            sound_at(world, body, "bump")
            return


def _strike(world: World, body: int, other: int) -> bool:
    """Whether the body goes on."""
    points, driver = world.get(body, Ram).points, _driver_of(world, body)
    if world.has(other, Brittle):
        at, reach = world.get(other, Position), reach_of(world.get(other, Collider))
        # With its neighbours, or the hole would be too narrow for a wider form.
        for each in world.near(at.x, at.y, reach + _CRACKS, Brittle):
            kill(world, each, "a ram", driver, at=0.0)
            _clear_away(world, each)
    elif _is_foe(world, body, other):
        armour = world.find(other, Armour)
        if not (armour and (armour.shots_only or points < armour.least)):
            hurt(world, other, points, "a ram", driver, at=0.0)
        if world.is_alive(other):
            return False
        _clear_away(world, other)
    return True


def _clear_away(world: World, thing: int) -> None:
    """As from the start of the tick, so that it neither stops nor harms anything in it."""
    if collider := world.find(thing, Collider):
        collider.solid = False
    world.destroy(thing)


def _driver_of(world: World, body: int) -> int:
    husk = world.find(body, Husk)
    return (body_of(world, husk.player) if husk else None) or body


def _is_foe(world: World, body: int, other: int) -> bool:
    """Players bump into each other too easily, so they are foes only as members of two teams."""
    team, theirs, driver = world.find(body, Team), world.find(other, Team), _driver_of(world, body)
    if world.has(driver, Player) and world.has(_driver_of(world, other), Player):
        is_mate = not (world.has(driver, Team) and theirs) or team == theirs
    else:
        is_mate = team is not None and team == theirs
    return world.has(other, Health) and not is_mate


def tell_of_slow_rams(world: World) -> None:
    for hit in world.wall_hits(Ram):
        if hit.speed > _AUDIBLE_BUMP and world.has(hit.entity, Player):
            sound_at(world, hit.entity, "bump")
            if hit.body and world.has(hit.body, Brittle):
                at = world.get(hit.entity, Position)
                world.emit(FloatingText(at.x, at.y - 12, "Too slow", _HOT))


def draw_bow_waves(world: World, draw: Draw) -> None:
    """An arc gathers ahead of a body as it speeds up, and flares once it would ram."""
    for body in draw.visible(Ram):
        x, y = _motion(world.find(body, Velocity) or Velocity())
        share = hypot(x, y) / world.get(body, Ram).speed
        if share <= _WARMS_FROM or not (world.has(body, Player) or share >= 1):
            continue
        way, place, radius = heading_of(x, y), draw.place(body), draw.size(body) * 0.68
        if share < 1:
            half = 50 * (share - _WARMS_FROM) / (1 - _WARMS_FROM)
            colour = paint_of(world, body)
            draw.arc(*place, radius, way - half, way + half, outline=2, colour=colour, opacity=0.7)
        else:
            draw.glow(*place, radius * 1.7, colour=_HOT, opacity=0.55)
            draw.arc(*place, radius + 3, way - 70, way + 70, outline=5, colour=_HOT, opacity=0.85)
            draw.arc(*place, radius + 2, way - 48, way + 48, outline=2.5)


def setup(mod: Mod) -> None:
    mod.add_component(Ram)
    mod.add_component(Brittle)
    mod.add_trait(Brittle, Blocks, lacks="no body here has a Ram")
    mod.add_trait(Ram, Opens, what=Brittle, by="carrier", speed=lambda it: it.speed)
    mod.add_trait(Ram, Harms, points=lambda it: it.points)
    mod.changes_only()
    mod.add_system(ram, Phase.MOTION, before="move_bodies", needs=Ram)
    mod.add_system(tell_of_slow_rams, Phase.RULES, needs=Ram)
    mod.add_drawing(draw_bow_waves, layer=6, needs=Ram)
