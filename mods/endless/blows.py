"""Harm to foes, by the thousand: blasts over an area, and blades that cut what they touch."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from game.api import (
    Collider,
    ColumnComponent,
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
    """An event, so that the columns that a blow changes are copied only when there is one."""

    foes: Near
    points: float
    knock: float


def place_of(world: World, entity: int) -> Point:
    at = world.get(entity, Position)
    return at.x, at.y


def spare(world: World, body: int, seconds: float) -> None:
    health = world.get(body, Health)
    health.safe_until = max(health.safe_until, world.tick + 1 + world.ticks(seconds))


def foes_near(world: World, x: float, y: float, radius: float) -> Near:
    """The living ones that a disc touches."""
    at = world.read(Position)
    dx, dy, touch = at["x"] - x, at["y"] - y, radius + world.read(Collider)["radius"]
    rows = np.flatnonzero((dx * dx + dy * dy <= touch * touch) & world.mask_with(Foe))
    rows = rows[world.read(Health)["points"][rows] > 0]
    dx, dy = dx[rows], dy[rows]
    return Near(rows, dx, dy, np.maximum(np.sqrt(dx * dx + dy * dy), 1e-6))


def strike(world: World, foes: Near, points: float, knock: float = 0.0) -> None:
    """`knock` is in px/s, away from the place."""
    if len(foes.rows):
        world.emit(Struck(foes, points, knock))


def suffer(world: World, blow: Struck) -> None:
    foes, rows, columns = blow.foes, blow.foes.rows, world.records(Foe)
    world.records(Health)["points"][rows] -= int(blow.points * might(world))
    columns["hit_at"][rows] = world.tick
    if blow.knock:
        going, share = world.records(Velocity), blow.knock / (foes.far * columns["weight"][rows])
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


@kernel
def _cut(
    touches: Touches,
    is_blade: Flags,
    is_foe: Flags,
    blades: Annotated[Records, record_type_of(Blade)],
    healths: Annotated[Records, record_type_of(Health)],
    foes: Annotated[Records, record_type_of(Foe)],
    strength: float,
    tick: int,
) -> None:
    for touch in touches:
        blade, foe = touch.first, touch.second
        if is_blade[foe]:
            blade, foe = foe, blade
        if is_blade[blade] and is_foe[foe]:
            points = min(float(int(blades[blade].charge * strength)), healths[foe].points)
            if points > 0.0:
                healths[foe].points -= points
                blades[blade].charge -= points / strength
                foes[foe].hit_at = tick


def cut_with_blades(world: World) -> None:
    parts = world.records(Blade), world.records(Health), world.records(Foe)
    masks, strength = (world.mask_with(Blade), world.mask_with(Foe)), might(world)
    _cut(world.contact_rows(), *masks, *parts, strength, world.tick)
    rows, blades = world.rows_with(Blade), world.records(Blade)
    charge, refill = blades["charge"][rows], blades["refill"][rows]
    blades["charge"][rows] = np.where(
        refill > 0, np.minimum(charge + refill * world.dt, blades["most"][rows]), charge
    )
    is_set_off = (blades["burst"][rows] > 0) & (charge < blades["most"][rows])
    spent = rows[(refill == 0) & ((charge * strength < 1) | is_set_off)]
    for row in spent[blades["burst"][spent] > 0].tolist():
        place, radius = place_of(world, int(world.entity_at[row])), float(blades["burst"][row])
        blast(world, *place, radius * reach(world), _BURST_POINTS, knock=200, colour=0xFF9A4B)
    world.destroy_many(world.entity_at[spent])


def dead_foes(world: World) -> Ints:
    return np.flatnonzero((world.read(Health)["points"] <= 0) & world.mask_with(Foe))


def fell_foes(world: World) -> None:
    """Before they can bite. Only the large ones are worth an explosion each."""
    if len(dead := dead_foes(world)):
        for entity in world.entity_at[dead[world.mask_with(Explodes)[dead]]].tolist():
            kill(world, entity, at=0.0)
        world.destroy_many(world.entity_at[dead])


def setup(mod: Mod) -> None:
    mod.add_component(Blade)
    mod.on_event(Struck, suffer)
    mod.add_system(cut_with_blades, Phase.RULES, before="deal_damage", needs=Blade)
    mod.add_system(fell_foes, Phase.RULES, before="deal_damage", needs=Endless)
