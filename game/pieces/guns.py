"""Guns fire prefabs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Controls, Heading, Player, Position, Sprite, Team, Velocity
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.controls import aim_of
from game.engine.drawing import Draw
from game.engine.mod import Mod
from game.engine.traits import Shoots, Spares
from game.engine.world import World
from game.systems.by_row import components_at
from game.systems.grouping import in_order, texts_at
from game.systems.looks import paint_of, sound_at, within_earshot
from game.util.batches import batches_of
from game.util.kernel import kernel
from game.util.kernel_types import Floats, Ints, Records
from game.util.limits import DURATION, SPEED
from game.util.ticks import is_due
from game.util.trig import direction

_MUZZLE_FLASH, _MOST_FLASHES = 0.09, 12  # s, and how many at once
_FINITE = 1e12  # far beyond any speed, and well within what a column holds
_OFF_CENTRE = 0.001  # px; from the very centre of a solid body, some ways count as going into it


class Gun(ColumnComponent):
    """Fires while `fire` is held: towards its player's pointer, or else along the heading."""

    shot: str = setting("bullet", "What it fires.", names="prefab")
    interval: float = setting(0.25, "Between shots.", "s", low=0, high=DURATION)
    speed: float = setting(480.0, "Of the shot.", "px/s", low=0, high=SPEED)
    sound: str = setting("shoot", "Played with each shot.", names="sound")
    ready_at: float = bookkeeping(0.0)  # ticks; the fraction keeps the rate true at any tick rate


class Shot(ColumnComponent):
    """A gun puts this on what it fires."""

    shooter: int = bookkeeping(0)


@dataclass
class Dodging:
    """A Roll puts this on a body. Shots pass through it for a time."""

    until: int = bookkeeping(0)  # tick


@dataclass(frozen=True)
class Fired:
    """A gun fired a shot."""

    shooter: int
    shot: int


def fire_guns(world: World) -> None:
    rows = world.rows_with(Gun, Controls, Heading, Position)
    is_pulled = bytearray(["fire" in each.held for each in components_at(world, Controls, rows)])
    if True not in is_pulled:
        return
    rows = rows[np.frombuffer(is_pulled, np.bool_)]
    if not len(rows := rows[is_due(world.records(Gun)["ready_at"][rows], world.tick)]):
        return
    rows = in_order(world, Gun, rows)
    _reload(rows, world.records(Gun), world.tick, world.dt)
    # From the centre: a muzzle could poke through a thin wall.
    is_solid = world.mask_with(Collider)[rows] & (world.records(Collider)["solid"][rows] != 0)
    flights = _aims(world, rows), world.records(Gun)["speed"][rows], is_solid * _OFF_CENTRE
    shots = launch(world, rows, texts_at(world, Gun, "shot", rows), *flights)
    shooters = world.entity_at[rows]
    for index in world.mask_with(Player)[rows].nonzero()[0].tolist():
        if sprite := world.find(shots[index], Sprite):
            sprite.paint = paint_of(world, shooters.item(index))
    for shooter in world.entity_at[within_earshot(world, rows)].tolist():
        sound_at(world, shooter, world.get(shooter, Gun).sound)
    world.emit_many(Fired, shooter=shooters, shot=shots)


@kernel
def _reload(
    rows: Ints, guns: Annotated[Records, record_type_of(Gun)], tick: int, dt: float
) -> None:
    for row in rows:
        gun = guns[row]
        is_keeping_pace = gun.ready_at > tick - 1
        gun.ready_at = (gun.ready_at if is_keeping_pace else tick) + gun.interval / dt


def _aims(world: World, rows: Ints) -> Floats:
    aims: Floats = world.records(Heading)["degrees"][rows]
    for index, controls in enumerate(components_at(world, Controls, rows)):
        if controls.pointer:
            entity = world.entity_at.item(rows[index])
            aims[index] = aim_of(controls, world.get(entity, Position), world.get(entity, Heading))
    return aims


def launch(
    world: World,
    shooters: Ints,
    prefabs: Sequence[str] | NDArray[np.str_],
    aims: Sequence[float] | Floats,
    speeds: Sequence[float] | Floats,
    muzzles: Sequence[float] | Floats,
) -> list[int]:
    """Spawn a Shot for each of these rows, in its shooter's Team, and return them.

    Each has its own prefab, heading and px/s, and starts so many px from its shooter's centre.
    """
    aims, speeds, muzzles = flights = np.array([aims, speeds, muzzles], np.float64)
    if not (np.abs(flights) < _FINITE).all():
        raise ValueError("a shot's heading, speed and muzzle must be finite numbers")
    shots, has_team = np.zeros(len(shooters), np.int64), world.mask_with(Team)[shooters]
    for batch in batches_of(np.asarray(prefabs), has_team):
        parts = Position(), Heading(), Velocity(), *([Team()] if has_team[batch[0]] else [])
        owners: dict[type, dict[str, Ints]] = {Shot: {"shooter": world.entity_at[shooters[batch]]}}
        shots[batch] = world.spawn_many(str(prefabs[batch[0]]), owners, *parts)
    rows, teams = world.rows_of(shots.tolist()), world.records(Team)
    teams[rows[has_team]] = teams[shooters[has_team]]
    columns = world.records(Position), world.records(Heading), world.records(Velocity)
    _send_off(rows, shooters, (aims, speeds, muzzles), columns)
    return shots.tolist()


_Columns = tuple[
    Annotated[Records, record_type_of(Position)],
    Annotated[Records, record_type_of(Heading)],
    Annotated[Records, record_type_of(Velocity)],
]


@kernel
def _send_off(
    rows: Ints, shooters: Ints, flights: tuple[Floats, Floats, Floats], columns: _Columns
) -> None:
    (aims, speeds, muzzles), (positions, headings, velocities) = flights, columns
    for index in range(len(rows)):
        row, start, (x, y) = rows[index], positions[shooters[index]], direction(aims[index])
        positions[row].x = start.x + x * muzzles[index]
        positions[row].y = start.y + y * muzzles[index]
        velocities[row].x, velocities[row].y = x * speeds[index], y * speeds[index]
        headings[row].degrees = aims[index]


def draw_muzzles(world: World, draw: Draw) -> None:
    recent = [] if draw.is_calm else draw.recent(Fired, _MUZZLE_FLASH, _MOST_FLASHES)
    visible = set(draw.visible(Gun)) if recent else ()
    for age, fired in recent:
        if (shooter := fired.shooter) in visible:
            strength, aim = 1 - age / _MUZZLE_FLASH, world.find(fired.shot, Heading)
            ahead_x, ahead_y = direction(aim.degrees if aim else draw.heading(shooter))
            (x, y), barrel = draw.place(shooter), draw.size(shooter) / 2
            x, y = x + ahead_x * barrel, y + ahead_y * barrel
            draw.glow(x, y, 16, colour=0xFFD890, opacity=strength)
            draw.image(x, y, "effect_twinkle", width=13 * strength, colour=0xFFF3BD)
            draw.restyle(shooter, dx=-2 * strength * ahead_x, dy=-2 * strength * ahead_y)


def setup(mod: Mod) -> None:
    mod.add_component(Gun, brings=[Controls, Heading])
    mod.add_component(Shot)
    mod.add_component(Dodging)
    mod.add_trait(Gun, Shoots, prefab=lambda gun: gun.shot, speed=lambda gun: gun.speed)
    mod.add_trait(Shot, Spares, shooter=lambda shot: shot.shooter)
    mod.add_system(fire_guns, Phase.INPUT, needs=Gun)
    mod.add_drawing(draw_muzzles, layer=6)
