"""Touches and harmful ground take health, in the order in which they are met.

A touch hits at once, and again at its interval for as long as it lasts. The repeats are timed
within the tick, so they add up alike at every tick rate.
"""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import takewhile
from math import inf
from typing import Annotated, NamedTuple

import numpy as np

from game.components import Collider, Friction, Health, Player, Position, Team, TrailSegment
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, look, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.space import GroundHit
from game.engine.traits import Harms, Resists
from game.engine.world import World
from game.physics.arrays import Touches
from game.pieces.guns import Dodging, Shot
from game.pieces.health import hurt, hurt_many, is_safe, kill, kill_many
from game.systems.grouping import rows_having
from game.systems.interruption import are_touching, place_at, stop_all_short
from game.util.batches import runs_of
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Records
from game.util.limits import DURATION
from game.util.ticks import is_due

_SHORTEST = 0.001  # s between hits, so that a tick has only so many
_CROWD = 32  # burns, from which it pays to deal in arrays
_Touch = tuple[str, int, int]  # "thing", "trail" or "ground"; its entity, head or tile; the victim


class Damage(ColumnComponent):
    """Harms whatever has Health and touches it, except its own team and whoever fired it."""

    points: int = setting(1, "Taken by each hit.", low=0)
    spent: bool = setting(False, "It disappears with its first hit, as a shot does.")
    cause: str = look("", 'Ends the sentence "You were killed by …"; by default its prefab.')
    interval: float = setting(
        0.1,
        "A touch hits at once, and this often while it lasts; 0 is once a tick. A whole trail is "
        "one touch.",
        "s",
        low=0,
        high=DURATION,
    )


@dataclass
class Armour:
    """Some Damage glances off it."""

    least: int = setting(1, "A hit of fewer points does nothing.", low=0)
    shots_only: bool = setting(True, "Only what a gun fired harms it, and never a touch.")


@dataclass
class LastingTouches:
    next_hit: dict[_Touch, float] = bookkeeping(dict)  # in ticks since the start


class _Blow(NamedTuple):
    time: float  # a Contact's
    is_body: bool
    source: int  # an entity, or else a tile's number
    victim: int
    is_repeat: bool = False  # so the two may have parted by then


def burn_on_ground(world: World) -> None:
    """`deal_damage` takes these in turn with the other harm."""
    for hit in world.ground_hits(Friction, Health):
        world.emit(hit)


def deal_damage(world: World) -> None:
    blows = [_Blow(hit.time, False, hit.tile, hit.entity) for hit in world.events(GroundHit)]
    if len(world.contact_rows()) and world.count(Damage):
        contacts = world.timed_contacts(Damage, Health, among=_between_teams(world))
        blows += [_Blow(time, True, source, victim) for time, source, victim in contacts]
    if not blows:
        return
    touches = world.resource(LastingTouches)
    next_hit = {touch: due for touch, due in touches.next_hit.items() if due > world.tick}
    touches.next_hit = next_hit
    blows.sort()  # which makes them a heap
    burnt = dict.fromkeys(_burn_up_crowd(world, blows), 0.0)  # killed by the ground, and when
    blows = [each for each in blows if each.victim not in burnt] if burnt else blows
    while blows:
        blow = heappop(blows)
        if not _can_land(world, blow):
            continue
        touch, now = _touch_of(world, blow), world.tick + blow.time
        if is_due(next_hit.get(touch, 0.0), now):
            interval = _strike(world, blow) if blow.is_body else _burn(world, blow)
            if interval is None:
                continue
            if not world.is_alive(blow.victim):
                if not blow.is_body:
                    burnt[blow.victim] = blow.time
                continue
            next_hit[touch] = (
                now + max(interval, _SHORTEST) / world.dt if interval else world.tick + 1
            )
        if not is_due(1.0, time := next_hit[touch] - world.tick):
            heappush(blows, blow._replace(time=time, is_repeat=True))
    if burnt:
        stop_all_short(world, world.rows_of(burnt), np.fromiter(burnt.values(), float))


