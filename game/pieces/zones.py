"""The words with which rules ask who is in a zone, and lay its tiles."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.components import Collider, Position, Velocity
from game.ecs.fields import setting
from game.engine.mod import Mod
from game.engine.words import Does, Needs
from game.engine.world import World
from game.level.rules import PLAYERS
from game.systems.eviction import step_all_out
from game.systems.grouping import in_order
from game.systems.tags import rows_tagged, tagged
from game.systems.zones import (
    Somewhere,
    rows_around,
    tiles_to_lay,
    watch_zones,
    zones_at,
    zones_crossed,
)

Cell = tuple[int, int]


@dataclass(frozen=True)
class TagAndZone:
    tag: str = setting(PLAYERS, "Which things.", refers_to="tag")
    zone: str = setting("", "Where their centres must be.", refers_to="zone")

    def __post_init__(self) -> None:
        if not self.zone:
            raise ValueError('it takes a zone, as in { tag = "crate", zone = "store" }.')


@dataclass(frozen=True)
class Inside(TagAndZone):
    all: bool = setting(False, "Every one of them must be there.")


@dataclass(frozen=True)
class Laying(Somewhere):
    tile: int = setting(0, "Its number.", low=-1, refers_to="tile")


@dataclass(frozen=True)
class Cycling(Somewhere):
    cycle: tuple[int, ...] = setting((), "Tile numbers: [3, 0] swaps the two.", refers_to="tile")


def zones_entered(world: World) -> Mapping[str, bool]:
    return {name: True for body in tagged(world, PLAYERS) for name in zones_crossed(world, body)}


def is_entered(world: World, zone: str) -> bool:
    """While the centre of a player is in that zone. Rivals do not count."""
    return any(zone in zones_crossed(world, body) for body in tagged(world, PLAYERS))


def _places(world: World, asked: TagAndZone) -> list[tuple[float, float]]:
    """Of the things with the tag, less most of those that are outside the zone."""
    rects = [part.rect for part in world.level.zones[asked.zone]]
    corners = [end for x, y, w, h in rects for end in ((x, y), (x + w - 1, y + h - 1))]
    rows = rows_around(world, rows_tagged(world, asked.tag, Position), corners)
    return list(world.records(Position)[rows].tolist())


def is_inside(world: World, asked: Inside) -> bool:
    """While a thing with a tag is in a zone, or `all` of them are."""
    are_in = (asked.zone in zones_at(world, *place) for place in _places(world, asked))
    if asked.all:
        return 0 < sum(are_in) == len(rows_tagged(world, asked.tag, Position))
    return any(are_in)


def is_covered(world: World, asked: TagAndZone) -> bool:
    """While every tile of a zone has a thing with a tag on it."""
    cells = {world.tiles.cell_at(*place) for place in _places(world, asked)}
    return all(cell in cells for part in world.level.zones[asked.zone] for cell in part.cells())


def lay_tiles(world: World, order: Laying) -> None:
    """Lays that tile all over a `zone`, or `at` one place."""
    _lay(world, dict.fromkeys(tiles_to_lay(world, order), order.tile))


def cycle_tiles(world: World, order: Cycling) -> None:
    """In a `zone` or `at` a place, each of these tiles becomes the next; the last, the first."""
    following = dict(zip(order.cycle, (*order.cycle[1:], order.cycle[0]), strict=True))
    found = ((cell, world.tiles.get(*cell)) for cell in tiles_to_lay(world, order))
    _lay(world, {cell: following[tile] for cell, tile in found if tile in following})


def _lay(world: World, tiles: dict[Cell, int]) -> None:
    """A body that a wall is laid on steps out to the nearest floor."""
    ground = world.tiles
    new = {cell: number for cell, number in tiles.items() if ground.get(*cell) != number}
    walls = {
        cell for cell, n in new.items() if ground.kinds[n].blocks and not ground.is_solid(*cell)
    }
    ground.set_many(new)
    if walls:
        step_all_out(world, _bodies_beside(world, walls), walls)


def _bodies_beside(world: World, cells: set[Cell]) -> list[int]:
    rows = rows_around(world, world.rows_with(Position, Collider, Velocity), cells, margin=1)
    return [
        body
        for body in world.entity_at[in_order(world, Velocity, rows)].tolist()
        for at in [world.get(body, Position)]
        for column, row in [world.tiles.cell_at(at.x, at.y)]
        if any((column + x, row + y) in cells for x in (-1, 0, 1) for y in (-1, 0, 1))
    ]


def _gets_there(asked: TagAndZone) -> Needs:
    return Needs(tag=asked.tag, zone=asked.zone)


def setup(mod: Mod) -> None:
    mod.add_condition(
        "entered",
        is_entered,
        str,
        refers_to="zone",
        needs=lambda zone: Needs(tag=PLAYERS, zone=zone),
        watches=zones_entered,
    )
    mod.add_condition("inside", is_inside, Inside, needs=_gets_there, watches=watch_zones)
    mod.add_condition("covered", is_covered, TagAndZone, needs=_gets_there, watches=watch_zones)
    mod.add_effect(
        "tile", lay_tiles, Laying, does=lambda it: Does(lays=[it.tile], at=it.at, zone=it.zone)
    )
    mod.add_effect(
        "cycle", cycle_tiles, Cycling, does=lambda it: Does(lays=it.cycle, at=it.at, zone=it.zone)
    )
