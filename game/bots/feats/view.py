"""All that one player makes of one moment. It holds only while the world is at that moment."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, TypeVar

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.hauls import haul_costs
from game.bots.feats.posts import posts_of
from game.bots.feats.sites import Sites, Switch
from game.bots.feats.ways import Stop, Traveller, descent, flood, slope_to
from game.bots.forms.abilities import Form, forms_of
from game.components import Trail
from game.engine.traits import Leaves, Morphs, Movable, Shoots, Straddles
from game.engine.world import World
from game.outlook.passage import Link
from game.systems.seats import Seats

T = TypeVar("T")
_MOST_KEPT = 300
# What is done in the time of a tick.
_CHARTED_A_TICK = 4000  # tiles
_STOPS_A_TICK, _CELLS_A_TICK, _TICKS_A_VIEW = 25, 200, 8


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
        self.changes, self.forms = morphs.times, self._forms_of(morphs)
        if prefab not in morphs.prefabs:  # it cannot return to what it is
            own = self._forms_of(Morphs(morphs.kind, [prefab], 0, morphs.sheds))
            self.forms = self.forms + [each._replace(number=0) for each in own]
        self.index = next(n for n, it in enumerate(self.forms) if it.blueprint.prefab == prefab)
        self.form = self.forms[self.index]
        self.chart = Chart(world, body, self.forms)
        self.cell = self.chart.cell_of(body)

    def _forms_of(self, morphs: Morphs) -> list[Form]:
        key = tuple(morphs.prefabs), morphs.sheds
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
    def is_a_race(self) -> bool:
        seats = self.world.resource(Seats)
        return any(each.bot != "none" for each in seats.by_number.values())

    def able(self, suits: Callable[[Form], object]) -> list[Form]:
        """Of the forms that it has or can take."""
        return [
            f for f in self.forms if suits(f) and (f is self.form or (f.number and self.changes))
        ]

    def ways(self, may_change: bool = True) -> Iterator[Stop]:
        world, chart = self.world, self.chart
        out = sum(each.gone for each in world.traits_of(self.body, Straddles)) / chart.size
        who = Traveller(self.forms, self.index, self.cell, out, self.changes, self._of_use())
        held = {link for it in self.sites.switches if it.is_held for link in it.links}
        for cell, link in chart.doors.items():  # it would shut before the player came
            if link in held and chart.gap(cell, self.cell) > self.skin + 2:
                chart.bars[cell] = max(chart.bars[cell], self.bars[cell])
        shunned = {it.cell for it in self.sites.switches if not it.is_on and self.need(it) < 1}
        shunned |= {it.cell for it in self.sites.switches if it.is_held}
        for stop in flood(chart, who, shunned, may_change):
            self._notebook.work += 1 / _STOPS_A_TICK
            yield stop

    @cached_property
    def stops(self) -> list[Stop]:
        return list(self.ways())

    @cached_property
    def reach(self) -> dict[int, Stop]:
        """By cell, the cheapest way there that meets no danger."""
        return {each.cell: each for each in reversed(self.stops) if not each.is_daring}

    @cached_property
    def bars(self) -> list[int]:
        """As they will be once the player has left the switches that it works itself."""
        chart, bars = self.chart, self.chart.bars.copy()
        on = [it for it in self.sites.switches if it.is_on and (it.is_held or it.is_for_shots)]
        links = {link for each in on for link in each.links}
        links -= {link for each in on if each.is_kept for link in each.links}
        for cell, link in chart.doors.items() if links else ():
            if link in links and chart.gap(cell, self.cell) > 1:
                bars[cell] = Bar.NONE if bars[cell] == Bar.DOOR else Bar.DOOR
        return bars

    @cached_property
    def slope(self) -> list[float]:
        chart, targets = self.chart, frozenset(self.sites.targets())
        is_bold = self.is_a_race or any(each.flies and each.hover == inf for each in self.forms)
        key = bytes(self.bars), bytes(chart.is_pit), targets, is_bold
        work = len(self.bars) / _CELLS_A_TICK
        return self._notebook.recall(
            key, work, lambda: slope_to(chart, self.bars, targets, is_bold)
        )

    @cached_property
    def course(self) -> list[int]:
        """The cells to a target, through whatever is in the way."""
        return descent(self.chart, self.slope, self.cell)

    @cached_property
    def _doors_ahead(self) -> set[Link]:
        return {self.chart.doors[cell] for cell in self.course if self.bars[cell] == Bar.DOOR}

    def need(self, switch: Switch) -> float:
        """From 1, for one that works a door in the way, down to little."""
        if switch.links & self._doors_ahead:
            return 1.0
        if switch.links.isdisjoint(self.chart.doors.values()):  # so a rule may wait for it
            return 0.7 if switch.cell in self.sites.errands else 0.15
        return 0.3 if switch.links & self.sites.shut else 0.05

    @cached_property
    def backstops(self) -> list[int]:
        """The cells in which a husk would stop a sliding crate at its home."""
        chart = self.chart
        homes = {it for each in self.sites.homes.values() for it in each if chart.frictions[it]}
        cells = {home + side for home in homes for side in chart.sides} - homes
        return sorted(cell for cell in cells if chart.is_footing(cell))

    def hauls(self, crate: int, homes: tuple[int, ...]) -> dict[int, float]:
        slides_on = self.world.traits_of(crate, Movable)[0].slides_on
        work = 10 * len(self.bars) / _CELLS_A_TICK
        return self._notebook.recall(
            (homes, slides_on), work, lambda: haul_costs(self.chart, homes, slides_on)
        )

    def leaves(self, form: Form, husk: int) -> bool:
        left = self.world.registry.traits.of(form.blueprint.components, Leaves)
        return any(each.prefab == self.world.prefab_of(husk) for each in left[:1])

    def is_of_use(self, form: Form) -> bool:
        """Whether its husk is."""
        return self.forms.index(form) in self._of_use()

    def _of_use(self) -> dict[int, frozenset[int]]:
        world, chart, of_use = self.world, self.chart, dict[int, frozenset[int]]()
        kept = [each for each in self.sites.switches if each.is_kept]
        for index, form in enumerate(self.forms):
            husks = [each for each in self.sites.husks if self.leaves(form, each)]
            cells = set(map(chart.cell_of, husks))
            fires = any(world.traits_of(each, Shoots) for each in husks)
            held = [it for it in kept if (fires if it.is_for_shots else it.cell in cells)]
            if held or fires or cells & chart.doors.keys() or posts_of(world).keys() & husks:
                links = {link for it in held for link in it.links}
                of_use[index] = frozenset(c for c, link in chart.doors.items() if link in links)
        return of_use