def _burn_up_crowd(world: World, blows: list[_Blow]) -> list[int]:
    """Kill together those under which deadly ground was laid, if they are many, and list them."""
    tile = blows[0].source
    first = [it.victim for it in takewhile(lambda it: it[:3] == (0.0, False, tile), blows)]
    if len(first) < _CROWD:
        return []
    kind, lasting = world.tiles.kinds[tile], world.resource(LastingTouches).next_hit
    fresh = [each for each in dict.fromkeys(first) if ("ground", tile, each) not in lasting]
    rows = rows_having(world, np.fromiter(filter(world.is_alive, fresh), np.int64), Health)
    is_doomed = (world.records(Health)["points"] <= kind.damage) & ~world.mask_with(Player)
    rows = rows[(rows >= 0) & is_doomed[rows]]
    hurt_many(world, rows, kind.damage, _ground_name(world, tile), at=0.0)
    return [each for each in world.entity_at[rows].tolist() if not world.is_alive(each)]


def _between_teams(world: World) -> Touches:
    """The touches that are not between team mates, of which a swarm has thousands."""
    touches = world.contact_rows()
    kept = Touches(np.empty_like(touches))
    return Touches(kept[: _keep_foes(touches, world.mask_with(Team), world.records(Team), kept)])


@kernel
def _keep_foes(
    touches: Touches,
    has_team: Flags,
    teams: Annotated[Records, record_type_of(Team)],
    kept: Touches,
) -> int:
    count = 0
    for touch in touches:
        if not are_mates(has_team, teams, touch.first, touch.second):
            kept[count], count = touch, count + 1
    return count


def are_mates(has_team: Flags, teams: Records, one: int, other: int) -> bool:
    """In a kernel: whether two rows are of one Team."""
    return bool(has_team[one] and has_team[other] and teams[one].name == teams[other].name)


def _can_land(world: World, blow: _Blow) -> bool:
    time, is_body, source, victim, is_repeat = blow
    if not world.is_alive(victim):
        return False
    if not is_body:
        return not is_repeat or world.tiles.at(*place_at(world, victim, time)) == source
    if not (world.was_there(source, time) and world.has(source, Damage)):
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
    dodging = world.find(victim, Dodging)
    if shot and (shot.shooter == victim or (dodging and world.tick < dodging.until)):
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
    hurt(world, blow.victim, kind.damage, _ground_name(world, blow.source), at=blow.time)
    return kind.damage_interval


def _ground_name(world: World, tile: int) -> str:
    return world.tiles.kinds[tile].name or "the ground"


def _is_exposed(world: World, victim: int, time: float) -> bool:
    """What a player met earlier in the tick comes first: a heart, a shield, the level's win."""
    if is_safe(world, victim):
        return False
    if not world.has(victim, Player):
        return True
    return not (world.catch_up(victim, time) or world.status == "won" or is_safe(world, victim))


def _name(world: World, entity: int) -> str:
    name = (world.prefab_of(entity) or "hazard").replace("_", " ")
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


def _move_back(world: World, shot: int, time: float) -> None:
    """A shot bursts where it struck, not where its move would have ended."""
    path, position = world.path_of(shot), world.get(shot, Position)
    position.x += (path[0][0] - position.x) * (1.0 - time)
    position.y += (path[0][1] - position.y) * (1.0 - time)


def die_at_walls(world: World) -> None:
    rows, solids = world.rows_stopped(Collider, on_wall="die")
    if not len(rows):
        return
    entities = world.entity_at[rows]
    may_be_spared = (world.mask_with(Health) | world.mask_with(Player))[rows]
    apart = np.where(may_be_spared, entities, 0)  # so that each of those is a run by itself
    for run in runs_of(solids, apart):
        first, solid = entities.item(run[0]), solids.item(run[0])
        if len(run) > 1 or (world.is_alive(first) and _is_exposed(world, first, inf)):
            cause = "a wall" if solid < 0 else _name(world, world.entity_at.item(solid))
            kill_many(world, rows[run], cause)


def setup(mod: Mod) -> None:
    for kind in (Damage, Armour, Team):
        mod.add_component(kind)
    mod.add_trait(Damage, Harms, points=lambda it: it.points, spent=lambda it: it.spent)
    mod.add_trait(Armour, Resists, least=lambda it: it.least, shots_only=lambda it: it.shots_only)
    mod.changes_only()
    for system in (burn_on_ground, deal_damage, die_at_walls):
        mod.add_system(system, Phase.RULES, before="feed_players")
