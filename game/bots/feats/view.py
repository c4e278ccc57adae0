"""All that one player makes of one moment. It holds only while the world is at that moment."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any, TypeVar

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.hauls import Push, haul_costs, haul_plan
from game.bots.feats.posts import posts_of
from game.bots.feats.rays import shade_of
from game.bots.feats.sites import Sites, Switch
from game.bots.feats.ways import STEP, Stop, Traveller, Ways, descent, flood, slope_to
from game.bots.forms.abilities import Form, forms_of
from game.components import Position, Trail, Velocity
from game.engine.traits import Becomes, Leaves, Morphs, Movable, Pushes, Shoots, Straddles
from game.engine.world import World
from game.outlook.passage import Link
from game.systems.seats import Seats
from game.systems.zones import cells_of

T = TypeVar("T")
_MOST_KEPT = 300
_NEAR_DOOR = 20  # tiles
_AT_BAY = 1.2  # points of way from the quarry, within which it gains nothing by going nearer
_STOPS_A_SLICE = 2000
# What is done in the time of a tick.
_CHARTED_A_TICK = 4000  # tiles
_STOPS_A_TICK, _CELLS_A_TICK, _TICKS_A_VIEW = 120, 2000, 8


@dataclass
class Notebook:
    """What views have worked out, and the work that it took, in ticks."""

    work: float = 0.0
    kept: dict[Hashable, Any] = field(default_factory=dict)

    def recall(self, key: Hashable, work: float, find: Callable[[], T]) -> T:
        if key not in self.kept:
            if len(self.kept) > _MOST_KEPT:
                self.kept.clear()
            self.kept[key], self.work = find(), self.work + work
        found: T = self.kept[key]
        return found


class View:
    def __init__(self, world: World, body: int, notebook: Notebook) -> None:
        self.world, self.body, self._notebook = world, body, notebook
        notebook.work += max(
            _TICKS_A_VIEW, world.tiles.columns * world.tiles.rows / _CHARTED_A_TICK
        )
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
        self.chart = Chart(world, body, self.forms)
        self.cell = self.chart.cell_of(body)

    def _forms_of(self, morphs: Morphs) -> list[Form]:
        key = tuple(morphs.prefabs), morphs.sheds, *morphs.lengths.items()
        return self._notebook.recall(key, 0, lambda: forms_of(self.world, morphs))

    @cached_property
    def sites(self) -> Sites:
        return Sites(self.chart, self.body)

    @property
    def skin(self) -> float:
        """In tiles, of the body as it has grown."""
        trail = self.world.find(self.body, Trail)
        return trail.length * trail.spacing / self.chart.size if trail else 0.0

    @property
    def longest_skin(self) -> float:
        """In tiles, of the forms that it can take."""
        return max(each.skin for each in self.able(lambda _: True)) / self.chart.size

    @property
    def is_a_race(self) -> bool:
        seats = self.world.resource(Seats)
        return (
            bool(self.sites.runners)
            or self.sites.has_a_clock
            or any(it.bot != "none" for it in seats.by_number.values())
        )

    def able(self, suits: Callable[[Form], object]) -> list[Form]:
        """Of the forms that it has or can take."""
        return [
            f for f in self.forms if suits(f) and (f is self.form or (f.number and self.changes))
        ]

    def form_of(self, body: int) -> Form:
        """At a later moment."""
        prefab = self.world.prefab_of(body)
        return next((it for it in self.forms if it.blueprint.prefab == prefab), self.form)

    def room(self, cell: int, side: int) -> tuple[int, int]:
        """The square of so many tiles a side that a cell is in."""
        row, column = divmod(cell, self.chart.width)
        return column // side, row // side

    def ways(self, may_change: bool = True, to: Collection[int] | None = None) -> Iterator[Stop]:
        """The cheapest first."""
        for stop in (self.reach if may_change else self._flood(may_change)).stops(to):
            self._notebook.work += 1 / _STOPS_A_TICK
            yield stop

    def _flood(self, may_change: bool) -> Ways:
        world, chart = self.world, self.chart
        out = sum(each.gone for each in world.traits_of(self.body, Straddles)) / chart.size
        who = Traveller(self.forms, self.index, self.cell, out, self.changes, self._of_use)
        held = {link for it in self.sites.switches if it.is_held for link in it.links}
        for cell, link in chart.doors.items():  # it would shut before the player came
            if link in held and chart.gap(cell, self.cell) > self.skin + 2:
                chart.bars[cell] = max(chart.bars[cell], self.bars[cell])
        shunned = {it.cell for it in self.sites.switches if not it.is_on and self.need(it) < 1}
        shunned |= {it.cell for it in self.sites.switches if it.is_held}
        shunned |= {cell + side for cell in chart.streams for side in (0, *chart.sides)}
        shunned.update(chart.cells_where(world.registry.traits.mask(world, Pushes)))
        self._notebook.work += _TICKS_A_VIEW
        return flood(chart, who, shunned, may_change)

    @cached_property
    def stops(self) -> list[Stop]:
        return list(self.ways())

    def survey(self) -> Iterator[None]:
        """Work out `stops` a little at a time."""
        ways, stops = self.ways(), list[Stop]()
        while some := list(islice(ways, _STOPS_A_SLICE)):
            stops += some
            yield
        self.stops = stops

    @cached_property
    def reach(self) -> Ways:
        return self._flood(may_change=True)

    @cached_property
    def bars(self) -> list[int]:
        """As they will be once the player has left the switches that it works itself."""
        chart, bars = self.chart, self.chart.bars.copy()
        on = [it for it in self.sites.switches if it.is_on and (it.wears_off or it.is_for_shots)]
        links = {link for each in on for link in each.links}
        links -= {link for each in on if each.is_kept for link in each.links}
        for cell, link in chart.doors.items() if links else ():
            if link in links and chart.gap(cell, self.cell) > 1:
                bars[cell] = Bar.NONE if bars[cell] == Bar.DOOR else Bar.DOOR
        return bars

    @cached_property
    def slope(self) -> list[float]:
        sites, slope = self.sites, self._slope_to(frozenset(self.sites.targets()))
        is_hunting = sites.quarry and not (sites.prizes or sites.homes)
        return [each if each > _AT_BAY else _AT_BAY for each in slope] if is_hunting else slope

    def _slope_to(self, targets: frozenset[int]) -> list[float]:
        chart = self.chart
        is_bold = self.is_a_race or any(each.flies and each.hover == inf for each in self.forms)
        bodies = (it.prefab for pad in self.sites.pads for it in self.world.traits_of(pad, Becomes))
        is_bold |= any(it.flies for it in self._forms_of(Morphs(Morphs, sorted(set(bodies)))))
        key = bytes(self.bars), bytes(chart.is_pit), targets, is_bold
        work = len(self.bars) / _CELLS_A_TICK
        return self._notebook.recall(
            key, work, lambda: slope_to(chart, self.bars, targets, is_bold)
        )

    @cached_property
    def course(self) -> list[int]:
        """The cells to a target, through whatever is in the way."""
        return descent(self.chart, self.slope, self.cell)

    @property
    def is_shut_out(self) -> bool:
        """Whether a door is next that no speed gets past, as something has to hold it open."""
        barred = next((cell for cell in self.course if cell not in self.reach), 0)
        link, switches = self.chart.doors.get(barred), self.sites.switches
        is_near = barred and self.chart.gap(barred, self.cell) < _NEAR_DOOR
        return bool(is_near) and any(
            link in s.links and (s.is_held or s.is_for_shots) for s in switches
        )

    def is_a_hurdle(self, cell: int) -> bool:
        """Whether speed might get a body past it."""
        bar = self.chart.bars[cell]
        is_choked = any(self.chart.bars[cell + side] == Bar.BREAKABLE for side in self.chart.sides)
        return bar == Bar.BRITTLE or (self.chart.harms[cell] and not (bar or is_choked))

    @cached_property
    def envoys(self) -> list[int]:
        """The husks that are rolling, or aboard a raft."""
        world, chart, envoys = self.world, self.chart, dict[object, int]()
        for husk in self.sites.husks:
            at, speed = world.get(husk, Position), world.find(husk, Velocity) or Velocity()
            is_aboard = chart.harms[chart.cell_of(husk)] and chart.bears(at.x, at.y)
            if is_aboard or speed.x or speed.y:
                envoys[world.prefab_of(husk)] = husk
        return list(envoys.values())

    @cached_property
    def feed(self) -> list[int]:
        """The cells to a switch for the next shut door, if the player could not get to that."""
        return self.feed_for(next(iter(self.gates), 0), self.cell)

    @cached_property
    def gates(self) -> list[int]:
        """The cells of the shut doors on the course."""
        return [cell for cell in self.course if self.bars[cell] == Bar.DOOR]

    def feed_for(self, gate: int, start: int) -> list[int]:
        chart, door = self.chart, self.chart.doors.get(gate)
        switches = [it for it in self.sites.switches if door in it.links and not it.is_for_shots]
        if not switches:
            return []
        way = descent(chart, self._slope_to(frozenset(it.cell for it in switches)), start)
        return way if any(chart.bars[it] == Bar.DANGER or chart.harms[it] for it in way) else []

    @cached_property
    def crossings(self) -> set[int]:
        """The cells in which a skin would hold up a rival."""
        chart, cells = self.chart, set[int]()
        for runner, end in self.sites.runners.items():
            for cell in chart.between(chart.cell_of(runner), end):
                cells |= {cell, *(cell + side for side in chart.sides)}
        return cells

    def lead(self) -> float:
        """In points, by how far the rivals that a rule waits for still have to go just now."""
        chart, runners = self.chart, self.sites.runners
        alive = filter(self.world.is_alive, runners)
        return STEP * min((chart.gap(chart.cell_of(it), runners[it]) for it in alive), default=0.0)

    @cached_property
    def _doors_ahead(self) -> set[Link]:
        """In the way of the player, or of what it has to send somewhere."""
        cells = [*self.course, *self.chart.rays]
        for crate, homes in self.sites.homes.items():
            cell = self.chart.cell_of(crate)
            for push in self.haul_plan(crate, homes):
                cells += range(cell, push.end + push.side, push.side)
                cell = push.end
        return {self.chart.doors[cell] for cell in cells if self.bars[cell] == Bar.DOOR}

    @cached_property
    def _shutters(self) -> set[Link]:
        """Of the open doors that would cut short a stream of shots or a beam."""
        chart = self.chart
        lit = (it for it in chart.doors if it in chart.streams or chart.bars[it] == Bar.DANGER)
        return {chart.doors[cell] for cell in lit if chart.bars[cell] <= Bar.DANGER}

    def need(self, switch: Switch) -> float:
        """From 1, for one that works a door in the way, down to little."""
        if switch.links & self._doors_ahead:
            return 1.0
        if any(self.chart.doors.get(it) in switch.links & self.sites.shut for it in self.feed):
            return 1.0
        if switch.links & self._shutters:
            return 0.8
        if switch.links.isdisjoint(self.chart.doors.values()):  # so a rule may wait for it
            return 0.7 if switch.cell in self.sites.errands else 0.15
        return 0.3 if switch.links & self.sites.shut else 0.05

    @cached_property
    def backstops(self) -> list[int]:
        """The cells in which a husk would stop a sliding crate at its home."""
        chart = self.chart
        homes = {it for each in self.sites.homes.values() for it in each if chart.frictions[it]}
        cells = {home + side for home in homes for side in chart.sides}
        return sorted(cell for cell in cells if chart.is_footing(cell))

    def hauls(self, crate: int, homes: tuple[int, ...]) -> dict[int, float]:
        slides_on = self.world.traits_of(crate, Movable)[0].slides_on
        work, zone = 20 * len(self.bars) / _CELLS_A_TICK, self.sites.yards.get(crate)

        def find() -> dict[int, float]:
            yard = (
                {self.chart.cell(*it) for it in cells_of(self.world.level, zone)} if zone else None
            )
            return haul_costs(self.chart, homes, slides_on, yard)

        return self._notebook.recall((homes, slides_on, zone), work, find)

    def haul_plan(self, crate: int, homes: tuple[int, ...]) -> Iterator[Push]:
        slides_on = self.world.traits_of(crate, Movable)[0].slides_on
        return haul_plan(self.chart, self.hauls(crate, homes), self.chart.cell_of(crate), slides_on)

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
        world, chart, of_use = self.world, self.chart, dict[int, frozenset[int]]()
        kept = [each for each in self.sites.switches if each.is_kept]
        for index, form in enumerate(self.forms):
            husks = [each for each in self.sites.husks if self.leaves(form, each)]
            cells = set(map(chart.cell_of, husks))
            fires = any(world.traits_of(each, Shoots) for each in husks)
            held = [it for it in kept if it.cell in cells]
            held += [it for it in kept if fires and it.entity in self.sites.guarded]
            shade, spared = shade_of(world, husks, chart.size / 2)
            held += [it for it in self.sites.switches if it.entity in spared]
            if held or fires or cells & chart.doors.keys() or posts_of(world).keys() & husks:
                links = {link for it in held for link in it.links}
                doors = [c for c, link in chart.doors.items() if link in links]
                of_use[index] = frozenset(doors + [chart.cell_at(*it) for it in shade])
        return of_use
