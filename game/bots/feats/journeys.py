"""Feats that only take the player somewhere."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import inf

from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.view import View
from game.bots.feats.ways import STEP, Stop
from game.bots.forms.abilities import Form
from game.engine.traits import Gives

_PASTURE = 12.0  # tiles from one meal to the next
_A_GAIN, _A_BREAKTHROUGH = 3 * STEP, 1.5  # points


def journeys(view: View) -> Iterator[Feat]:
    chart, sites, here = view.chart, view.sites, view.slope[view.cell]
    ends = {
        "on": furthest(view, [each for each in view.stops if not each.is_daring]),
        "on as it is": furthest(view, [s for s in view.stops if not (s.changes or s.is_daring)]),
        "through danger": furthest(view, view.stops),
    }
    for name, stop in ends.items():
        gain = here - view.slope[stop.cell]
        if gain > _A_GAIN and (name == "on" or stop is not ends["on"]):
            appeal = 12.0 if gain > _A_BREAKTHROUGH or not view.slope[stop.cell] else 2.0
            appeal *= 1.0 if name == "on" else 0.4 if view.changes > 0 else 0.15
            yield Feat((name, stop.cell), appeal, partial(_onward, stop=stop), is_sure=True)
    places = [(chart.cell_of(each), 3.0) for each in sites.prizes + sites.pads]
    places += [
        (chart.cell_of(e), 1.5 if view.world.traits_of(e, Gives) else 5.0) for e in sites.gifts
    ]
    places += [(cell, 1.5) for cell in sites.errands]
    for switch in sites.switches:
        if not (switch.is_on or switch.is_for_shots):
            appeal = 8.0 * view.need(switch)
            places.append((switch.cell, appeal / (1 + 5 * switch.is_held)))
    for cell, appeal in places:
        if cell != view.cell:
            yield Feat(
                ("visit", cell), appeal * nearness(view, cell), partial(_visit, cell=cell), True
            )
    meals = [chart.cell_of(each) for each in sites.meals]
    if meals and view.able(lambda each: each.skin):
        appeal = 5.0 * max(nearness(view, cell) for cell in meals)
        yield Feat("graze", appeal, _graze)
    is_hunting = any(chart.gap(chart.cell_of(each), view.cell) < 15 for each in sites.quarry)
    for form in view.able(lambda each: True):
        is_suited = (form.shoots or form.rams) if is_hunting else form is view.form
        appeal = (
            (0.2 + 1.0 * is_hunting + 15.0 * (view.is_a_race and not view.is_shut_out))
            if is_suited
            else 0.05
        )
        yield Feat(("play", form.number), appeal, partial(_play, form=form))
    yield Feat("linger", 0.15 + 0.6 * bool(sites.foes), linger)


def furthest(view: View, stops: list[Stop]) -> Stop:
    """The one that leaves least between the player and a target, of those where it can stay."""
    slope, harms, forms = view.slope, view.chart.harms, view.forms
    safe = (
        each
        for each in stops
        if not (harms[each.cell] and (each.out or not forms[each.form].flies))
    )
    return min(
        safe, key=lambda each: slope[each.cell] + each.cost * STEP / 8, default=view.stops[0]
    )


def linger(hands: Hands) -> Deed:
    seconds = hands.chance.choice((0.5, 1, 2, 4))
    yield from hands.steps(f"stop {hands.named(hands.at)} for {seconds} firing")


def _onward(hands: Hands, stop: Stop) -> Deed:
    yield from hands.follow(hands.look(), stop)


def _visit(hands: Hands, cell: int) -> Deed:
    yield from hands.go([cell])
    view = hands.look()
    is_a_switch = any(each.cell == cell for each in view.sites.switches)  # which no flier presses
    if is_a_switch and view.form.flies and not view.chart.harms[cell] and view.changes:
        yield from hands.shed()
    yield from hands.wait(0.05)


def _graze(hands: Hands) -> Deed:
    """Eat all that lies together, for a longer skin."""
    furthest_meal = inf
    while True:
        view = hands.look()
        meals = {view.chart.cell_of(each) for each in view.sites.meals} - {view.cell}
        near = takewhile(lambda it: it.cost < furthest_meal, view.ways())  # noqa: B023
        stop = next((it for it in near if it.cell in meals and view.forms[it.form].skin), None)
        if not stop:
            return
        yield from hands.follow(view, stop)
        furthest_meal = _PASTURE


def _play(hands: Hands, form: Form) -> Deed:
    yield from hands.become(form)
    yield from hands.steps("play for 4")
