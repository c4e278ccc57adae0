"""Attacks that show themselves before they come: a volley, a barrage and a charge."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import sqrt
from typing import Annotated, Any, TypeVar

import numpy as np

from game.components import Collider, Heading, Motor, Player, Position, Sprite, Team, Velocity
from game.ecs.columns import record_type_of
from game.ecs.fields import bookkeeping, component_table, setting
from game.ecs.schedule import Phase
from game.engine.drawing import Draw
from game.engine.events import Explosion
from game.engine.merging import merge_components, unmerge_components
from game.engine.mod import Mod
from game.engine.traits import Harms, Makes, Shoots
from game.engine.world import World
from game.pieces.guns import launch
from game.systems.grouping import query_where
from game.systems.looks import sound_at
from game.systems.room import Point, reach_of, room_at, way_between
from game.systems.steering import drive
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats, Ints, Records
from game.util.limits import DISTANCE, DURATION, SPEED
from game.util.trig import direction, heading_of, hypot

_ALARM, _STARS = 0xFF3B30, 0xFFF3BD
_MOST_AT_ONCE = 360  # shots of a volley, or marks of a barrage
_MOST_SHOWN = 40  # warnings
_GLANCING = 0.3  # of a rush's speed; a wall that it meets more slowly than that only turns it aside
_PICKUP = 4.0  # 1/s; on slippery ground, a rush takes a quarter of a second to reach its speed
_MUZZLE = 1.0  # px; from the very centre of a solid body, some ways count as going into it
_RAY = 110.0  # px of a shot's way that its warning shows


@dataclass
class _Attack:
    every: float = setting(3.0, "From one warning to the next.", "s", low=0, high=DURATION)
    warning: float = setting(0.9, "It shows for this long first.", "s", low=0, high=DURATION)
    delay: float = setting(1.0, "Before the first warning.", "s", low=0, high=DURATION)
    sight: float = setting(
        600.0, "It waits for a player this near, even behind a wall.", "px", low=0
    )
    next_at: int | None = bookkeeping(None)  # the tick of its next warning
    lands_at: int | None = bookkeeping(None)  # tick, while it warns
    aim: float = bookkeeping(0.0)  # °


@dataclass
class Volley(_Attack):
    """Fires a fan or a ring of shots, along the lines that it has shown."""

    shot: str = setting("enemy_bullet", "What it fires.", names="prefab")
    count: int = setting(5, "Shots in each.", low=1, high=_MOST_AT_ONCE)
    spread: float = setting(60.0, "The fan's whole angle; 360 is a ring.", "°", low=0, high=360)
    speed: float = setting(160.0, "Of the shots.", "px/s", low=0, high=SPEED)
    aimed: bool = setting(True, "At where the player was, or else along its Heading.")
    turn: float = setting(0.0, "Turns each from the one before.", "°", low=-360, high=360)
    turned: float = bookkeeping(0.0)  # °


@dataclass
class Barrage(_Attack):
    """Marks the ground under a player. Then something lands there: a blast, or an enemy."""

    prefab: str = setting("blast", "What lands.", names="prefab")
    count: int = setting(1, "Marks in each.", low=1, high=_MOST_AT_ONCE)
    scatter: float = setting(120.0, "How far the other marks stray.", "px", low=0, high=DISTANCE)
    aimed: bool = setting(True, "Round the player, or else round itself.")
    harms_team: bool = setting(False, "What lands does not join its Team, so may harm it.")


@dataclass
class Mark:
    """Where a Barrage is about to land."""

    prefab: str = bookkeeping("blast")
    made_at: int = bookkeeping(0)  # tick
    lands_at: int = bookkeeping(0)


@dataclass
class Charge(_Attack):
    """Shows a lane, rushes down it, and is dazed if it hits a wall or something solid."""

    speed: float = setting(420.0, "Of the rush.", "px/s", low=1, high=SPEED)
    distance: float = setting(600.0, "The longest rush.", "px", low=0, high=DISTANCE)
    daze: float = setting(2.0, "How long it is dazed.", "s", low=0, high=DURATION)
    dazed: dict[str, Any] = component_table("Merged over it meanwhile, such as Armour = false.")
    rushes_until: int = bookkeeping(0)  # tick
    dazed_until: int = bookkeeping(0)
    is_astir: bool = bookkeeping(True)  # or else it has nothing to do until its next warning
    before: dict[str, Any] | None = bookkeeping(None)  # what `dazed` replaced


_Kind = TypeVar("_Kind", bound=_Attack)


def _warnings_due(world: World, kind: type[_Kind]) -> Iterator[tuple[int, _Kind, Point]]:
    """Those that begin to warn in this tick, each with the way to its player."""
    tick, farthest = world.tick, 0.0
    for _, (attack,) in world.query(kind):
        if attack.next_at is None:
            attack.next_at = tick + world.ticks(attack.delay)
        if attack.next_at > tick:
            continue
        farthest = attack.sight if attack.sight > farthest else farthest
    players = [(at.x, at.y) for _, (_, at) in world.query(Player, Position)] if farthest else []
    near = {each for place in players for each in world.near(*place, min(farthest, DISTANCE), kind)}
    for entity in sorted(near):
        attack, at = world.get(entity, kind), world.get(entity, Position)
        if world.tick >= (attack.next_at or 0) and attack.lands_at is None:
            ways = [way_between(world, (at.x, at.y), there) for there in players]
            if hypot(*(way := min(ways, key=lambda way: hypot(*way)))) <= attack.sight:
                attack.next_at = world.tick + world.ticks(attack.every)
                attack.lands_at = world.tick + world.ticks(attack.warning)
                attack.aim = heading_of(*way)
                sound_at(world, entity, "missile")
                yield entity, attack, way


def _lands_now(world: World, attack: _Attack) -> bool:
    is_due = attack.lands_at is not None and world.tick >= attack.lands_at
    if is_due:
        attack.lands_at = None
    return is_due


def _team_of(world: World, entity: int) -> list[Team]:
    return [Team(team.name)] if (team := world.find(entity, Team)) else []


def _fan(volley: Volley) -> list[float]:
    gaps = volley.count if volley.spread == 360 else max(volley.count - 1, 1)
    first = 0.0 if volley.spread == 360 else -(volley.count - 1) / 2
    return [volley.aim + (first + n) * volley.spread / gaps for n in range(volley.count)]


def fire_volleys(world: World) -> None:
    for entity, volley, _ in _warnings_due(world, Volley):
        own = (world.find(entity, Heading) or Heading()).degrees
        volley.aim = (volley.aim if volley.aimed else own) + volley.turned
        volley.turned = (volley.turned + volley.turn) % 360
    volleys = [
        (entity, volley)
        for entity, (volley,) in world.query(Volley)
        if volley.lands_at is not None and _lands_now(world, volley) and world.has(entity, Position)
    ]
    if shots := [(each, it.shot, aim, it.speed) for each, it in volleys for aim in _fan(it)]:
        shooters, prefabs, aims, speeds = zip(*shots, strict=True)
        launch(world, world.rows_of(shooters), prefabs, aims, speeds, [_MUZZLE] * len(shots))
    for entity, _ in volleys:
        sound_at(world, entity, "shoot")


def mark_ground(world: World) -> None:
    for entity, barrage, (dx, dy) in _warnings_due(world, Barrage):
        at, lands_at = world.get(entity, Position), barrage.lands_at or 0
        x, y = (at.x + dx, at.y + dy) if barrage.aimed else (at.x, at.y)
        radius = max(reach_of(world.blueprint(barrage.prefab).components.get(Collider)), 1.0)
        for number in range(barrage.count):
            ahead = direction(world.random.uniform(0, 360))
            far = (
                0.0
                if barrage.aimed and not number
                else barrage.scatter * sqrt(world.random.random())
            )
            place = Position(x + ahead[0] * far, y + ahead[1] * far)
            if not world.tiles.is_solid_at(place.x, place.y):
                team = [] if barrage.harms_team else _team_of(world, entity)
                mark = Mark(barrage.prefab, world.tick, lands_at)
                world.spawn(None, place, Collider(radius=radius), Sprite(opacity=0), mark, *team)
        barrage.lands_at = None  # the marks take it from here


def land_on_marks(world: World) -> None:
    for entity, (mark, at) in world.query(Mark, Position):
        if world.tick >= mark.lands_at:
            world.destroy(entity)
            parts, place = world.blueprint(mark.prefab).components, (at.x, at.y)
            if room := room_at(world, parts.get(Collider), place) if Velocity in parts else place:
                world.spawn(mark.prefab, Position(*room), *_team_of(world, entity))
                world.emit(Explosion(*room, 2.4 * reach_of(world.find(entity, Collider))))
                sound_at(world, entity, "explode")


def charge_ahead(world: World) -> None:
    """It follows the steering systems, and overrules them while it warns, rushes or is dazed."""
    impacts = {hit.entity: hit.speed for hit in world.wall_hits(Charge)}
    for _, charge, _ in _warnings_due(world, Charge):
        charge.is_astir = True
    tick, rushes = world.tick, dict[int, tuple[float, float]]()
    for entity, (charge,) in query_where(world, "is_astir", Charge):
        is_busy = tick <= charge.rushes_until or tick <= charge.dazed_until
        if not (is_busy or charge.lands_at is not None or charge.before is not None):
            charge.is_astir = False
            continue
        if tick < charge.rushes_until and impacts.get(entity, 0) > _GLANCING * charge.speed:
            charge.rushes_until, charge.dazed_until = 0, tick + world.ticks(charge.daze)
            charge.before = merge_components(world, entity, charge.dazed)
            sound_at(world, entity, "crumble")
        elif tick >= charge.dazed_until and charge.before is not None:
            unmerge_components(world, entity, charge.before)
            charge.before = None
        if charge.lands_at is not None and _lands_now(world, charge):
            charge.rushes_until = tick + world.ticks(charge.distance / charge.speed)
        if tick < charge.rushes_until or tick < charge.dazed_until:
            charge.next_at = max(charge.next_at or 0, tick + 2)
        if tick <= charge.rushes_until or tick <= charge.dazed_until or charge.lands_at is not None:
            rushes[entity] = charge.aim, charge.speed if tick < charge.rushes_until else 0.0
    if rushes:
        columns = world.records(Motor), world.records(Heading), world.mask_with(Motor, Heading)
        _rush(
            world.rows_of(rushes),
            np.asarray_chkfinite(list(chain(*rushes.values())), float),
            *columns,
        )


@kernel
def _rush(
    rows: Ints,
    aims_and_speeds: Floats,
    motors: Annotated[Records, record_type_of(Motor)],
    headings: Annotated[Records, record_type_of(Heading)],
    can_steer: Flags,
) -> None:
    for index in range(len(rows)):
        row, aim, speed = rows[index], aims_and_speeds[2 * index], aims_and_speeds[2 * index + 1]
        if can_steer[row]:
            headings[row].degrees, (x, y) = aim, direction(aim)
            drive(motors[row], x, y, speed, speed * _PICKUP)


def _ripeness(world: World, attack: _Attack) -> float:
    """From 0 to 1, through a warning."""
    return 1 - ((attack.lands_at or 0) - world.tick) / max(world.ticks(attack.warning), 1)


def draw_volleys(world: World, draw: Draw) -> None:
    for entity in draw.visible(Volley, margin=_RAY)[:_MOST_SHOWN]:
        if (volley := world.get(entity, Volley)).lands_at is not None:
            (x, y), ripe, rim = draw.place(entity), _ripeness(world, volley), draw.size(entity) / 2
            (dx, dy), far = np.array([direction(aim) for aim in _fan(volley)]).T, rim + _RAY * ripe
            start = x + dx * rim, y + dy * rim
            draw.line(
                *start, x + dx * far, y + dy * far, 3, colour=_ALARM, opacity=0.3 + 0.5 * ripe
            )
            draw.restyle(entity, flash=0.5 * ripe**2)


def draw_marks(world: World, draw: Draw) -> None:
    if marks := draw.visible(Mark):
        x, y = np.array([draw.place(each) for each in marks]).T
        radius = np.array([reach_of(world.find(each, Collider)) for each in marks])
        times = np.array([(m.made_at, m.lands_at) for m in (world.get(e, Mark) for e in marks)]).T
        ripe = (world.tick - times[0]) / np.maximum(times[1] - times[0], 1)
        draw.circle(x, y, radius, colour=_ALARM, opacity=0.2)
        draw.circle(x, y, radius * ripe, colour=_ALARM, opacity=0.4)
        draw.circle(x, y, radius, outline=2.5, colour=_ALARM)


def draw_lanes(world: World, draw: Draw) -> None:
    for entity in world.entities_with(Charge)[:_MOST_SHOWN]:
        if (charge := world.get(entity, Charge)).lands_at is not None:
            (x, y), (dx, dy) = draw.place(entity), direction(charge.aim)
            end = world.ray(x, y, x + dx * charge.distance, y + dy * charge.distance, kind=Player)
            width, ripe = 2 * reach_of(world.find(entity, Collider)), _ripeness(world, charge)
            draw.line(x, y, end.x, end.y, width, colour=_ALARM, opacity=0.18)
            draw.line(x, y, end.x, end.y, width * ripe, colour=_ALARM, opacity=0.3)


def draw_dazes(world: World, draw: Draw) -> None:
    for entity in draw.visible(Charge)[:_MOST_SHOWN]:
        if world.tick < world.get(entity, Charge).dazed_until:
            (x, y), size = draw.place(entity), draw.size(entity)
            for step in range(3):
                dx, dy = direction(120 * step + (0 if draw.is_calm else 300 * draw.time))
                star = x + dx * size * 0.4, y + dy * size * 0.15 - size * 0.4
                draw.image(*star, "effect_twinkle", width=16, colour=_STARS)


def setup(mod: Mod) -> None:
    mod.add_component(Volley)
    mod.add_component(Barrage)
    mod.add_component(Mark)
    mod.add_component(Charge, brings=[Motor, Heading])
    mod.add_trait(Volley, Shoots, prefab=lambda it: it.shot, speed=lambda it: it.speed)
    mod.add_trait(Barrage, Makes, things=lambda it: [(it.prefab, -1)], anywhere=True)
    mod.add_trait(Mark, Makes, things=lambda it: [(it.prefab, 1)])
    mod.add_trait(Mark, Harms)  # so that bots step off it
    mod.changes_only()
    mod.add_system(charge_ahead, Phase.INPUT, needs=Charge)
    mod.add_system(fire_volleys, Phase.INPUT, needs=Volley)
    mod.add_system(mark_ground, Phase.INPUT, needs=Barrage)
    mod.add_system(land_on_marks, Phase.INPUT, needs=Mark)
    for drawing, kind in ((draw_volleys, Volley), (draw_marks, Mark), (draw_lanes, Charge)):
        mod.add_drawing(drawing, layer=1, needs=kind)
    mod.add_drawing(draw_dazes, layer=8, needs=Charge)
