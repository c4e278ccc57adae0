"""Things come back, or jump, to free ground."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

import numpy as np

from game.components import Collider, Heading, Health, Player, Position, Tag
from game.ecs.columns import ColumnComponent
from game.ecs.entities import Blueprint
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.traits import ComesBack, Jumps, Makes
from game.engine.world import World
from game.level.model import Level
from game.pieces.damage import Damage
from game.systems.grouping import alike_batches, in_order
from game.systems.placement import FreeGround
from game.systems.room import Point, is_wall_for, reach_of, room_at
from game.systems.seats import Seats, seat_of
from game.systems.surroundings import standing_still
from game.util.kernel_types import Floats
from game.util.limits import DISTANCE, DURATION
from game.util.ticks import is_due
from game.util.trig import hypot
from game.util.values import clone

_RETRY = 0.25  # s between searches while there is no room
_LONGEST_WAIT_AT_GATE = 3.0  # s
_SEARCHES_A_TICK = 64  # the rest wait a tick, so that a massacre is no hitch
_NOWHERE = np.empty((0, 2))


class Respawn(ColumnComponent):
    """Once destroyed, it comes back on free ground that a player can reach, or waits for some."""

    after: float = setting(0.0, "The wait.", "s", low=0, high=DURATION)
    times: int = setting(-1, "How often it comes back; -1 is always.", low=-1)
    margin: float = setting(0.0, "Least distance from the map's edge.", "px", low=0)
    clearance: float = setting(0.0, "Least distance from other bodies.", "px", low=0, high=DISTANCE)
    safety: float = setting(2.0, "A player cannot be harmed this long.", "s", low=0, high=DURATION)
    enter: Literal["ground", "gate", "top", "bottom", "left", "right"] = setting(
        "ground",
        "Anywhere on free ground; at the gate that it last passed, facing onward, or else where it "
        "started; or from outside, somewhere along that edge.",
    )
    outside: float = setting(24.0, "How far beyond that edge.", "px", low=0, high=DISTANCE)


class Relocate(ColumnComponent):
    """Jumps to other free ground now and then."""

    every: float = setting(3.0, "Between jumps.", "s", low=0, high=DURATION)
    waited: int = bookkeeping(0)  # ticks


@dataclass(eq=False)
class Returning:
    """Something waits to come back. It is also an event, as it begins to.

    Things that are alike and go together share one, unless they keep more than a place and a tag.
    """

    due: int  # tick
    blueprint: Blueprint
    kept: dict[type, Any]  # components of its last life, which replace the blueprint's
    died_at: tuple[float, float]
    body: int  # of its last life, which is there only during the event
    tries: int = 0  # to find room at its gate
    others: Floats = field(default_factory=_NOWHERE.view)  # where each of those that share it died

    def find(self, kind: type) -> Any:
        return self.kept.get(kind) or self.blueprint.components.get(kind)


@dataclass
class Returns:
    waiting: list[Returning] = bookkeeping(list)


def _yet_to_return(returns: Returns) -> list[tuple[Blueprint, int]]:
    """Of those that are alike, the one with the most lives stands for all."""
    alike: dict[tuple[Any, ...], list[Returning]] = {}
    for each in returns.waiting:
        alike.setdefault((each.blueprint, *each.kept), []).append(each)
    return [
        (Blueprint(blueprint.prefab, blueprint.components | best.kept), count)
        for (blueprint, *_), waiting in alike.items()
        for count in [sum(1 + len(each.others) for each in waiting)]
        for best in [max(waiting, key=lambda each: each.kept[Respawn].times)]
    ]


def players_left(world: World) -> list[int]:
    """The numbers of the players who have a body, or will have one again."""
    numbers = {player.number for _, (player,) in world.query(Player)}
    for each in world.resource(Returns).waiting:
        if Player in each.kept:
            numbers.add(each.kept[Player].number)
    return sorted(numbers)


def lives_of(world: World, number: int) -> int | None:
    """How many a player has left, the present one included; None unless they are counted."""
    bodies = [
        (each.kept.get(Player), each.kept[Respawn]) for each in world.resource(Returns).waiting
    ]
    bodies += [parts for _, parts in world.query(Player, Respawn)]
    times = [respawn.times for player, respawn in bodies if player and player.number == number]
    return times[0] + 1 if times and times[0] >= 0 else None


def queue_respawns(world: World, entities: list[int]) -> None:
    """Each comes back as its prefab or spawn made it, with any components that it gained since."""
    for alike in alike_batches(world, entities, Respawn, Tag):
        if world.get(alike[0], Respawn).times == 0:
            continue
        if {Position, Respawn, Tag}.issuperset(_kinds_kept(world, alike[0])):
            _queue(world, alike)
        else:
            for entity in alike:
                _queue(world, [entity])


def _kinds_kept(world: World, entity: int) -> list[type]:
    made_with = world.blueprint_of[entity].components
    return [it for it in world.kinds_of(entity) if it not in made_with or world.is_of_player(it)]


def _queue(world: World, alike: list[int]) -> None:
    first, places = alike[0], np.zeros((len(alike), 2))
    kept: dict[type, Any] = {it: clone(world.get(first, it)) for it in _kinds_kept(world, first)}
    kept[Respawn].times = max(kept[Respawn].times - 1, -1)
    if Health in kept:
        kept[Health].points = max(kept[Health].points, 1)
    if world.has(first, Position):
        at = world.records(Position).take(world.rows_of(alike))
        places[:, 0], places[:, 1] = at["x"], at["y"]
    due, (x, y) = world.tick + world.ticks(kept[Respawn].after), places[0].tolist()
    returning = Returning(due, world.blueprint_of[first], kept, (x, y), first, others=places[1:])
    world.resource(Returns).waiting.append(returning)
    world.emit(returning)


def forbid_return(world: World, things: list[int], tag: str) -> None:
    """Keep these things from coming back, and those with this tag that are waiting to."""
    for thing in things:
        if world.has(thing, Respawn):
            world.remove_component(thing, Respawn)
    returns = world.resource(Returns)
    returns.waiting = [each for each in returns.waiting if (each.find(Tag) or Tag()).name != tag]


def respawn(world: World) -> None:
    returns = world.resource(Returns)
    if not returns.waiting:
        return
    ground, tick = FreeGround(world), world.tick
    with standing_still(world):
        for each in list(islice(_those_due(returns.waiting, tick), _SEARCHES_A_TICK)):
            if place := _place(world, ground, each):
                returns.waiting.remove(each)
                ground.count_in(_bring_back(world, each, place))
            else:
                each.due = tick + world.ticks(_RETRY)


def _bring_back(world: World, returning: Returning, place: Point) -> int:
    safety = returning.kept[Respawn].safety
    entity = world.spawn(returning.blueprint, *returning.kept.values(), Position(*place))
    if world.has(entity, Player) and (health := world.find(entity, Health)):
        health.safe_until = world.tick + 1 + world.ticks(safety)
    return entity


def _those_due(waiting: list[Returning], tick: int) -> Iterator[Returning]:
    """One by one: as its turn comes, each parts from those that it shared with."""
    for index, each in enumerate(waiting):
        if each.due <= tick:
            if len(others := each.others):
                (x, y), each.others = others[0].tolist(), _NOWHERE
                rest = replace(each, kept=clone(each.kept), died_at=(x, y), others=others[1:])
                waiting.insert(index + 1, rest)
            yield each


def _place_on_track(world: World, ground: FreeGround, returning: Returning) -> Point | None:
    """It also turns the racer onward. If the gate is never safe, any free ground will do."""
    player, collider = returning.find(Player), returning.find(Collider)
    x, y = returning.died_at  # one legend entry may have placed many; its own start is the nearest
    if player and (point := seat_of(world, player.number).returns_to):
        markers = filter(None, (world.find(each, Position) for each in point.markers))
        places = np.array([(at.x, at.y) for at in markers] if point.markers else [point.near])
        x, y = point.near
        returning.kept[Heading] = Heading(point.heading)
    elif player:
        own = (it for it in world.level.spawns if it.blueprint.components.get(Player) == player)
        places = np.array([(spawn.x, spawn.y) for spawn in own])
    else:
        places = _starts(world.level).get(returning.blueprint, _NOWHERE)
    roomy = filter(None, (room_at(world, collider, at) for at in _nearest_first(places, x, y)))
    safe = next((place for place in roomy if _is_safe_place(world, collider, *place)), None)
    returning.tries += 1
    if safe is None and returning.tries * _RETRY > _LONGEST_WAIT_AT_GATE:
        return ground.place(collider, returning.died_at)
    return safe


@lru_cache(maxsize=2)
def _starts(level: Level) -> dict[Blueprint, Floats]:
    """The x and y of each place where the level puts one."""
    starts: dict[Blueprint, list[Point]] = {}
    for spawn in level.spawns:
        starts.setdefault(spawn.blueprint, []).append((spawn.x, spawn.y))
    return {blueprint: np.array(places, order="F") for blueprint, places in starts.items()}


def _nearest_first(places: Floats, x: float, y: float) -> Iterator[Point]:
    """Mostly the first will do, so the rest are sorted only when they are asked for."""
    if len(places):
        distances = hypot(places[:, 0] - x, places[:, 1] - y)
        yield places.item(nearest := distances.argmin(), 0), places.item(nearest, 1)
        yield from map(tuple, places[distances.argsort(kind="stable")[1:]].tolist())


def _place(world: World, ground: FreeGround, returning: Returning) -> Point | None:
    rules, collider = returning.kept[Respawn], returning.find(Collider)
    if rules.enter == "gate":
        return _place_on_track(world, ground, returning)
    if rules.enter == "ground":
        return ground.place(collider, returning.died_at, rules.margin, rules.clearance)
    width, height = world.tiles.width, world.tiles.height
    inset = max(rules.margin, reach_of(collider))
    if rules.enter in ("top", "bottom"):
        y = -rules.outside if rules.enter == "top" else height + rules.outside
        return world.random.uniform(inset, width - inset), y
    x = -rules.outside if rules.enter == "left" else width + rules.outside
    return x, world.random.uniform(inset, height - inset)


def relocate(world: World) -> None:
    rows, jumpers = world.rows_with(Relocate, Position), world.records(Relocate)
    jumpers["waited"][rows] += 1
    moments = jumpers["every"][rows] * world.level.settings.tick_rate
    due = rows[is_due(moments, jumpers["waited"][rows])]
    if not len(due):
        return
    jumpers["waited"][due], due = 0, in_order(world, Relocate, due)
    rules, has_rules = world.records(Respawn)[due], world.mask_with(Respawn)[due]
    FreeGround(world).scatter(due, rules["margin"] * has_rules, rules["clearance"] * has_rules)


def _is_safe_place(world: World, collider: Collider | None, x: float, y: float) -> bool:
    """Whether a body put here is on harmless ground, and clear of bodies and hazards."""
    tile = world.tiles.at(x, y)
    if tile is None or world.tiles.kinds[tile].blocks or world.tiles.kinds[tile].damage:
        return False
    return not any(
        world.has(other, Health)
        or world.has(other, Damage)
        or is_wall_for(world, other, collider or Collider())
        for other in world.near(x, y, reach_of(collider), Collider)
    )


def show_lives(world: World) -> list[Readout]:
    lives = {number: lives_of(world, number) for number in world.resource(Seats).people}
    return [
        Readout(f"× {left}", "ui/retry", 0x7BE07A, player=number)
        for number, left in lives.items()
        if left is not None
    ]


def setup(mod: Mod) -> None:
    mod.add_component(Respawn, of_player=True)
    mod.add_component(Relocate)
    mod.add_trait(
        Respawn,
        ComesBack,
        times=lambda respawn: respawn.times,
        anywhere=lambda respawn: respawn.enter not in ("ground", "gate"),
    )
    mod.add_trait(Returns, Makes, things=_yet_to_return, anywhere=True)
    mod.add_trait(Relocate, Jumps)
    mod.on_removals(Respawn, queue_respawns)
    mod.add_system(relocate, Phase.SPAWN, before="end_level", needs=Relocate)
    mod.add_system(respawn, Phase.SPAWN, before="end_level")
    mod.add_readout("Lives", show_lives)
