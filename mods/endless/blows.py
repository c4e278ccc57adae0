"""Harm to foes, by the thousand: blasts over an area, and blades that cut what they touch."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from game.api import (
    READ_ONLY,
    Collider,
    ColumnComponent,
    Dimensions,
    Explodes,
    Flags,
    Floats,
    Health,
    Ints,
    Mod,
    Phase,
    Point,
    Position,
    Records,
    Touches,
    Velocity,
    World,
    hypot,
    kernel,
    kill,
    record_type_of,
    setting,
)

from .foes import Foe
from .run import Endless
from .upgrades import might, reach

_BURST_POINTS = 5


class Blade(ColumnComponent):
    """It spends its charge on the foes that it touches, so it can cut a few but not a flood."""

    charge: float = setting(1.0, "Health that it can take now.", low=0)
    most: float = setting(1.0, "The charge that it refills to.", low=0)
    refill: float = setting(0.0, "With 0, it goes once it is spent.", "1/s", low=0)
    burst: float = setting(0.0, "It then leaves a blast of this radius.", "px", low=0)


@dataclass(frozen=True)
class Blast:
    """For the view."""

    x: float
    y: float
    radius: float
    colour: int


class Near(NamedTuple):
    """Some foes, and the px to each from a place."""

    rows: Ints
    dx: Floats
    dy: Floats
    far: Floats

    def only(self, wanted: Flags) -> "Near":
        return Near(self.rows[wanted], self.dx[wanted], self.dy[wanted], self.far[wanted])


@dataclass(frozen=True)
class Struck:
    """These are events, so that the columns that they change are copied only when there is one."""

    foes: Near
    points: float


@dataclass(frozen=True)
class Knocked:
    foes: Near
    speed: float  # px/s, away from the place


@dataclass(frozen=True)
class Wounded:
    """For the view: foes that were hit, and live."""

    foes: Ints


def place_of(world: World, entity: int) -> Point:
    at = world.get(entity, Position)
    return at.x, at.y


def spare(world: World, body: int, seconds: float) -> None:
    health = world.get(body, Health)
    health.safe_until = max(health.safe_until, world.tick + 1 + world.ticks(seconds))


def foes_near(world: World, x: float, y: float, radius: float) -> Near:
    """The living ones that a disc touches."""
    rows, columns = world.rows_with(Foe), (world.read(Position), world.read(Collider))
    found, ways = np.empty_like(rows), np.empty((3, len(rows)))
    count = _list_near(rows, *columns, world.read(Health), x, y, radius, found, ways)
    return Near(found[:count], ways[0, :count], ways[1, :count], ways[2, :count])


@kernel
def _list_near(
    rows: Ints,
    at: Annotated[Records, record_type_of(Position), READ_ONLY],
    colliders: Annotated[Records, record_type_of(Collider), READ_ONLY],
    healths: Annotated[Records, record_type_of(Health), READ_ONLY],
    x: float,
    y: float,
    radius: float,
    found: Ints,
    ways: Annotated[Floats, Dimensions(2)],
) -> int:
    count = 0
    for row in rows:
        dx, dy, touch = at[row].x - x, at[row].y - y, radius + colliders[row].radius
        if dx * dx + dy * dy <= touch * touch and healths[row].points > 0:
            found[count], ways[0, count], ways[1, count] = row, dx, dy
            ways[2, count] = max(hypot(dx, dy), 1e-6)
            count += 1
    return count


def strike(world: World, foes: Near, points: float, knock: float = 0.0) -> Near:
    """It returns those that live, whom `knock` throws away from the place, in px/s."""
    if len(foes.rows):
        world.emit(Struck(foes, points))
        foes = foes.only(world.read(Health)["points"][foes.rows] > 0)
    if len(foes.rows):
        world.emit(Wounded(world.entity_at[foes.rows]))
        if knock:
            world.emit(Knocked(foes, knock))
    return foes


def suffer(world: World, blow: Struck) -> None:
    world.records(Health)["points"][blow.foes.rows] -= int(blow.points * might(world))


def reel(world: World, knock: Knocked) -> None:
    foes, rows, going = knock.foes, knock.foes.rows, world.records(Velocity)
    share = knock.speed / (foes.far * world.read(Foe)["weight"][rows])
    going["push_x"][rows], going["push_y"][rows] = foes.dx * share, foes.dy * share


def blast(
    world: World,
    x: float,
    y: float,
    radius: float,
    points: float,
    knock: float = 0.0,
    colour: int = 0xFFE9A8,
) -> None:
    strike(world, foes_near(world, x, y, radius), points, knock)
    world.emit(Blast(x, y, radius, colour))


Blades = Annotated[Records, record_type_of(Blade)]


@kernel
def _cut(
    touches: Touches,
    is_blade: Flags,
    is_foe: Flags,
    blades: Blades,
    healths: Annotated[Records, record_type_of(Health)],
    strength: float,
    wounded: Ints,
) -> int:
    """It lists the rows of those that outlive a cut, and counts them."""
    count = 0
    for touch in touches:
        blade, foe = touch.first, touch.second
        if is_blade[foe]:
            blade, foe = foe, blade
        if is_blade[blade] and is_foe[foe]:
            points = min(float(int(blades[blade].charge * strength)), healths[foe].points)
            if points > 0.0:
                healths[foe].points -= points
                blades[blade].charge -= points / strength
                wounded[count], count = foe, count + int(healths[foe].points > 0.0)
    return count


@kernel
def _refill(rows: Ints, blades: Blades, strength: float, dt: float, spent: Ints) -> int:
    """It lists the rows of those that are spent for good, and counts them."""
    count = 0
    for row in rows:
        blade = blades[row]
        if blade.refill:
            blade.charge = min(blade.charge + blade.refill * dt, blade.most)
        elif blade.charge * strength < 1 or (blade.burst and blade.charge < blade.most):
            spent[count], count = row, count + 1
    return count


def cut_with_blades(world: World) -> None:
    touches, blades, strength = world.contact_rows(), world.records(Blade), might(world)
    masks, rows = (world.mask_with(Blade), world.mask_with(Foe)), world.rows_with(Blade)
    wounded, spent = np.empty(len(touches), np.int64), np.empty_like(rows)
    if count := _cut(touches, *masks, blades, world.records(Health), strength, wounded):
        world.emit(Wounded(world.entity_at[wounded[:count]]))
    count = _refill(rows, blades, strength, world.dt, spent)
    for row in spent[:count].tolist():
        entity = int(world.entity_at[row])
        if radius := float(blades["burst"][row]) * reach(world):
            blast(world, *place_of(world, entity), radius, _BURST_POINTS, 200, 0xFF9A4B)
        world.destroy(entity)


def dead_foes(world: World) -> Ints:
    return ((world.read(Health)["points"] <= 0) & world.mask_with(Foe)).nonzero()[0]


def fell_foes(world: World) -> None:
    """Before they can bite. Only the large ones are worth an explosion each."""
    if len(dead := dead_foes(world)):
        for entity in world.entity_at[dead[world.mask_with(Explodes)[dead]]].tolist():
            kill(world, entity, at=0.0)
        world.destroy_many(world.entity_at[dead])


def setup(mod: Mod) -> None:
    mod.add_component(Blade)
    mod.on_event(Struck, suffer)
    mod.on_event(Knocked, reel)
    mod.add_system(cut_with_blades, Phase.RULES, before="deal_damage", needs=Blade)
    mod.add_system(fell_foes, Phase.RULES, before="deal_damage", needs=Endless)
