"""The things in a world that a feat might be about, found by their traits."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from game.bots.feats.duties import duties_of
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.rays import end_of, hit_by_sentry, streams_of
from game.bots.feats.remaining import STEP
from game.bots.measures import is_moving
from game.bots.targets import is_for_shots
from game.components import Collider, Health, Player, Position, Team, Velocity
from game.engine.traits import (
    Attracts,
    Becomes,
    Belongs,
    Gives,
    Harms,
    Movable,
    Opens,
    Pursues,
    Shoots,
    Supplies,
    Unlocks,
)
from game.level.rules import PLAYERS
from game.outlook.passage import Link, links_opened_by
from game.outlook.plot import steps_to_come
from game.outlook.rule_targets import errands
from game.outlook.targets import next_goals, own_targets, supplies_of
from game.systems.room import reach_of
from game.systems.rules import RuleState
from game.systems.tags import tagged

_PASSING = 100.0  # px/s of a push, with which a thing will not stay on a switch
_MOST = 40  # things of one sort


class Switch(NamedTuple):
    entity: int
    cell: int
    links: frozenset[Link]
    is_held: bool
    is_on: bool
    is_for_shots: bool
    is_kept: bool  # something other than a player keeps it on
    wears_off: bool  # once nothing is on it

    @property
    def is_a_lever(self) -> bool:
        """It is on only under a player."""
        return self.wears_off and not (self.is_held or self.is_for_shots)


class Sites:
    """Lists hold entities, unless they say otherwise."""

    def __init__(self, grid: NavGrid, body: int) -> None:
        world, traits = grid.world, grid.world.registry.traits
        self._grid, self._here = grid, grid.cell_of(body)
        self.husks = grid.entities_where(traits.mask(world, Belongs))
        sentries = [each for each in self.husks if world.traits_of(each, Shoots)]
        self.has_sentry = bool(sentries)
        # What the sentries' shots end on.
        self.guarded = {it for each in sentries for it in hit_by_sentry(world, each, self.husks)}
        self.crates = self._nearest(grid.entities_where(traits.mask(world, Movable)))
        self.switches = list(self._switches())
        self.plates = [it for it in self.switches if it.is_held and not it.is_for_shots]
        self.shut = {
            link for cell, link in grid.doors.items() if grid.obstacles[cell] == Obstacle.DOOR
        }
        unmet = [name for name, each in world.standings().items() if not each.met]
        own, goals = own_targets(world, body), next_goals(world, unmet)

        def supplies(by: str) -> list[int]:
            masks = (supplies_of(world, own, goal=goal, by=by) for goal in goals)
            return self._nearest([each for mask in masks for each in grid.entities_where(mask)])

        self.prizes, self.quarry = supplies("touch"), supplies("death")  # that a goal wants
        self.has_goal = bool(self.prizes or self.quarry)
        self.meals = grid.entities_where(traits.mask(world, Supplies, goal="length"))
        self.pickups = grid.entities_where(traits.mask(world, Unlocks, Gives))
        self.pads = grid.entities_where(traits.mask(world, Becomes))
        is_foe = traits.mask(world, Supplies, by="death") | traits.mask(world, Pursues, Shoots)
        is_foe &= ~(traits.mask(world, Belongs) | world.table(Player).present)
        self.foes = self._nearest(grid.entities_where(is_foe))
        self.wards = self._wards(body)
        self.errands: list[int] = []  # cells in which a player would set off a rule
        self.homes: dict[int, tuple[int, ...]] = {}  # the cells in which a rule wants a crate
        self.drop_zones: list[int] = []  # cells in which one wants anything else
        self.yards: dict[int, str] = {}  # the zone outside which a rule takes a crate back
        self.has_a_clock = False  # that a rule starts, and that harms a player when it runs out
        self.runners: dict[int, int] = {}  # what loses the level by coming to a cell, and that cell
        if self.wards:
            self.quarry += [e for e in self.foes if world.has(e, Health) and e not in self.quarry]
        if world.level.rules:
            self._note_rules()

    def targets(self) -> list[int]:
        """The cells that lead to a win, as far as can be told."""
        cell_of = self._grid.cell_of
        if self.has_goal:
            return [cell_of(each) for each in self.prizes or self.quarry]
        astray = [each for each, home in self.homes.items() if cell_of(each) not in home]
        return [cell_of(each) for each in astray or self.quarry] or self.errands

    @cached_property
    def moving_husks(self) -> list[int]:
        """The husks that are rolling, or aboard a raft."""
        world, grid, by_prefab = self._grid.world, self._grid, dict[object, int]()
        for husk in self.husks:
            at = world.get(husk, Position)
            is_aboard = grid.harms[grid.cell_of(husk)] and grid.bears(at.x, at.y)
            if is_aboard or is_moving(world, husk):
                by_prefab[world.prefab_of(husk)] = husk
        return list(by_prefab.values())

    @cached_property
    def crossings(self) -> set[int]:
        """The cells in which a skin would hold up a rival."""
        grid, cells = self._grid, set[int]()
        for runner, end in self.runners.items():
            for cell in grid.between(grid.cell_of(runner), end):
                cells |= {cell, *(cell + side for side in grid.sides)}
        return cells

    def lead_over_runners(self) -> float:
        """In points, by how far the rivals that a rule waits for still have to go just now."""
        grid, runners = self._grid, self.runners
        alive = filter(self._grid.world.is_alive, runners)
        return STEP * min(
            (grid.distance(grid.cell_of(it), runners[it]) for it in alive), default=0.0
        )

    @cached_property
    def backstops(self) -> list[int]:
        """The cells in which a husk would stop a sliding crate at its home."""
        grid = self._grid
        homes = {it for each in self.homes.values() for it in each if grid.frictions[it]}
        cells = {home + side for home in homes for side in grid.sides}
        return sorted(cell for cell in cells if grid.is_footing(cell))

    def _wards(self, body: int) -> list[int]:
        """What the foes go for, and is on the player's side."""
        world, team = self._grid.world, self._grid.world.find(body, Team) or Team()
        lures = self._grid.entities_where(world.registry.traits.mask(world, Attracts))
        return [e for e in lures if e not in self.husks and world.find(e, Team) == team]

    def _nearest(self, entities: list[int]) -> list[int]:
        grid = self._grid
        if len(entities) <= _MOST:
            return entities
        ranked = sorted(entities, key=lambda each: grid.distance(grid.cell_of(each), self._here))
        return ranked[:_MOST]

    def _switches(self) -> Iterator[Switch]:
        grid, world = self._grid, self._grid.world
        fired_on = {end_of(world, each)[1] for each in streams_of(world)}
        fired_on |= self.guarded | {it for it in duties_of(world).values() if isinstance(it, int)}
        for entity, opener in world.registry.traits.each(world, Opens):
            if opener.by == "carrier" or not (opener.names and world.has(entity, Position)):
                continue
            is_on, is_shot = opener.by == "itself", is_for_shots(world, entity, opener)
            is_kept = is_on and (entity in fired_on if is_shot else self._is_weighed(entity))
            links = frozenset(links_opened_by([opener]))
            cell = grid.cell_of(entity)
            is_held = opener.is_held and not (opener.by == "players" or opener.is_for_players)
            yield Switch(entity, cell, links, is_held, is_on, is_shot, is_kept, opener.is_held)

    def _is_weighed(self, entity: int) -> bool:
        world, at = self._grid.world, self._grid.world.get(entity, Position)
        near = world.near(at.x, at.y, reach_of(world.find(entity, Collider)))
        speeds = {each: it for each in near if (it := world.find(each, Velocity))}
        near = [e for e, it in speeds.items() if abs(it.push_x) + abs(it.push_y) < _PASSING]
        return any(world.traits_of(e, t) for e in near for t in (Belongs, Movable, Pursues))

    def _beside(self, entity: int) -> list[int]:
        """The cells in which a crate would touch it."""
        grid, world = self._grid, self._grid.world
        at, reach = world.get(entity, Position), reach_of(world.find(entity, Collider))
        return grid.covered(at.x, at.y, reach, reach, 0.0)

    def _note_rules(self) -> None:
        grid, world = self._grid, self._grid.world
        effects = [it for step in steps_to_come(world) if step.rule.recurs for _, it in step.does]
        fleeting = {it.tag for it in effects if it.ends and it.tag}  # a rule will take these away
        self.crates = [e for e in self.crates if not any(e in tagged(world, it) for it in fleeting)]
        for errand in errands(world):
            acted_on = {e for _, it in errand.step.does if it.tag for e in tagged(world, it.tag)}
            if (
                errand.step.does
                and all(it.moves for _, it in errand.step.does)
                and acted_on <= {*self.crates}
            ):
                continue  # it only puts crates back, which going back to a moment does too
            if errand.is_new or not acted_on.isdisjoint(self.quarry):
                things = [each for each in errand.touch if world.has(each, Position)]
                self.errands += [grid.cell_of(e) for e in things if e not in self.crates]
                self.errands += [grid.cell(*each) for each in errand.spots[::4]]
            is_idle = acted_on.issuperset(errand.harm) and len(errand.step.does) == 1
            if (errand.is_new or not self.has_goal) and not is_idle:
                victims = [each for each in errand.harm if world.has(each, Position)]
                self.quarry += [each for each in victims if each not in self.quarry]
        self.quarry = [
            each for each in self.quarry if world.has(each, Health) and each not in self.wards
        ]
        for crate in (each for each in self.crates if world.traits_of(each, Harms)):
            self.homes[crate] = tuple(it for each in self.quarry for it in self._beside(each))
        fired = world.resource(RuleState).fired
        for step in steps_to_come(world):
            harms = step.loses or any(it.ends and it.tag == PLAYERS for _, it in step.does)
            self.has_a_clock |= harms and any(it.is_timed and it.made for _, it in step.needs)
            for needs in step.unless:
                if needs.zone and any(it.moves and it.tag == needs.tag for _, it in step.does):
                    self.yards.update(dict.fromkeys(tagged(world, needs.tag), needs.zone))
            for _, needs in () if step.number in fired else step.needs:
                if needs.zone and needs.tag != PLAYERS:
                    cells = tuple(grid.zone(needs.zone))
                    if step.loses:
                        movers = (it for it in tagged(world, needs.tag) if it not in self.crates)
                        self.runners.update(dict.fromkeys(movers, cells[len(cells) // 2]))
                        continue
                    crates = [each for each in tagged(world, needs.tag) if each in self.crates]
                    for crate in crates:
                        taken = {grid.cell_of(each) for each in self.crates if each != crate}
                        self.homes[crate] = tuple(it for it in cells if it not in taken) or cells
                    self.drop_zones += (
                        [] if crates or needs.tag in fleeting else [cells[len(cells) // 2]]
                    )
