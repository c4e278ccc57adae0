"""All that one player makes of one moment. It holds only while the world is at that moment."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from math import inf

from game.bots.feats.cache import Cache
from game.bots.feats.duties import duties_of
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.hauls import Push, haul_costs, haul_plan, slides_on_of
from game.bots.feats.paths import Node, Paths, Traveller, flood_paths
from game.bots.feats.rays import shade_of
from game.bots.feats.remaining import path_down, remaining_to
from game.bots.feats.sites import Sites, Switch
from game.bots.forms.abilities import Form, FormChoice, forms_of
from game.bots.measures import spanned_by
from game.components import Trail
from game.engine.traits import Becomes, Leaves, Morphs, Pushes, Shoots
from game.engine.world import World
from game.outlook.passage import Link
from game.systems.seats import Seats

_NEAR_DOOR = 20  # tiles
_AT_BAY = 1.2  # points of way from the quarry, within which it gains nothing by going nearer
_NODES_A_SLICE = 2000
# What is done in the time of a tick.
_TILES_A_TICK, _CELLS_A_TICK, _NODES_A_TICK = 4000, 2000, 120  # put on a grid, flooded, and read
_TICKS_A_VIEW = 8  # at least


class View:
    def __init__(self, world: World, body: int, cache: Cache) -> None:
        self.world, self.body, self._cache = world, body, cache
        cache.work += max(_TICKS_A_VIEW, world.tiles.columns * world.tiles.rows / _TILES_A_TICK)
        prefab = world.prefab_of(body) or ""
        morphs = next(iter(world.traits_of(body, Morphs)), Morphs(Morphs, (), 0))
        if trail := world.find(body, Trail):
            morphs.lengths = {**morphs.lengths, prefab: trail.length}
        self.changes, self.forms = morphs.times, self._forms_of(morphs)
        if prefab not in morphs.prefabs:  # it cannot return to what it is
            own = self._forms_of(Morphs(morphs.kind, [prefab], 0, morphs.sheds))
            self.forms = self.forms + [each._replace(number=0) for each in own]
        self.index = next(n for n, it in enumerate(self.forms) if it.blueprint.prefab == prefab)
        self.form = self.forms[self.index]
        self.available = FormChoice(
            [it for it in self.forms if it is self.form or (it.number and self.changes)]
        )
        self.grid = NavGrid(world, body, self.forms)
        self.cell = self.grid.cell_of(body)

    def _forms_of(self, morphs: Morphs) -> list[Form]:
        key = tuple(morphs.prefabs), morphs.sheds, *morphs.lengths.items()
        return self._cache.recall(key, 0, lambda: forms_of(self.world, morphs))

    @cached_property
    def sites(self) -> Sites:
        return Sites(self.grid, self.body)

    @property
    def changes_freely(self) -> bool:
        """Its changes of form are not counted. If they are, `changes` has those that are left."""
        return self.changes < 0

    @property
    def skin(self) -> float:
        """In tiles, of the body as it has grown."""
        trail = self.world.find(self.body, Trail)
        return trail.length * trail.spacing / self.grid.size if trail else 0.0

    @property
    def longest_skin(self) -> float:
        """In tiles, of the forms that it can take."""
        return max(each.skin for each in self.available.all) / self.grid.size

    @property
    def is_a_race(self) -> bool:
        seats = self.world.resource(Seats)
        return (
            bool(self.sites.runners)
            or self.sites.has_a_clock
            or any(it.bot != "none" for it in seats.by_number.values())
        )

    def form_of(self, body: int) -> Form:
        """At a later moment."""
        prefab = self.world.prefab_of(body)
        return next((it for it in self.forms if it.blueprint.prefab == prefab), self.form)

    def paths(self, may_change: bool = True, to: Collection[int] | None = None) -> Iterator[Node]:
        """The cheapest first."""
        for node in (self.reach if may_change else self._flood(may_change)).nodes(to):
            self._cache.work += 1 / _NODES_A_TICK
            yield node

    def _flood(self, may_change: bool) -> Paths:
        world, grid = self.world, self.grid
        out = spanned_by(world, self.body) / grid.size
        who = Traveller(self.forms, self.index, self.cell, out, self.changes, self._of_use)
        held = {link for it in self.sites.switches if it.is_held for link in it.links}
        for cell, link in grid.doors.items():  # it would shut before the player came
            if link in held and grid.distance(cell, self.cell) > self.skin + 2:
                grid.obstacles[cell] = max(grid.obstacles[cell], self._obstacles_later[cell])
        shunned = {it.cell for it in self.sites.switches if not it.is_on and self.need(it) < 1}
        shunned |= {it.cell for it in self.sites.switches if it.is_held}
        shunned |= {cell + side for cell in grid.streams for side in (0, *grid.sides)}
        shunned.update(grid.cells_where(world.registry.traits.mask(world, Pushes)))
        self._cache.work += _TICKS_A_VIEW
        return flood_paths(grid, who, shunned, may_change)

    @cached_property
    def nodes(self) -> list[Node]:
        """The end of every way, in every form."""
        return list(self.paths())

    def survey(self) -> Iterator[None]:
        """Work out `nodes` a little at a time."""
        found, nodes = self.paths(), list[Node]()
        while some := list(islice(found, _NODES_A_SLICE)):
            nodes += some
            yield
        self.nodes = nodes

    @cached_property
    def reach(self) -> Paths:
        """The cells that it can get to just now, each with the cheapest way there."""
        return self._flood(may_change=True)

    @cached_property
    def _obstacles_later(self) -> list[int]:
        """As they will be once the player has left the switches that it works itself."""
        grid, obstacles = self.grid, self.grid.obstacles.copy()
        on = [it for it in self.sites.switches if it.is_on and (it.wears_off or it.is_for_shots)]
        links = {link for each in on for link in each.links}
        links -= {link for each in on if each.is_kept for link in each.links}
        for cell, link in grid.doors.items() if links else ():
            if link in links and grid.distance(cell, self.cell) > 1:
                is_shut = obstacles[cell] == Obstacle.DOOR
                obstacles[cell] = Obstacle.NONE if is_shut else Obstacle.DOOR
        return obstacles

    @cached_property
    def remaining(self) -> list[float]:
        """By cell, the points that lie between it and a target."""
        sites, points = self.sites, self._remaining_to(frozenset(self.sites.targets()))
        is_hunting = sites.quarry and not (sites.prizes or sites.homes)
        return [each if each > _AT_BAY else _AT_BAY for each in points] if is_hunting else points

    def _remaining_to(self, targets: frozenset[int]) -> list[float]:
        grid = self.grid
        is_bold = self.is_a_race or any(each.flies and each.hover == inf for each in self.forms)
        bodies = (it.prefab for pad in self.sites.pads for it in self.world.traits_of(pad, Becomes))
        is_bold |= any(it.flies for it in self._forms_of(Morphs(Morphs, sorted(set(bodies)))))
        key = bytes(self._obstacles_later), bytes(grid.is_pit), targets, is_bold
        work = len(self._obstacles_later) / _CELLS_A_TICK
        return self._cache.recall(
            key, work, lambda: remaining_to(grid, self._obstacles_later, targets, is_bold)
        )

    @cached_property
    def course(self) -> list[int]:
        """The cells to a target, through whatever is in the way."""
        return path_down(self.grid, self.remaining, self.cell)

    @cached_property
    def barred(self) -> list[int]:
        """The cells of the course that it cannot get to just now."""
        return [cell for cell in self.course if cell not in self.reach]

    @property
    def is_shut_out(self) -> bool:
        """Whether a door is next that no speed gets past, as something has to hold it open."""
        barred = next(iter(self.barred), 0)
        link, switches = self.grid.doors.get(barred), self.sites.switches
        is_near = barred and self.grid.distance(barred, self.cell) < _NEAR_DOOR
        return bool(is_near) and any(
            link in s.links and (s.is_held or s.is_for_shots) for s in switches
        )

    @cached_property
    def path_to_switch(self) -> list[int]:
        """The cells to a switch for the next shut door, if the player could not get to that."""
        return self.path_to_switch_of(next(iter(self.doors_on_course), 0), self.cell)

    @cached_property
    def doors_on_course(self) -> list[int]:
        """The cells of those that are shut."""
        return [cell for cell in self.course if self._obstacles_later[cell] == Obstacle.DOOR]

    def path_to_switch_of(self, door: int, start: int) -> list[int]:
        grid, link = self.grid, self.grid.doors.get(door)
        switches = [it for it in self.sites.switches if link in it.links and not it.is_for_shots]
        if not switches:
            return []
        way = path_down(grid, self._remaining_to(frozenset(it.cell for it in switches)), start)
        return way if any(grid.is_danger(it) or grid.harms[it] for it in way) else []

    @cached_property
    def _doors_ahead(self) -> set[Link]:
        """In the way of the player, or of what it has to send somewhere."""
        cells = [*self.course, *self.grid.own_beams]
        for crate, homes in self.sites.homes.items():
            cell = self.grid.cell_of(crate)
            for push in self.haul_plan(crate, homes):
                cells += range(cell, push.end + push.side, push.side)
                cell = push.end
        return {
            self.grid.doors[cell] for cell in cells if self._obstacles_later[cell] == Obstacle.DOOR
        }

    @cached_property
    def _shutters(self) -> set[Link]:
        """Of the open doors that would cut short a stream of shots or a beam."""
        grid = self.grid
        lit = (it for it in grid.doors if it in grid.streams or grid.is_danger(it))
        return {grid.doors[cell] for cell in lit if not grid.is_solid(cell)}

    def need(self, switch: Switch) -> float:
        """From 1, for one that works a door in the way, down to little."""
        if switch.links & self._doors_ahead:
            return 1.0
        if any(
            self.grid.doors.get(it) in switch.links & self.sites.shut for it in self.path_to_switch
        ):
            return 1.0
        if switch.links & self._shutters:
            return 0.8
        if switch.links.isdisjoint(self.grid.doors.values()):  # so a rule may wait for it
            return 0.7 if switch.cell in self.sites.errands else 0.15
        return 0.3 if switch.links & self.sites.shut else 0.05

    def hauls(self, crate: int, homes: tuple[int, ...]) -> dict[int, float]:
        slides_on = slides_on_of(self.world, crate)
        work, zone = 20 * len(self._obstacles_later) / _CELLS_A_TICK, self.sites.yards.get(crate)

        def find() -> dict[int, float]:
            yard = set(self.grid.zone(zone)) if zone else None
            return haul_costs(self.grid, homes, slides_on, yard)

        return self._cache.recall((homes, slides_on, zone), work, find)

    def haul_plan(self, crate: int, homes: tuple[int, ...]) -> Iterator[Push]:
        slides_on = slides_on_of(self.world, crate)
        return haul_plan(self.grid, self.hauls(crate, homes), self.grid.cell_of(crate), slides_on)

    def leaves(self, form: Form, husk: int) -> bool:
        left = self.world.registry.traits.of(form.blueprint.components, Leaves)
        return any(each.prefab == self.world.prefab_of(husk) for each in left[:1])

    def is_of_use(self, form: Form) -> bool:
        """Whether its husk is."""
        return self.forms.index(form) in self._of_use

    def is_needed(self, form: Form) -> bool:
        """Whether its husk keeps the course open."""
        return not self._of_use.get(self.forms.index(form), frozenset()).isdisjoint(self.course)

    @cached_property
    def _of_use(self) -> dict[int, frozenset[int]]:
        world, grid, of_use = self.world, self.grid, dict[int, frozenset[int]]()
        kept = [each for each in self.sites.switches if each.is_kept]
        for index, form in enumerate(self.forms):
            husks = [each for each in self.sites.husks if self.leaves(form, each)]
            cells = set(map(grid.cell_of, husks))
            fires = any(world.traits_of(each, Shoots) for each in husks)
            held = [it for it in kept if it.cell in cells]
            held += [it for it in kept if fires and it.entity in self.sites.guarded]
            shade, spared = shade_of(world, husks, grid.size / 2)
            held += [it for it in self.sites.switches if it.entity in spared]
            if held or fires or cells & grid.doors.keys() or duties_of(world).keys() & husks:
                links = {link for it in held for link in it.links}
                doors = [c for c, link in grid.doors.items() if link in links]
                of_use[index] = frozenset(doors + [grid.cell_at(*it) for it in shade])
        return of_use
