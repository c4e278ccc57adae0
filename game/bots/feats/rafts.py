"""Feats that put a husk on a raft, which takes it where the player cannot go."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import pairwise, product

from game.bots.feats.chart import Bar, Chart
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.racing import is_nimble
from game.bots.feats.view import View
from game.bots.feats.watching import watch
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.bots.forms.abilities import Form
from game.components import Heading
from game.engine.traits import Shoots, Travels
from game.systems.room import Point
from game.util.trig import direction

_RANGE, _ALONGSIDE = 14, 2  # tiles: of a sentry, and from a raft's way to a plate
_WAIT = 15.0  # s for a raft to come
_FAR_OFF = 3000.0  # px, so that an aim hardly turns as the raft moves


def rafts(view: View) -> Iterator[Feat]:
    chart, quarry = view.chart, [view.chart.cell_of(each) for each in view.sites.quarry]
    for raft in chart.rafts if view.changes and view.able(is_nimble) else ():
        if not (berths := _berths(view, _way_of(chart, raft), raft)):
            continue
        near, ship = nearness(view, berths[0][1]), partial(_ship, raft=raft, berth=berths[0])
        for form in view.able(lambda it: it.leaves_a_weight and not it.flies):
            appeal = 9.0 * _use_of(view, raft, 0) * near * (1.0 if form.skin else 0.5)
            yield Feat(("ship", raft, form.number), appeal, partial(ship, form=form))
        for form in view.able(lambda it: it.leaves_a_sentry):
            for side in chart.sides:
                deck = berths[0][0]  # a rule may yet send it where it has a shot
                faces = any(chart.gap(deck + side, it) < chart.gap(deck, it) for it in quarry)
                appeal = near**0.5 * max(10.0 * _use_of(view, raft, side), 5.0 * faces)
                name = "ship", raft, side, *quarry[:1]
                yield Feat(name, appeal, partial(ship, form=form, side=side))


def cargo(view: View) -> list[Hashable]:
    """Each husk that is being shipped to some end."""
    world, chart, loads = view.world, view.chart, list[Hashable]()
    for husk, raft in product(view.envoys if chart.rafts else (), chart.rafts):
        x, y = direction((world.find(husk, Heading) or Heading()).degrees)
        side = (round(x) + round(y) * chart.width) * bool(world.traits_of(husk, Shoots))
        is_aboard = chart.gap(chart.cell_of(husk), chart.cell_of(raft)) < _ALONGSIDE
        if is_aboard and _use_of(view, raft, side) == 1.0:
            loads.append((raft, side))
    return list(dict.fromkeys(loads))


def _use_of(view: View, raft: int, side: int) -> float:
    """Up to 1: of a sentry aboard that aims to a side, or with none, of a weight."""
    chart, way = view.chart, _way_of(view.chart, raft)
    needs = {it.cell: view.need(it) for it in view.sites.switches if it.is_for_shots == bool(side)}
    if not side:
        passed = (it for it in needs if any(chart.gap(it, cell) <= _ALONGSIDE for cell in way))
        return max(map(needs.__getitem__, passed), default=0.0)
    needs |= {chart.cell_of(each): 1.0 for each in view.sites.quarry}
    return max(needs.get(it, 0.0) for cell in way for it in _in_sight(chart, cell, side))


def _way_of(chart: Chart, raft: int) -> list[int]:
    """The cells that its middle passes."""
    beats = (it for each in chart.world.traits_of(raft, Travels) for it in each.waypoints)
    stops = [chart.cell_of(raft), *(chart.cell(int(x), int(y)) for x, y in beats)]
    return [stops[0], *(cell for leg in pairwise(stops) for cell in chart.between(*leg))]


def _berths(view: View, way: list[int], raft: int) -> list[tuple[int, int]]:
    """Where it lies, and the quay beside that; nearest first."""
    chart = view.chart
    tiles = int(max(view.chart.rafts[raft]) / chart.size + 1)
    berths = [
        (cell, quay)
        for cell in way
        for side in chart.sides
        for quay in list(chart.lane(cell, side, tiles))[-1:]
        if quay in view.reach and chart.is_footing(quay)
    ]
    return sorted(berths, key=lambda each: view.reach[each[1]].cost)


def _in_sight(chart: Chart, cell: int, side: int) -> Iterator[int]:
    """With the thing that would stop a shot."""
    lane = [cell, *chart.lane(cell, side, _RANGE, passes=Bar.GRATE)]
    yield from (*lane, lane[-1] + side)


def _ship(hands: Hands, raft: int, berth: tuple[int, int], form: Form, side: int = 0) -> Deed:
    """Step aboard, leave a body that aims to one side, and step off again."""
    view, world = hands.look(), hands.world
    is_a_fight = bool(view.sites.quarry)
    chart, (deck, quay), walker = view.chart, berth, view.able(is_nimble)[0]
    yield from hands.go([quay], walker)
    yield from hands.settle(chart.centre(quay))

    def is_in() -> bool:
        return not world.is_alive(raft) or gap(point_of(world, raft), chart.centre(deck)) < 8.0

    yield from hands.wait(_WAIT, until=is_in)
    if not (world.is_alive(raft) and is_in()):
        raise Stuck("the raft does not come")
    yield from hands.line(chart.centre(quay), chart.centre(deck), short=hands.chance.uniform(4, 14))
    yield from hands.wait(0.1)
    (x, y), (from_x, from_y), (to_x, to_y) = hands.at, chart.centre(deck), chart.centre(deck + side)
    aim: Point = x + (to_x - from_x) * _FAR_OFF, y + (to_y - from_y) * _FAR_OFF
    yield from hands.become(form, keeps_on=False)
    yield from hands.shed(aim) if form is walker else hands.become(walker, aim, keeps_on=False)
    yield from hands.line(hands.at, chart.centre(quay))
    yield from watch(hands) if is_a_fight else hands.wait(0.2)
