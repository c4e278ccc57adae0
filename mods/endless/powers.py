"""The upgrades that work in every form."""

from dataclasses import dataclass

import numpy as np

from game.api import (
    Boss,
    Chase,
    Collider,
    ColumnComponent,
    FloatingText,
    Floats,
    Health,
    Hit,
    Husk,
    Mod,
    Phase,
    Player,
    Position,
    Sound,
    World,
    body_of,
    bookkeeping,
    direction,
    segments_of,
)

from .blows import Blade, blast, foes_near, place_of, strike
from .combos import break_combo
from .foes import Foe
from .forms import SPECIALS, Formed
from .gunship import SIGHT, fire_bolts
from .run import Endless, rank
from .sending import hurry
from .upgrades import full_health, reach, tempo
from .waves import PaceChanged, seconds_left

_ORBIT, _ORBIT_RATE = 52.0, 260.0  # px, °/s
_LEAP, _LEAPS = 260.0, 8  # px in which lightning strikes, and foes for each rank
_FROST = 95.0  # px


class Satellite(ColumnComponent):
    """Circles whoever has the player's powers."""

    bearer: int = bookkeeping(0)  # its place among `bearers`
    phase: float = bookkeeping(0.0)  # °


@dataclass
class Bubbles:
    left: int = 0


@dataclass(frozen=True)
class Zapped:
    """For the view: the corners of a bolt of lightning."""

    x: Floats
    y: Floats


def bearers(world: World) -> list[int]:
    """The body, and with Heirloom one part of each husk."""
    husks = world.query(Husk) if rank(world, "Heirloom") else []
    found = [body_of(world), *{husk.form: entity for entity, (husk,) in husks}.values()]
    return [each for each in found if each]


def frost_radius(world: World) -> float:
    return _FROST * reach(world) if rank(world, "Frost") else 0.0


def _is_due(world: World, upgrade: str, seconds: float, turn: int = 0) -> bool:
    """Each `turn` has a tick of its own, so that the work is spread."""
    return rank(world, upgrade) > 0 and (
        (world.tick + 7 * turn) % world.ticks(seconds / tempo(world)) == 0
    )


def hasten(world: World) -> None:
    if rank(world, "Haste") and (body := body_of(world)):
        world.scale_speed(body, 1 + 0.12 * rank(world, "Haste"))


def pace_foes(world: World, _: PaceChanged) -> None:
    overtime = max(-seconds_left(world), 0) if world.count(Boss) else 0
    rows, speeds = world.rows_with(Foe, Chase), world.records(Chase)["speed"]
    speeds[rows] = world.read(Foe)["speed"][rows] * hurry(world, overtime)
    for each in bearers(world) if rank(world, "Frost") else ():
        chilled = foes_near(world, *place_of(world, each), frost_radius(world)).rows
        speeds[chilled] /= 1 + 0.9 * rank(world, "Frost")


def launch_satellites(world: World, _: Formed) -> None:
    world.resource(Bubbles).left = rank(world, "Aegis")
    world.destroy_many(list(world.entities_with(Satellite)))
    if count := 2 * rank(world, "Satellites"):
        for number, each in enumerate(bearers(world)):
            (x, y), phases = place_of(world, each), np.arange(count) * 360 / count
            orbits = {Satellite: {"bearer": number, "phase": phases}, Position: {"x": x, "y": y}}
            size = {Collider: {"radius": 11 * reach(world)}}
            world.spawn_many("endless_satellite", orbits | size)


def turn_satellites(world: World) -> None:
    """Those of a husk that has gone join the player's."""
    if centres := bearers(world):
        rows, at = world.rows_with(Satellite), world.records(Position)
        orbits, radius = world.read(Satellite)[rows], _ORBIT * reach(world)
        numbers = orbits["bearer"].astype(int)
        around = world.rows_of(centres)[np.where(numbers < len(centres), numbers, 0)]
        x, y = direction(orbits["phase"] + 25 * numbers + _ORBIT_RATE * world.time)
        at["x"][rows], at["y"][rows] = at["x"][around] + x * radius, at["y"][around] + y * radius


