"""Feats that push something, over a skin or up against a husk if need be."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise

from game.bots.feats.care import carefully, until_it_works
from game.bots.feats.chart import Bar, Chart
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.hauls import FURTHEST, Push, is_slippery, pushes_from
from game.bots.feats.runs import approach, launch
from game.bots.feats.view import View
from game.bots.following.doing import Stuck
from game.bots.following.places import gap, point_of
from game.components import Friction, Velocity
from game.engine.traits import Movable

_MOST_PUSHES, _NEAR = 8, 24  # in one feat, and tiles from a crate to its plate
_LAUNCHES = 4
_SNUG = 0.92  # tiles from the middle of a crate, at which a skin curls round it
_FAR_PUSH = 40.0  # tiles, from which its headway is counted
_NUDGES, _SKIN = 4, 6  # tiles


def crates(view: View) -> Iterator[Feat]:
    chart, sites = view.chart, view.sites
    taken = set(map(chart.cell_of, sites.crates))
    plates = [it for it in sites.switches if it.is_held and not it.is_for_shots]
    passed = {chart.doors.get(cell) for cell in view.course}
    # A crate may free a husk for other work.
    needs = {it.cell: max(view.need(it), 0.6 * bool(it.links & passed)) for it in plates}
    beams = tuple(cell for cell, bar in enumerate(chart.bars) if bar == Bar.DANGER)
    for crate in sites.crates if view.able(lambda each: each.pushes) else ():
        cell = chart.cell_of(crate)
        near = nearness(view, cell, within=1)
        if not near or cell in sites.homes.get(crate, ()):
            continue
        near *= 0.2 if any(it.cell == cell for it in sites.switches) else 1.0
        uses: list[tuple[tuple[int, ...], float]] = [
            ((plate,), 8.0 * need)
            for plate, need in needs.items()
            if need > 0.1 and plate not in taken and chart.gap(plate, cell) < _NEAR
        ]
        uses += [(sites.homes[crate], 10.0)] if crate in sites.homes else []
        for homes, appeal in uses:
            if cost := view.hauls(crate, homes).get(cell):
                appeal *= 1.0 if crate in sites.homes else min(max((2.5 / cost) ** 2, 0.2), 1.0)
                haul = partial(haul_to, crate=crate, homes=homes)
                yield Feat(("haul", crate, cell, homes[0]), appeal * near, haul)
        if cell in chart.rays:
            for side in chart.sides:
                if cell + side not in chart.rays and cell - side in view.reach:
                    aside = Push(side, cell + side, 1.0, (), False)
                    name = "push", crate, cell, aside.end
                    yield Feat(name, 10.0 * near, partial(_push, crate=crate, push=aside))
        shades = [each for each in beams if chart.gap(each, cell) < _NEAR / 2]
        if shades and crate not in sites.homes:
            appeal = 1.0 + 4.0 * any(each in view.course for each in shades)
            yield Feat(("shade", crate), appeal * near, partial(_shade, crate=crate, cells=shades))
        for push in _open_pushes(view, crate):
            tiles = (push.end - cell) // push.side
            is_last = chart.bars[push.end + push.side] > Bar.DANGER
            appeal = 5.0 if cell in view.course else 1.5 if push.end in beams else 0.7
            appeal *= 1.0 if tiles <= _NUDGES or is_last or push.end in beams else 0.2
            appeal *= 0.1 if push.needs_stopper else 1 + 2 * (push.end in beams)
            name = "push", crate, cell, push.end
            yield Feat(name, appeal * near, partial(_push, crate=crate, push=push), True)


def _open_pushes(view: View, crate: int) -> Iterator[Push]:
    """Those that it can get behind, and that nothing bars just now."""
    chart, cell = view.chart, view.chart.cell_of(crate)
    slides_on = view.world.traits_of(crate, Movable)[0].slides_on
    stoppers = {
        each
        for husk in view.sites.husks
        if is_slippery(chart, each := chart.cell_of(husk), slides_on)
        or view.world.has(husk, Friction)
    }
    span = max((each.skin for each in view.able(lambda it: it.span)), default=0.0) / chart.size
    for push in pushes_from(chart, cell, slides_on):
        lane = range(cell + push.side, push.end + push.side, push.side)
        is_clear = all(chart.bars[each] <= Bar.DANGER and each not in stoppers for each in lane)
        pits = [each for each in push.pits if chart.harms[each]]
        is_clear &= not pits or chart.gap(pits[0], pits[-1]) + 1 <= span
        if cell - push.side in view.reach and is_clear:
            beyond = push.end + push.side
            is_stopped = chart.bars[beyond] > Bar.DANGER or beyond in stoppers
            yield push._replace(needs_stopper=push.needs_stopper and not is_stopped)


def _shade(hands: Hands, crate: int, cells: list[int]) -> Deed:
    yield from haul_to(hands, crate, tuple(hands.chance.sample(cells, 1 + len(cells) // 6)))


def haul_to(hands: Hands, crate: int, homes: tuple[int, ...]) -> Deed:
    whim = hands.chance.choice((0.02, 0.02, 0.5, 2.0))
    for has_pushed in range(_MOST_PUSHES):
        view = hands.look()
        if not hands.world.is_alive(crate) or view.chart.cell_of(crate) in homes:
            break
        if (stop := _far_stop(view, crate, homes)) and whim < 1.0:
            yield from approach(hands, stop)
            yield from until_it_works(hands, partial(_park, hands, stop), _LAUNCHES)
            view = hands.look()
        costs = view.hauls(crate, homes)
        options = [
            (push.cost + costs.get(push.end, FURTHEST) + whim * hands.chance.random(), push)
            for push in _open_pushes(view, crate)
        ]
        if not options:
            raise Stuck("it cannot get behind that")
        cost, push = min(options)
        if has_pushed and cost > costs.get(view.chart.cell_of(crate), FURTHEST) + 1.5 + whim:
            break
        yield from _push(hands, crate, push)
    yield from hands.wait(0.7)  # for a rule that wants it to stay


def _far_stop(view: View, crate: int, homes: tuple[int, ...]) -> int:
    """A cell out of reach that will need a car in it, which must go before the crate does."""
    chart, taken = view.chart, set(map(view.chart.cell_of, view.sites.husks))
    stops = (it.end + it.side for it in view.haul_plan(crate, homes) if it.needs_stopper)
    stop = next(stops, 0)
    is_free = stop not in view.reach and stop not in taken and not chart.bars[stop]
    return stop if is_free and view.able(lambda each: each.rams) else 0


def _park(hands: Hands, cell: int) -> Deed:
    yield from launch(hands, cell)
    view = hands.look()
    if cell not in map(view.chart.cell_of, view.sites.husks):
        raise Stuck("the car stopped elsewhere")


def _push(hands: Hands, crate: int, push: Push) -> Deed:
    world, view = hands.world, hands.look()
    chart, start = view.chart, view.chart.cell_of(crate)
    if any(chart.harms[each] for each in push.pits):
        yield from _bridge(hands, view, start, push)
    elif push.needs_stopper:
        yield from _stop_at(hands, view, push.end + push.side, push.side)
    if not (pushers := hands.look().able(lambda each: each.pushes)):
        raise Stuck("it cannot push")
    yield from hands.go([start - push.side], pushers[0])
    if not world.is_alive(crate):
        return
    yield from hands.settle(chart.centre(start - push.side))
    hands.headway = 0.0
    yield from carefully(hands, partial(_shove, hands, chart, crate, push), only_pauses=True)


def _shove(hands: Hands, chart: Chart, crate: int, push: Push) -> Deed:
    world = hands.world
    end, waited, best = chart.centre(push.end), 0, float("inf")
    slides_on = next((each.slides_on for each in world.traits_of(crate, Movable)), 0.0)

    def is_at_rest() -> bool:
        speed = world.find(crate, Velocity) or Velocity()
        return not (speed.x or speed.y)

    while world.is_alive(crate) and (left := gap(point_of(world, crate), end)) > chart.size - 3:
        if is_slippery(chart, chart.cell_of(crate), slides_on) and not is_at_rest():
            break
        best, waited = (left, 0) if left < best - 1 else (best, waited + 1)
        if waited > world.ticks(0.7):
            raise Stuck("that will not move")
        hands.headway = _FAR_PUSH - left / chart.size
        yield hands.towards(point_of(world, crate))
    yield from hands.wait(0.05)
    yield from hands.wait(4.0, until=is_at_rest)


def _bridge(hands: Hands, view: View, start: int, push: Push) -> Deed:
    if not (forms := view.able(lambda each: each.skin and each.span)):
        raise Stuck("it has nothing to bridge that with")
    chart, side, chance = view.chart, push.side, hands.chance
    far, near = push.pits[-1] + side, push.pits[0] - side
    plates = [it.cell for it in view.sites.switches if it.is_held and view.need(it) == 1.0]
    curls = near == start and chart.is_pit[start - side]  # the pusher needs a place too
    if chart.bars[near] > Bar.DANGER:
        near = push.pits[0]
    yield from hands.go([far], forms[0])
    if chance.random() < 0.7 and chart.is_footing(far + side):  # room to turn about
        yield from hands.go([far + side], forms[0])
    if not curls:
        yield from hands.line(chart.centre(far), chart.centre(near))
        spare = forms[0].skin / chart.size - chart.gap(far, near)
        if (
            plates := [it for it in plates if chart.gap(it, near) <= spare]
        ) and chance.random() < 0.8:
            yield from hands.line(chart.centre(near), chart.centre(plates[0]), short=8.0)
    else:
        across = (chart.width if abs(side) == 1 else 1) * chance.choice((1, -1))
        across *= -1 if any(chart.bars[start + across + n * side] for n in (-1, 0, 1)) else 1
        (x, y), corners = chart.centre(start), (side, side + across, across - side, -side)
        cells = (chart.centre(start + each) for each in corners)
        points = [(x + (to_x - x) * _SNUG, y + (to_y - y) * _SNUG) for to_x, to_y in cells]
        for begin, end in pairwise([chart.centre(far), *points]):
            yield from hands.line(begin, end, short=3.0 if end is points[-1] else 8.0)
    yield from hands.shed()


def _stop_at(hands: Hands, view: View, cell: int, side: int) -> Deed:
    """Leave something there for a sliding thing to come up against."""
    forms = sorted(view.able(lambda it: not (it.flies or it.rams)), key=lambda it: it.skin)
    if forms and cell in view.reach and view.changes < 0 and cell not in view.chart.settling:
        yield from hands.go([cell], forms[0])
        yield from hands.settle(view.chart.centre(cell))
        yield from hands.become(forms[-1])  # a skin that has yet to grow is in nothing else's way
        yield from hands.become(forms[0])
    elif forms and cell in view.reach:
        chart, across = view.chart, view.chart.width if abs(side) == 1 else 1
        across *= hands.chance.choice((1, -1))  # or the skin would lie in the thing's lane
        onward = [cell, *chart.lane(cell, across, _SKIN)]
        end = next((each for each in onward if each not in chart.settling), onward[-1])
        yield from hands.go([cell - 2 * across, cell - across], forms[-1])
        yield from hands.line(chart.centre(cell - across), chart.centre(end))
        yield from hands.shed()
    else:
        with suppress(Stuck):
            yield from launch(hands, cell)
