"""Things come back, or jump, to free ground."""

from dataclasses import dataclass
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
from game.pieces.damage import Damage
from game.systems.grouping import in_order
from game.systems.placement import FreeGround
from game.systems.room import is_wall_for, reach_of, room_at
from game.systems.seats import Seats, seat_of
from game.util.limits import DISTANCE, DURATION
from game.util.trig import hypot
from game.util.values import clone

_RETRY = 0.25  # s between searches while there is no room
_LONGEST_WAIT_AT_GATE = 3.0  # s
_SEARCHES_A_TICK = 64  # the rest wait a tick, so that a massacre is no hitch


@dataclass
class Respawn:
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
    """Something waits to come back. It is also an event, as it begins to."""

    due: int  # tick
    blueprint: Blueprint
    kept: dict[type, Any]  # components of its last life, which replace the blueprint's
    died_at: tuple[float, float]
    body: int  # of its last life, which is there only during the event
    tries: int = 0  # to find room at its gate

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
        (Blueprint(blueprint.prefab, blueprint.components | best.kept), len(waiting))
        for (blueprint, *_), waiting in alike.items()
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


def queue_respawn(world: World, entity: int) -> None:
    """It comes back as its prefab or spawn made it, with any components that it gained since."""
    if (respawn := world.get(entity, Respawn)).times == 0:
        return
    blueprint = world.blueprint_of[entity]
    kept: dict[type, Any] = {
        kind: clone(world.get(entity, kind))
        for kind in world.kinds_of(entity)
        if kind not in blueprint.components or world.is_of_player(kind)
    }
    kept[Respawn].times = max(respawn.times - 1, -1)
    if Health in kept:
        kept[Health].points = max(kept[Health].points, 1)
    due = world.tick + world.ticks(respawn.after)
    died_at = (0.0, 0.0)
    if world.has(entity, Position):
        died_at = world.records(Position).item(world.row_of[entity])
    returning = Returning(due, blueprint, kept, died_at, entity)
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
    due = (each for each in returns.waiting if each.due <= tick)
    for each in list(islice(due, _SEARCHES_A_TICK)):
        rules = each.kept[Respawn]
        if rules.enter == "gate":
            place = _place_on_track(world, ground, each)
        else:
            place = _place(world, ground, each)
        if place is None:
            each.due = tick + world.ticks(_RETRY)
            continue
        returns.waiting.remove(each)
        entity = world.spawn(each.blueprint, *each.kept.values(), Position(*place))
        ground.count_in(entity)
        if world.has(entity, Player) and (health := world.find(entity, Health)):
            health.safe_until = world.tick + 1 + world.ticks(rules.safety)


def _place_on_track(
    world: World, ground: FreeGround, returning: Returning
) -> tuple[float, float] | None:
    """It also turns the racer onward. If the gate is never safe, any free ground will do."""
    player, collider = returning.find(Player), returning.find(Collider)
    x, y = returning.died_at  # one legend entry may have placed many; its own start is the nearest
    if player and (point := seat_of(world, player.number).returns_to):
        markers = filter(None, (world.find(each, Position) for each in point.markers))
        places, (x, y) = [(at.x, at.y) for at in markers], point.near
        places = places if point.markers else [point.near]
        returning.kept[Heading] = Heading(point.heading)
    else:
        places = [
            (spawn.x, spawn.y)
            for spawn in world.level.spawns
            if (player and spawn.blueprint.components.get(Player) == player)
            or (not player and spawn.blueprint is returning.blueprint)
        ]
    places.sort(key=lambda place: hypot(place[0] - x, place[1] - y))
    roomy = filter(None, (room_at(world, collider, place) for place in places))
    safe = next((place for place in roomy if _is_safe_place(world, collider, *place)), None)
    returning.tries += 1
    if safe is None and returning.tries * _RETRY > _LONGEST_WAIT_AT_GATE:
        return ground.place(collider, returning.died_at)
    return safe


def _place(world: World, ground: FreeGround, returning: Returning) -> tuple[float, float] | None:
    rules, collider = returning.kept[Respawn], returning.find(Collider)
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
    rate = world.level.settings.tick_rate
    due = rows[jumpers["waited"][rows] >= jumpers["every"][rows] * rate - 1e-6]
    if not len(due):
        return
    jumpers["waited"][due], due = 0, in_order(world, Relocate, due)
    margins, clearances = np.zeros((2, len(due)))
    for index in world.mask_with(Respawn)[due].nonzero()[0].tolist():
        rules = world.get(world.entity_at.item(due[index]), Respawn)
        margins[index], clearances[index] = rules.margin, rules.clearance
    FreeGround(world).scatter(due, margins, clearances)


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
    mod.on_removal(Respawn, queue_respawn)
    mod.add_system(relocate, Phase.SPAWN, before="end_level", needs=Relocate)
    mod.add_system(respawn, Phase.SPAWN, before="end_level")
    mod.add_readout("Lives", show_lives)
