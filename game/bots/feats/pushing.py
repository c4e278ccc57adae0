"""Pushing a crate, after laying a skin to bridge its way or leaving a husk to stop it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import inf

from game.bots.feats.controller import Routine
from game.bots.feats.dodging import carefully, until_it_works
from game.bots.feats.grid import NavGrid
from game.bots.feats.hands import Hands
from game.bots.feats.hauls import FURTHEST, Push, is_slippery, pushes_from, slides_on_of
from game.bots.feats.launching import approach, launch
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.measures import distance, is_moving, point_of
from game.components import Friction

_MOST_PUSHES, _LAUNCHES = 8, 4  # in one feat, and tries to park a car
_SNUG = 0.92  # tiles from the middle of a crate, at which a skin curls round it
_FAR_PUSH = 40.0  # tiles, from which its headway is counted
_SKIN = 6  # tiles


def open_pushes(view: View, crate: int) -> Iterator[Push]:
    """Those that it can get behind, and that nothing bars just now."""
    grid, cell = view.grid, view.grid.cell_of(crate)
    slides_on = slides_on_of(view.world, crate)
    stoppers = {
        each
        for husk in view.sites.husks
        if is_slippery(grid, each := grid.cell_of(husk), slides_on)
        or view.world.has(husk, Friction)
    }
    span = (
        max((each.skin for each in view.available.that(lambda it: it.span)), default=0.0)
        / grid.size
    )
    for push in pushes_from(grid, cell, slides_on):
        lane = range(cell + push.side, push.end + push.side, push.side)
        is_clear = all(not grid.is_solid(each) and each not in stoppers for each in lane)
        pits = [each for each in push.pits if grid.harms[each]]
        is_clear &= not pits or grid.distance(pits[0], pits[-1]) + 1 <= span
        if cell - push.side in view.reach and is_clear:
            beyond = push.end + push.side
            is_stopped = grid.is_solid(beyond) or beyond in stoppers
            yield push._replace(needs_stopper=push.needs_stopper and not is_stopped)


def haul_to(hands: Hands, crate: int, homes: tuple[int, ...]) -> Routine:
    jitter = hands.chance.choice((0.02, 0.02, 0.5, 2.0))
    for has_pushed in range(_MOST_PUSHES):
        view = hands.look()
        if not hands.world.is_alive(crate) or view.grid.cell_of(crate) in homes:
            break
        if (stop := _far_stop(view, crate, homes)) and jitter < 1.0:
            yield from approach(hands, stop)
            yield from until_it_works(hands, partial(_park, hands, stop), _LAUNCHES)
            view = hands.look()
        costs = view.hauls(crate, homes)
        options = [
            (push.cost + costs.get(push.end, FURTHEST) + jitter * hands.chance.random(), push)
            for push in open_pushes(view, crate)
        ]
        if not options:
            raise Stuck("it cannot get behind that")
        cost, push = min(options)
        if has_pushed and cost > costs.get(view.grid.cell_of(crate), FURTHEST) + 1.5 + jitter:
            break
        yield from push_once(hands, crate, push)
    yield from hands.wait(0.7)  # for a rule that wants it to stay


def _far_stop(view: View, crate: int, homes: tuple[int, ...]) -> int:
    """A cell out of reach that will need a car in it, which must go before the crate does."""
    grid, taken = view.grid, set(map(view.grid.cell_of, view.sites.husks))
    stops = (it.end + it.side for it in view.haul_plan(crate, homes) if it.needs_stopper)
    stop = next(stops, 0)
    is_free = stop not in view.reach and stop not in taken and not grid.obstacles[stop]
    return stop if is_free and view.available.ramming else 0


def _park(hands: Hands, cell: int) -> Routine:
    yield from launch(hands, cell)
    view = hands.look()
    if cell not in map(view.grid.cell_of, view.sites.husks):
        raise Stuck("the car stopped elsewhere")


def push_once(hands: Hands, crate: int, push: Push) -> Routine:
    world, view = hands.world, hands.look()
    grid, start = view.grid, view.grid.cell_of(crate)
    if any(grid.harms[each] for each in push.pits):
        yield from _bridge(hands, view, start, push)
    elif push.needs_stopper:
        yield from _stop_at(hands, view, push.end + push.side, push.side)
    if not (pushers := hands.look().available.that(lambda each: each.pushes)):
        raise Stuck("it cannot push")
    yield from hands.go([start - push.side], pushers[0])
    if not world.is_alive(crate):
        return
    yield from hands.settle(grid.centre(start - push.side))
    hands.headway = 0.0
    yield from carefully(hands, partial(_shove, hands, grid, crate, push), only_pauses=True)


def _shove(hands: Hands, grid: NavGrid, crate: int, push: Push) -> Routine:
    world = hands.world
    end, waited, best = grid.centre(push.end), 0, inf
    slides_on = slides_on_of(world, crate)

    def is_at_rest() -> bool:
        return not is_moving(world, crate)

    while world.is_alive(crate) and (left := distance(point_of(world, crate), end)) > grid.size - 3:
        if is_slippery(grid, grid.cell_of(crate), slides_on) and not is_at_rest():
            break
        best, waited = (left, 0) if left < best - 1 else (best, waited + 1)
        if waited > world.ticks(0.7):
            raise Stuck("that will not move")
        hands.headway = _FAR_PUSH - left / grid.size
        yield hands.towards(point_of(world, crate))
    yield from hands.wait(0.05)
    yield from hands.wait(4.0, until=is_at_rest)


def _bridge(hands: Hands, view: View, start: int, push: Push) -> Routine:
    if not (forms := view.available.bridging):
        raise Stuck("it has nothing to bridge that with")
    grid, side, chance = view.grid, push.side, hands.chance
    far, near = push.pits[-1] + side, push.pits[0] - side
    plates = [it.cell for it in view.sites.switches if it.is_held and view.need(it) == 1.0]
    curls = near == start and grid.is_pit[start - side]  # the pusher needs a place too
    if grid.is_solid(near):
        near = push.pits[0]
    yield from hands.go([far], forms[0])
    if chance.random() < 0.7 and grid.is_footing(far + side):  # room to turn about
        yield from hands.go([far + side], forms[0])
    if not curls:
        yield from hands.line(grid.centre(far), grid.centre(near))
        spare = forms[0].skin / grid.size - grid.distance(far, near)
        if (
            plates := [it for it in plates if grid.distance(it, near) <= spare]
        ) and chance.random() < 0.8:
            yield from hands.line(grid.centre(near), grid.centre(plates[0]), short=8.0)
    else:
        across = grid.across(side) * chance.choice((1, -1))
        across *= -1 if any(grid.obstacles[start + across + n * side] for n in (-1, 0, 1)) else 1
        (x, y), corners = grid.centre(start), (side, side + across, across - side, -side)
        cells = (grid.centre(start + each) for each in corners)
        points = [(x + (to_x - x) * _SNUG, y + (to_y - y) * _SNUG) for to_x, to_y in cells]
        for begin, end in pairwise([grid.centre(far), *points]):
            yield from hands.line(begin, end, short=3.0 if end is points[-1] else 8.0)
    yield from hands.shed()


def _stop_at(hands: Hands, view: View, cell: int, side: int) -> Routine:
    """Leave something there for a sliding thing to come up against."""
    forms = sorted(
        view.available.that(lambda it: not (it.flies or it.rams)), key=lambda it: it.skin
    )
    if forms and cell in view.reach and view.changes_freely and cell not in view.grid.settling:
        yield from hands.stop_on(cell, forms[0])
        yield from hands.become(forms[-1])  # a skin that has yet to grow is in nothing else's way
        yield from hands.become(forms[0])
    elif forms and cell in view.reach:
        grid, across = view.grid, view.grid.across(side)
        across *= hands.chance.choice((1, -1))  # or the skin would lie in the thing's lane
        onward = [cell, *grid.lane(cell, across, _SKIN)]
        end = next((each for each in onward if each not in grid.settling), onward[-1])
        yield from hands.go([cell - 2 * across, cell - across], forms[-1])
        yield from hands.line(grid.centre(cell - across), grid.centre(end))
        yield from hands.shed()
    else:
        with suppress(Stuck):
            yield from launch(hands, cell)
