"""How far the players can get, as they open doors, break crates and change bodies."""

from collections.abc import Callable
from itertools import count

from game.components import Collider, Player
from game.ecs.entities import Blueprint
from game.engine.traits import Blocks, Gives, Opens, Shoots, Teleports
from game.level.model import Spawn
from game.lint.regions import Regions
from game.lint.things import Shape, Things, shape_of
from game.outlook import passage
from game.outlook.harm import Harm
from game.outlook.passage import Link, link_of, links_opened_by
from game.outlook.stock import NEW_BODIES, meets_walls, moves

_MOST_WORK = 40_000_000  # tiles, over all rounds; after that every door counts as open
_LEAST_ROUND = 200_000  # tiles that even a small map's round is taken to cost
_BY_OTHERS = ("bodies", "anything")


class Exploration:
    def __init__(self, things: Things, as_a_point: bool = False) -> None:
        """A point gets through every gap, as a shot nearly does."""
        self._things, self._harm = things, Harm(things)
        self._bodies = [spawn.blueprint for spawn in things.players]
        self._is_point = as_a_point
        self._passes_walls = False
        self._open_doors: set[Link] = set(things.deeds.opened)
        self.taken: set[Blueprint] = set()  # all that helps, and that a player can have or work
        self._is_all_open = False
        # An enemy's shot breaks a crate as well as a player's does.
        self._has_shots = any(
            things.has(each, Shoots)
            for blueprint, _ in things.roots()
            if not things.has(blueprint, Gives, *NEW_BODIES)
            for each in things.family(blueprint)
        )
        for blueprint in self._bodies + things.unseen_makers:
            self._take(blueprint)
        self._explore()

    def reaches(self, spawn: Spawn) -> bool:
        if self._passes_walls or not self._reached.isdisjoint(self._regions.touching(spawn)):
            return True
        family = self._things.family(spawn.blueprint)
        return any(passage.comes_by_itself(self._things, each) for each in family)

    def _explore(self) -> None:
        """Each round takes all that helps and is within reach, which may put more within reach."""
        things = self._things
        helps = [
            spawn
            for blueprint, spawns in things.groups.items()
            if Player not in blueprint.components
            if any(things.has(each, Opens, Gives, *NEW_BODIES) for each in things.family(blueprint))
            for spawn in spawns
        ]
        rounds = _MOST_WORK // max(things.walls.size, _LEAST_ROUND)
        mapped_for: tuple[Shape, int] | None = None
        for done in count():
            self._is_all_open = done >= rounds
            obstacles = [
                s for each, spawns in things.at_start.items() if self._blocks(each) for s in spawns
            ]
            body = self._smallest_body()
            if mapped_for != (body, len(obstacles)):  # obstacles only ever go
                mapped_for = body, len(obstacles)
                self._regions = Regions(things, body, obstacles)
            starts = *things.players, *things.landings
            self._reached = set[int]().union(*map(self._regions.touching, starts))
            self._follow_portals(self._regions, self._reached)
            roamed = self._roamed_by_others(obstacles)
            found = [each for each in helps if self.reaches(each) or self._acts_alone(each, roamed)]
            if not found:
                return
            taken = set(map(id, found))
            helps = [each for each in helps if id(each) not in taken]
            for blueprint in dict.fromkeys(each.blueprint for each in found):
                self._take(blueprint)

    def _take(self, blueprint: Blueprint) -> None:
        things = self._things
        for each in things.family(blueprint):
            self.taken.add(each)
            self._open_doors |= links_opened_by(things.of(each, Opens))
            self._has_shots |= things.has(each, Shoots)
            self._bodies += things.bodies_from(each)
            self._is_point |= bool(passage.collider_changes(things, each))
            self._passes_walls |= passage.may_pass_walls(things, each)
        self._passes_walls |= not all(map(meets_walls, self._bodies))

    def _smallest_body(self) -> Shape:
        shapes = {Shape()} if self._is_point else set(map(shape_of, self._bodies))
        if len(shapes) == 1:
            return shapes.pop()
        return Shape(radius=min(min(shape.reach) for shape in shapes))

    def _blocks(self, blueprint: Blueprint) -> bool:
        things = self._things
        if doors := things.of(blueprint, Blocks):
            opens = any(each.starts_open or link_of(each) in self._open_doors for each in doors)
            is_shut = Collider in blueprint.components and not (opens or self._is_all_open)
        else:
            is_shut = passage.is_solid(blueprint) and not self._slips_through(blueprint)
        return is_shut and passage.stands_firm(things, self._harm, blueprint, self._has_shots)

    def _slips_through(self, solid: Blueprint) -> bool:
        collider: Collider = solid.components[Collider]
        fits = collider.gap > 0 and 2 * max(self._smallest_body().reach) <= collider.gap
        return fits or collider.blocks == "foes"

    def _follow_portals(self, regions: Regions, reached: set[int]) -> None:
        things, rings = self._things, dict[Link, set[int]]()
        for blueprint, _ in things.roots(*things.traits.kinds(Teleports)):
            spawns = things.groups.get(blueprint, ())
            for each in things.family(blueprint):
                for portal in things.of(each, Teleports):
                    rings.setdefault(link_of(portal), set()).update(*map(regions.touching, spawns))
        while entered := [name for name, ends in rings.items() if ends & reached]:
            reached.update(*map(rings.pop, entered))

    def _roamed_by_others(self, obstacles: list[Spawn]) -> Callable[[Spawn], bool]:
        """Tells whether a moving thing other than a player's body, however small, may touch one."""
        things = self._things
        openers = things.possible(*things.traits.kinds(Opens))
        if not any(each.by in _BY_OTHERS for it in openers for each in things.of(it, Opens)):
            return lambda _: False
        movers = [
            (each, spawns)
            for blueprint, spawns in things.groups.items()
            for each in things.family(blueprint)
            if moves(each) and each not in self._bodies
        ]
        # What a rule moves or changes may come to be anywhere.
        is_loose = any(map(things.deeds.meddles_with, things.groups.keys() - self._bodies))
        if is_loose or not movers or not all(meets_walls(each) for each, _ in movers):
            return lambda _: is_loose or bool(movers)
        regions = Regions(things, Shape(), obstacles)
        roamed = set[int]().union(*(regions.touching(s) for _, spawns in movers for s in spawns))
        self._follow_portals(regions, roamed)
        return lambda spawn: not roamed.isdisjoint(regions.touching(spawn))

    def _acts_alone(self, spawn: Spawn, is_roamed: Callable[[Spawn], bool]) -> bool:
        """Whether it may help although no player's body gets to it."""
        things = self._things
        for each in things.family(spawn.blueprint):
            if moves(each) and things.has(each, Opens, Gives, *NEW_BODIES):
                return True
            for opener in things.of(each, Opens):
                is_shot_at = opener.by == "anything" and self._has_shots
                if opener.by == "itself" or is_shot_at:
                    return True
                if opener.by in _BY_OTHERS and is_roamed(spawn):
                    return True
        return False