def use_powers(world: World) -> None:
    if not (body := body_of(world)):
        return
    for turn, each in enumerate(bearers(world)):
        if _is_due(world, "Lightning", 1.3, turn):
            _zap(world, each)
        if _is_due(world, "Sidearm", 0.42 / max(rank(world, "Sidearm"), 1), turn):
            way = world.bearing_of_nearest(each, Foe, SIGHT)
            if way is not None:
                fire_bolts(world, place_of(world, each), way)
    tail = (segments_of(world, body) or [body])[-1]
    if _is_due(world, "Mines", 1.8 / max(rank(world, "Mines"), 1)):
        world.spawn("endless_mine", Position(*place_of(world, tail)))
    elif _is_due(world, "Embers", 0.16):
        x, y = place_of(world, tail)
        ember = {Position: {"x": [x], "y": y}, Collider: {"radius": 13 * reach(world)}}
        heat = {Blade: {"charge": 2 * rank(world, "Embers")}}
        world.spawn_many("endless_ember", ember | heat)
    if claps := rank(world, "Thunderclap"):
        for move in filter(None, (world.find(body, kind) for kind in SPECIALS)):
            if move.left == world.ticks(move.seconds):
                radius = (60 + 22 * claps) * reach(world)
                blast(world, *place_of(world, body), radius, 2 + 2 * claps, 320, 0x9FD8FF)


def _zap(world: World, source: int) -> None:
    x, y = place_of(world, source)
    foes = foes_near(world, x, y, _LEAP)
    if not len(foes.rows):
        return
    first = foes.far.argmin()
    away = abs(foes.dx - foes.dx[first]) + abs(foes.dy - foes.dy[first])
    path = np.argsort(away, kind="stable")[: _LEAPS * rank(world, "Lightning")]
    strike(world, foes.only(np.isin(np.arange(len(away)), path)), 6)
    world.emit(Zapped(np.append(x, x + foes.dx[path]), np.append(y, y + foes.dy[path])))
    world.emit(Sound("sentry", x, y))


def answer_hit(world: World, hit: Hit) -> None:
    """Even without Spite, a hit throws the crowd off, so that one slip is not the end."""
    if not (world.count(Endless) and world.has(hit.victim, Player)):
        return
    place, spite = place_of(world, hit.victim), rank(world, "Spite")
    blast(world, *place, (70 + 110 * spite) * reach(world), 1 + 20 * spite, 380, 0xFF5D5D)
    if (bubbles := world.resource(Bubbles)).left:
        bubbles.left -= 1
        world.get(hit.victim, Health).points += int(hit.points)
        world.emit(FloatingText(*place, "Blocked", 0x9FD8FF))
    else:
        break_combo(world, place)


def cap_health(world: World) -> None:
    if body := body_of(world):
        health = world.get(body, Health)
        health.points = min(health.points, full_health(world))


def setup(mod: Mod) -> None:
    mod.add_component(Satellite)
    mod.add_prefab(
        "endless_satellite",
        Satellite={},
        Blade={"charge": 5, "most": 5, "refill": 8},
        Collider={"radius": 11},
        Sprite={"image": "effect_shard", "tint": 0x8FE3FF, "layer": 6, "spin": 900},
    )
    mod.add_prefab(
        "endless_mine",
        Blade={"burst": 58},
        Collider={"radius": 12},
        Lifetime={"seconds": 15},
        Sprite={"image": "power_pellet", "layer": 1},
    )
    mod.add_prefab(
        "endless_ember",
        Blade={},
        Collider={"radius": 13},
        Lifetime={"seconds": 3},
        Sprite={"image": "ember", "layer": 1, "opacity": 0.75, "tint": 0xFFE9A8},
    )
    mod.on_event(Formed, launch_satellites)
    mod.on_event(PaceChanged, pace_foes)
    mod.on_event(Hit, answer_hit)
    mod.add_system(hasten, Phase.INPUT, after="run_waves", before="chase_players", needs=Endless)
    mod.add_system(turn_satellites, Phase.TRAIL, needs=Satellite)
    mod.add_system(use_powers, Phase.RULES, before="deal_damage", needs=Endless)
    mod.add_system(cap_health, Phase.SPAWN, after="take_grants", before="end_level", needs=Endless)
