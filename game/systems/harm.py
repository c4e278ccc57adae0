"""Touches and harmful ground take health, in the order in which they are met.

A touch hits at once, and again at its interval for as long as it lasts. The repeats are timed
within the tick, so they add up alike at every tick rate.
"""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from game.components import (
    Armour,
    Collider,
    Damage,
    Health,
    Player,
    Position,
    Shot,
    Team,
    TrailSegment,
)
from game.components.body import DIE
from game.ecs.fields import bookkeeping
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.physics.arrays import Touches
from game.systems.combat import hurt, is_safe, kill
from game.systems.hazards import Burn
from game.systems.interruption import are_touching, place_at, stop_short
from game.systems.precedence import is_spared

_ROUNDING = 1e-6  # ticks
_SHORTEST = 0.001  # s between hits, so that a tick has only so many
_Touch = tuple[str, int, int]  # "thing", "trail" or "ground"; its entity, head or tile; the victim


@dataclass
class LastingTouches:
    next_hit: dict[_Touch, float] = bookkeeping(dict)  # in ticks since the start


class _Blow(NamedTuple):
    time: float  # a Contact's
    is_body: bool
    source: int  # an entity, or else a tile's number
    victim: int
    is_repeat: bool = False  # so the two may have parted by then


def deal_damage(world: World) -> None:
    blows = [_Blow(burn.time, False, burn.tile, burn.victim) for burn in world.events(Burn)]
    if len(world.touches) and world.count(Damage):
        contacts = world.timed_contacts(Damage, Health, _between_teams(world))
        blows += [_Blow(time, True, source, victim) for time, source, victim in contacts]
    if not blows:
        return
    touches = world.resource(LastingTouches)
    next_hit = {touch: due for touch, due in touches.next_hit.items() if due > world.tick}
    touches.next_hit = next_hit
    heapify(blows)
    while blows:
        blow = heappop(blows)
        if not _can_land(world, blow):
            continue
        touch, now = _touch_of(world, blow), world.tick + blow.time
        if next_hit.get(touch, 0.0) <= now + _ROUNDING:
            interval = _strike(world, blow) if blow.is_body else _burn(world, blow)
            if interval is None or not world.is_alive(blow.victim):
                continue
            next_hit[touch] = (
                now + max(interval, _SHORTEST) / world.dt if interval else world.tick + 1
            )
        if (time := next_hit[touch] - world.tick) < 1.0 - _ROUNDING:
            heappush(blows, blow._replace(time=time, is_repeat=True))


def _between_teams(world: World) -> Touches:
    """The touches that are not between team mates, of which a swarm has thousands."""
    teams, first, second = world.table(Team), world.touches["first"], world.touches["second"]
    names = teams.records["name"]
    are_mates = teams.present[first] & teams.present[second] & (names[first] == names[second])
    return Touches(world.touches[~are_mates])


def _can_land(world: World, blow: _Blow) -> bool:
    time, is_body, source, victim, is_repeat = blow
    if not world.is_alive(victim):
        return False
    if not is_body:
        return not is_repeat or world.tiles.at(*place_at(world, victim, time)) == source
    if time >= world.pending_removal.get(source, inf) or not world.has(source, Damage):
        return False
    return not is_repeat or are_touching(world, source, victim, time)


def _touch_of(world: World, blow: _Blow) -> _Touch:
    """A whole trail is one touch."""
    if not blow.is_body:
        return "ground", blow.source, blow.victim
    link = world.find(blow.source, TrailSegment)
    return ("trail", link.owner, blow.victim) if link else ("thing", blow.source, blow.victim)


def _strike(world: World, blow: _Blow) -> float | None:
    """The seconds until this touch hits again, or None if it did no harm or is over."""
    time, _, source, victim, _ = blow
    shot, link = world.find(source, Shot), world.find(source, TrailSegment)
    if shot and shot.shooter == victim:
        return None
    damage, armour = world.get(source, Damage), world.find(victim, Armour)
    attacker = shot.shooter if shot else link.owner if link else source
    glances = armour and (damage.points < armour.least or (armour.shots_only and not shot))
    lands = not glances and damage.points > 0 and _is_exposed(world, victim, time)
    if lands:
        cause = "your own trail" if attacker == victim else damage.cause or _name(world, source)
        hurt(world, victim, damage.points, cause, attacker, time)
    if damage.spent:
        _move_back(world, source, time)
        kill(world, source, at=time)
    return damage.interval if lands and not damage.spent else None


def _burn(world: World, blow: _Blow) -> float | None:
    """As `_strike`, for the ground."""
    if not _is_exposed(world, blow.victim, blow.time):
        return None
    kind = world.tiles.kinds[blow.source]
    hurt(world, blow.victim, kind.damage, kind.name or "the ground", at=blow.time)
    if not world.is_alive(blow.victim):
        stop_short(world, blow.victim, blow.time)
    return kind.damage_interval


def _is_exposed(world: World, victim: int, time: float) -> bool:
    if is_safe(world, victim):
        return False
    return not (world.has(victim, Player) and is_spared(world, victim, time))


def _name(world: World, entity: int) -> str:
    name = (world.prefab_of(entity) or "hazard").replace("_", " ")
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


def _move_back(world: World, shot: int, time: float) -> None:
    """A shot bursts where it struck, not where its move would have ended."""
    path, position = world.path_of(shot), world.get(shot, Position)
    position.x += (path[0][0] - position.x) * (1.0 - time)
    position.y += (path[0][1] - position.y) * (1.0 - time)


def die_at_walls(world: World) -> None:
    if len(world.wall_hit_rows):
        on_wall = world.table(Collider).records["on_wall"]
        for hit in world.as_wall_hits(on_wall[world.wall_hit_rows["row"]] == DIE):
            if world.is_alive(hit.entity) and _is_exposed(world, hit.entity, inf):
                kill(world, hit.entity, "a wall" if hit.body is None else _name(world, hit.body))


def setup(mod: Mod) -> None:
    mod.add_system(deal_damage, Phase.RULES)
    mod.add_system(die_at_walls, Phase.RULES)
