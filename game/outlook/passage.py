"""The one account of what can be passed, for `check`, the bots and a running level."""

from collections.abc import Iterable

from game.components import Collider, Health, Lifetime, Player
from game.ecs.entities import Blueprint
from game.engine.traits import (
    Blocks,
    ComesBack,
    Gives,
    Harms,
    Jumps,
    Makes,
    Opens,
    Resists,
    Supplies,
    Teleports,
)
from game.engine.world import World
from game.outlook.harm import Harm
from game.outlook.stock import Stock, meets_walls, moves, part

Link = tuple[type, str]  # a component and a name, so that one piece's links never meet another's


def link_of(trait: Blocks | Teleports) -> Link:
    return trait.kind, trait.name


def links_opened_by(openers: Iterable[Opens]) -> set[Link]:
    return {(each.what, name) for each in openers for name in each.names}


def keys_of(world: World, body: int) -> set[Link]:
    """What opens for a body as it arrives."""
    carried = world.registry.traits.of_entity(world, body, Opens)
    return links_opened_by(each for each in carried if each.by == "carrier")


def opens_for(world: World, solid: int, body: int) -> bool:
    """Whether it is a door to which the body has the key."""
    locks = world.registry.traits.of_entity(world, solid, Blocks)
    return bool(locks) and not keys_of(world, body).isdisjoint(map(link_of, locks))


def gives_way(world: World, body: int, marker: int, solid: int) -> bool:
    """Whether a solid thing is no obstacle to a body that arrives on a marker, such as a portal."""
    return solid in (body, marker) or opens_for(world, solid, body)


def stands_firm(stock: Stock, harm: Harm, thing: Blueprint, has_shots: bool) -> bool:
    """Whether it will neither move, expire, be picked up nor be broken."""
    has = thing.components
    if moves(thing) or Lifetime in has or Player in has or stock.has(thing, Jumps, Gives, Opens):
        return False
    if stock.has(thing, Supplies, by="touch") or stock.deeds.meddles_with(thing):
        return False
    if Health not in has:
        return True
    needs_shots = any(each.shots_only for each in stock.of(thing, Resists))
    return not (has_shots or (not needs_shots and stock.any_has(Harms)) or harm.perishes(thing))


def comes_by_itself(stock: Stock, thing: Blueprint) -> bool:
    """Whether it, or what it makes, may turn up where a player is."""
    has = thing.components
    may_end = Lifetime in has or (Health in has and not stock.has(thing, Supplies, by="death"))
    return (
        stock.has(thing, Jumps)
        or stock.deeds.meddles_with(thing)
        or (may_end and stock.has(thing, ComesBack))
        or any(each.anywhere for each in stock.of(thing, Makes))
        or (moves(thing) and not meets_walls(thing))
    )


def may_appear_anywhere(stock: Stock, thing: Blueprint) -> bool:
    """Whether it makes a player, or brings one back where no way may lead."""
    returns = stock.of(thing, ComesBack) if Player in thing.components else []
    return any(each.anywhere for each in returns) or any(
        Player in each.components for each in stock.family(thing)[1:]
    )


def collider_changes(stock: Stock, thing: Blueprint) -> list[object]:
    """What it may do to a body's Collider: set some fields, or replace or remove it."""
    return [table["Collider"] for table in stock.gifts(thing) if "Collider" in table]


def may_pass_walls(stock: Stock, thing: Blueprint) -> bool:
    """Whether it may let a body do so."""
    changes = collider_changes(stock, thing)
    return any(not isinstance(each, dict) or each.get("on_wall") == "pass" for each in changes)


def is_solid(thing: Blueprint) -> bool:
    body = part(thing, Collider)
    return body is not None and body.solid
