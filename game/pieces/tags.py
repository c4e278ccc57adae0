"""The words with which rules bring things in, change them, move them and ask after them, by tag."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from game.components import Collider, Health, Position, Tag, Velocity
from game.ecs.fields import component_table, setting
from game.engine.events import Sparks
from game.engine.merging import changed_prefab
from game.engine.mod import Mod
from game.engine.words import Does, Needs
from game.engine.world import World
from game.level.rules import PLAYERS
from game.pieces.grants import merge_for_good
from game.pieces.health import hurt_many
from game.pieces.respawning import forbid_return
from game.systems.arrivals import Places
from game.systems.eviction import evict_from_all, step_all_out
from game.systems.grouping import regroup, rows_having
from game.systems.looks import sparkle
from game.systems.room import make_room, reach_of, shapes_at
from game.systems.tags import count_tagged, is_gone, note_losses, tagged, watch_tagged, watch_tags
from game.systems.zones import Somewhere, tiles_to_lay
from game.util.batches import batches_of
from game.util.kernel_types import Ints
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
    places, parts, count = Places(world, order), blueprint.components, 0
    while count < order.count:
        x, y = places.take(order.count - count, parts.get(Collider), Health in parts)
        made = world.spawn_many(blueprint, {Position: {"x": x, "y": y}})
        _settle(world, world.rows_of(made), order)
        for index in range(min(len(made), _MOST_SPARKS - count)):
            world.emit(Sparks(x.item(index), y.item(index)))
        count += len(made)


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
            note_losses(world, [thing])
        merge_for_good(world, thing, order.components)
        if retags and (tag := world.find(thing, Tag)):
            world.add(thing, Tag(tag.name))
        if "Collider" in order.components:
            make_room(world, thing)
    for name, fields in order.components.items():
        regroup(world, world.component(name), fields or ())


def teleport_things(world: World, order: Teleporting) -> None:
    """Puts the things with that tag `at` a tile, or on free tiles of a `zone`."""
    rows = rows_having(world, np.array(tagged(world, order.teleport), np.int64), Position)
    rows, by_size = rows[rows >= 0], dict[float, Places]()
    things, is_waiting = world.entity_at[rows].tolist(), np.ones(len(world.entity_at), np.bool_)
    for batch in batches_of(*shapes_at(world, rows), world.mask_with(Health)[rows]):
        first, left = things[batch[0]], rows[batch]
        collider, has_health = world.find(first, Collider), world.has(first, Health)
        places = by_size.setdefault(reach_of(collider), Places(world, order))
        while len(left):
            x, y = places.take(len(left), collider, has_health, leaving=rows[is_waiting[rows]])
            going, left = left[: len(x)], left[len(x) :]
            is_waiting[going] = False
            world.teleport_many(going, x, y)
            _settle(world, going, order)
    for thing in things[:_MOST_SPARKS]:
        sparkle(world, thing, "portal")


def _settle(world: World, rows: Ints, where: Somewhere) -> None:
    """A body that arrives in a wall steps out of it, and so does one that it arrives on."""
    in_wall = world.tiles.are_solid(*world.tiles.cells_at(world.read(Position)[rows]))
    if stuck := world.entity_at[rows[in_wall & world.mask_with(Velocity)[rows]]].tolist():
        step_all_out(world, stuck, set(tiles_to_lay(world, where)))
    evict_from_all(world, rows)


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
    hurt_many(world, world.rows_of(tagged(world, order.tag)), order.hurt, "a trap")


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
