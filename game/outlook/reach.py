"""Which rooms the players of a running world can still get into. In doubt, they can."""

from collections.abc import Iterator
from functools import cached_property

from game.components import Collider, Player, Position, Velocity
from game.ecs.entities import Blueprint
from game.engine.traits import (
    Blocks,
    ComesBack,
    Jumps,
    Opens,
    Shoots,
    Spares,
    Supplies,
    Teleports,
    Trait,
)
from game.engine.world import World
from game.outlook import passage
from game.outlook.harm import Harm
from game.outlook.live_stock import LiveStock
from game.outlook.passage import Link, link_of, links_opened_by
from game.outlook.rooms import filled_cells, rooms_of
from game.outlook.stock import SOURCES, Gift, meets_walls, moves, part
from game.systems.surroundings import solid_rows

_MOST_THINGS = 256  # of one trait; more than this are not looked at, so that no tick is slow


class TooManyError(Exception):
    """Nothing can be told about so many things within a tick."""


class Reach:
    """Raises TooManyError."""

    def __init__(self, world: World, stock: LiveStock, harm: Harm, walls_matter: bool) -> None:
        self._world, self._stock, self._harm = world, stock, harm
        self._rooms = rooms_of(world.level, world.registry)
        self._players = [stock.thing(entity) for entity in world.entities_with(Player)]
        places = [at for each in self._players if (at := part(each, Position))]
        self._reached = set[int]().union(*(self._rooms.touching(p.x, p.y, None) for p in places))
        is_free = not self._reached or self._are_plainly_free()
        shut = {} if is_free else self._shut_doorways()
        self._is_everywhere = is_free or not (shut or walls_matter)
        if not self._is_everywhere:
            self._explore(shut)
            self._is_everywhere |= not walls_matter and shut.keys() <= self._reached

    def supply(self, goal: str, enough: float) -> float:
        """At most how much can be had for a goal within these rooms."""
        stock = self._stock
        if self._is_everywhere:
            return enough
        total = sum(stock.supply(each, goal) for each in (stock.waiting, *stock.unseen_makers))
        for thing in self._things(*SOURCES, Supplies):
            if total >= enough:
                break
            if (supply := stock.supply(thing, goal)) and self._may_count(thing, goal):
                total += supply
        return total if total >= enough or self._are_confined() else enough  # the dearest is last

    def _may_count(self, thing: Blueprint, goal: str) -> bool:
        stock, harm = self._stock, self._harm
        return self._reaches(thing) or any(
            harm.passes_walls or harm.can_kill_unaided(each)
            for each in stock.family(thing)
            if stock.has(each, Supplies, goal=goal, by="death")
        )

    def _are_plainly_free(self) -> bool:
        is_changing = self._stock.changes.ways or bool(self._world.tiles.changed)
        return is_changing or not all(map(self._is_held, self._players))

    def _is_held(self, body: Blueprint) -> bool:
        """One that comes back at its gate, or where it started, may be past any door."""
        return meets_walls(body) and not self._stock.has(body, ComesBack)

    def _are_confined(self) -> bool:
        """Whether walls and doors hold the players, whatever they pick up or turn into."""
        stock = self._stock
        roots, bodies = [root for root, _ in stock.roots()], list[Blueprint]()
        if any(passage.may_appear_anywhere(stock, root) for root in roots):
            return False
        for each in (each for root in roots for each in stock.family(root)):
            bodies += stock.bodies_from(each)
            if passage.may_pass_walls(stock, each) or (
                isinstance(each, Gift) and stock.has(each, ComesBack)
            ):
                return False
        return all(map(self._is_held, bodies))

    def _explore(self, shut: dict[int, set[Link]]) -> None:
        stock, reached = self._stock, self._reached
        # Whatever has yet to be made or to come back is taken to be within reach.
        to_come = [each for root, _ in stock.roots() for each in stock.family(root)[1:]]
        if any(stock.has(each, Teleports) for each in to_come):
            self._is_everywhere = True
        opened = links_opened_by(each for thing in to_come for each in stock.of(thing, Opens))
        opened |= stock.deeds.opened
        openers, rings = list(self._things(Opens)), self._rings()
        waiting = list(reached)
        while True:
            while waiting:
                for room in self._rooms.beside.get(waiting.pop(), set()) - reached:
                    if room not in shut or not opened.isdisjoint(shut[room]):
                        reached.add(room)
                        waiting.append(room)
            found = [each for each in openers if self._may_be_worked(each)]
            entered = [link for link, ends in rings.items() if not reached.isdisjoint(ends)]
            if not (found or entered):
                return
            openers = [each for each in openers if each not in found]
            opened |= links_opened_by(each for thing in found for each in stock.of(thing, Opens))
            reached.update(*map(rings.pop, entered))
            waiting = list(reached)

    def _shut_doorways(self) -> dict[int, set[Link]]:
        """By room, the links that would open it."""
        stock, world, shut = self._stock, self._world, {}
        has_shots = stock.any_has(Shoots) or any(stock.present(*stock.traits.kinds(Spares)))
        rows = solid_rows(world)
        at = world.table(Position).records[rows]
        is_in_doorway = self._rooms.are_doorways(at["x"], at["y"])
        for entity in world.entity_at[rows[is_in_doorway]].tolist():
            thing = stock.thing(entity)
            # A mod's own start comes later, and may have yet to open such a door.
            if not world.time and any(each.starts_open for each in stock.of(thing, Blocks)):
                continue
            if passage.stands_firm(stock, self._harm, thing, has_shots):
                place = thing.components[Position]
                for each in filled_cells(world.level, place.x, place.y, part(thing, Collider)):
                    shut[self._rooms.doorways.get(each, 0)] = {
                        *map(link_of, stock.of(thing, Blocks))
                    }
        return shut

    def _rings(self) -> dict[Link, set[int]]:
        rings: dict[Link, set[int]] = {}
        for thing in self._things(Teleports):
            self._is_everywhere |= moves(thing) or self._stock.has(thing, Jumps, ComesBack)
            for each in self._stock.of(thing, Teleports):
                rings.setdefault(link_of(each), set()).update(self._touching(thing))
        return rings

    def _may_be_worked(self, opener: Blueprint) -> bool:
        stock = self._stock
        ways = {each.by for each in stock.of(opener, Opens)}
        if self._reaches(opener) or ways & {"carrier", "itself"} or moves(opener):
            return True
        return ways != {"players"} and (
            stock.any_has(Shoots)
            or any(Player not in each.components for each in stock.possible(Velocity))
        )

    def _reaches(self, thing: Blueprint) -> bool:
        if not self._reached.isdisjoint(self._touching(thing)):
            return True
        stock, family = self._stock, self._stock.family(thing)
        shots = {gun.prefab for each in family for gun in stock.of(each, Shoots)}
        movers = [each for each in family if moves(each) or each.prefab in shots]
        return any(passage.comes_by_itself(stock, each) for each in family) or any(
            self._may_get_out or not meets_walls(each) for each in movers
        )

    @cached_property
    def _may_get_out(self) -> bool:
        """Whether something other than a player may open its own way, or take a portal."""
        traits, world = self._stock.traits, self._world
        return bool(traits.count(world, Teleports)) or any(
            each.by != "players" and each.names for _, each in traits.each(world, Opens)
        )

    def _touching(self, thing: Blueprint) -> set[int]:
        at = part(thing, Position)
        return self._rooms.touching(at.x, at.y, part(thing, Collider)) if at else set()

    def _things(self, *traits: type[Trait]) -> Iterator[Blueprint]:
        world = self._world
        entities = world.entity_at[self._stock.traits.mask(world, *traits)]
        yield from map(self._stock.thing, entities[:_MOST_THINGS].tolist())
        if len(entities) > _MOST_THINGS:
            raise TooManyError
