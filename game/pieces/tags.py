"""The words with which rules bring things in, change them, move them and ask after them, by tag."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from game.components import Collider, Health, Position, Tag, Velocity
from game.ecs.fields import component_table, setting
from game.engine.events import Sparks
from game.engine.merging import changed_prefab
from game.engine.mod import Mod
from game.engine.words import Does, Needs
from game.engine.world import World
from game.level.rules import PLAYERS
from game.pieces.grants import merge_for_good
from game.pieces.health import hurt
from game.pieces.respawning import forbid_return
from game.systems.eviction import evict_from, step_out
from game.systems.grouping import regroup
from game.systems.looks import sparkle
from game.systems.room import Point, make_room, reach_of
from game.systems.tags import count_tagged, is_gone, note_loss, tagged, watch_tagged, watch_tags
from game.systems.zones import Somewhere, places_for, tiles_to_lay
from game.util.limits import ENTITIES

_MOST_SPARKS = 32  # of one effect
_MOST_POINTS = 1_000_000


@dataclass(frozen=True)
class Spawning(Somewhere):
    spawn: str = setting("apple", "What it makes.", names="prefab")
    count: int = setting(1, "How many.", low=1, high=ENTITIES)
    tag: str = setting("", "They get this tag.", defines="tag")
    components: dict[str, Any] = component_table("Merged over the prefab's.")


@dataclass(frozen=True)
class Changing:
    change: str = setting(PLAYERS, "The things with this tag.", refers_to="tag")
    components: dict[str, Any] = component_table("Merged over theirs; `false` removes one.")

    def __post_init__(self) -> None:
        if not self.components:
            raise ValueError("write a component beside it, such as Patrol = { speed = 140 }.")
        for name in ("Player", "Position"):
            if self.components.get(name) is False:
                raise ValueError(f"it cannot take {name} away; remove takes the whole thing.")


@dataclass(frozen=True)
class Teleporting(Somewhere):
    teleport: str = setting(PLAYERS, "The things with this tag.", refers_to="tag")


@dataclass(frozen=True)
class Healing:
    heal: int = setting(1, "Health points, up to what each began with.", low=1, high=_MOST_POINTS)
    tag: str = setting(PLAYERS, "Whom it heals.", refers_to="tag")


@dataclass(frozen=True)
class Hurting:
    hurt: int = setting(1, "Health points.", low=1, high=_MOST_POINTS)
    tag: str = setting(PLAYERS, "Whom it harms.", refers_to="tag")


@dataclass(frozen=True)
class Count:
    tag: str = setting("", "Which things are counted.", refers_to="tag")
    at_least: int = setting(0, "So many or more.", low=0)
    at_most: int = setting(ENTITIES, "So many or fewer.", low=0)

    def __post_init__(self) -> None:
        if not self.tag or (self.at_least, self.at_most) == (0, ENTITIES):
            raise ValueError('it takes a tag and a bound, as in { tag = "bat", at_most = 2 }.')
        if self.at_least > self.at_most:
            raise ValueError("at_least is above at_most, so it can never hold.")


@dataclass(frozen=True)
class HealthShare:
    tag: str = setting("", "Whose health.", refers_to="tag")
    at_most: float = setting(1.0, "A share of what it began with: 0.5 is half.", low=0, high=1)
    above: float = setting(0.0, "And more than this share.", low=0, high=1)

    def __post_init__(self) -> None:
        if not self.tag:
            raise ValueError('it takes a tag, as in { tag = "boss", at_most = 0.5 }.')
        if self.above >= self.at_most:
            raise ValueError("no living thing has such a share. For a death, use gone.")


def spawn_things(world: World, order: Spawning) -> None:
    """Makes things, `at` a tile or on free tiles of a `zone`. Components may stand beside it."""
    blueprint = changed_prefab(world, order.spawn, order.components, order.tag)
    places = places_for(world, blueprint.components.get(Collider), order)
    for number, place in enumerate(islice(places, order.count)):
        _settle(world, world.spawn(blueprint, Position(*place)), order)
        if number < _MOST_SPARKS:
            world.emit(Sparks(*place))


def remove_things(world: World, tag: str) -> None:
    """Takes the things with that tag away for good, without a death."""
    things = tagged(world, tag)
    for at in filter(None, (world.find(each, Position) for each in things[:_MOST_SPARKS])):
        world.emit(Sparks(at.x, at.y))
    forbid_return(world, things, tag)
    world.destroy_many(things)


def change_things(world: World, order: Changing) -> None:
    """Merges the components beside it over the things with that tag."""
    retags = Tag in map(world.component, order.components)
    for thing in tagged(world, order.change):
        if retags:
            note_loss(world, thing)
        merge_for_good(world, thing, order.components)
        if retags and (tag := world.find(thing, Tag)):
            world.add(thing, Tag(tag.name))
        if "Collider" in order.components:
            make_room(world, thing)
    for name, fields in order.components.items():
        regroup(world, world.component(name), fields or ())


def teleport_things(world: World, order: Teleporting) -> None:
    """Puts the things with that tag `at` a tile, or on free tiles of a `zone`."""
    by_size: dict[float, Iterator[Point]] = {}
    for number, thing in enumerate(tagged(world, order.teleport)):
        if world.has(thing, Position):
            collider = world.find(thing, Collider)
            places = by_size.setdefault(reach_of(collider), places_for(world, collider, order))
            world.teleport(thing, *next(places))
            _settle(world, thing, order)
            if number < _MOST_SPARKS:
                sparkle(world, thing, "portal")


def _settle(world: World, thing: int, where: Somewhere) -> None:
    """A body that arrives in a wall steps out of it, and so does one that it arrives on."""
    at = world.get(thing, Position)
    if world.tiles.is_solid(*world.tiles.cell_at(at.x, at.y)) and world.has(thing, Velocity):
        step_out(world, thing, set(tiles_to_lay(world, where)))
    evict_from(world, thing)


def _healths(world: World, tag: str) -> list[tuple[Health, int]]:
    """Each with the points that it began with."""
    return [
        (health, world.blueprint_of[thing].components.get(Health, health).points)
        for thing in tagged(world, tag)
        if (health := world.find(thing, Health))
    ]


def heal_things(world: World, order: Healing) -> None:
    """Gives health back to the players, or to the things with a `tag`."""
    for health, full in _healths(world, order.tag):
        health.points = max(min(health.points + order.heal, full), health.points)


def hurt_things(world: World, order: Hurting) -> None:
    """Takes health from the players, or from the things with a `tag`, as a hit does."""
    for thing in tagged(world, order.tag):
        hurt(world, thing, order.hurt, "a trap")


def are_so_many(world: World, count: Count) -> bool:
    """While the number of things with a tag is within these bounds."""
    return count.at_least <= count_tagged(world, count.tag) <= count.at_most


def has_such_health(world: World, share: HealthShare) -> bool:
    """While some living thing with a tag has such a share of its health."""
    return any(
        share.above < min(health.points / max(full, 1), 1) <= share.at_most
        for health, full in _healths(world, share.tag)
    )


def _spawns(order: Spawning) -> Does:
    where: dict[str, Any] = {"at": order.at, "zone": order.zone, "tag": order.tag}
    return Does(spawns=order.spawn, count=order.count, components=order.components, **where)


def setup(mod: Mod) -> None:
    mod.add_condition(
        "gone",
        is_gone,
        str,
        refers_to="tag",
        needs=lambda tag: Needs(tag=tag, ends=True, ends_all=True),
        watches=watch_tags,
    )
    mod.add_condition(
        "count",
        are_so_many,
        Count,
        needs=lambda it: Needs(tag=it.tag) if it.at_least else Needs(hunts=it.tag),
        watches=watch_tags,
    )
    mod.add_condition(
        "health",
        has_such_health,
        HealthShare,
        needs=lambda it: Needs(tag=it.tag, ends=it.at_most < 1),
        watches=lambda world: watch_tagged(world, Health, "points"),
    )
    mod.add_effect("spawn", spawn_things, Spawning, does=_spawns)
    mod.add_effect(
        "remove", remove_things, str, refers_to="tag", does=lambda tag: Does(tag=tag, ends=True)
    )
    mod.add_effect(
        "change",
        change_things,
        Changing,
        does=lambda it: Does(tag=it.change, components=it.components),
    )
    mod.add_effect(
        "teleport",
        teleport_things,
        Teleporting,
        does=lambda it: Does(tag=it.teleport, moves=True, at=it.at, zone=it.zone),
    )
    mod.add_effect("heal", heal_things, Healing, does=lambda _: Does())
    mod.add_effect("hurt", hurt_things, Hurting, does=lambda it: Does(tag=it.tag, ends=True))
