"""Feats that only take the player somewhere."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from math import inf

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Hands
from game.bots.feats.paths import Node
from game.bots.feats.remaining import STEP
from game.bots.feats.view import View
from game.bots.forms.abilities import Form
from game.engine.traits import Gives

_PASTURE = 12.0  # tiles from one meal to the next
_A_GAIN, _A_BREAKTHROUGH = 3 * STEP, 1.5  # points


def journeys(view: View) -> Iterator[Feat]:
    grid, sites, here = view.grid, view.sites, view.remaining[view.cell]
    ends = {
        "on": furthest(view, [each for each in view.nodes if not each.is_daring]),
        "on as it is": furthest(view, [s for s in view.nodes if not (s.changes or s.is_daring)]),
        "through danger": furthest(view, view.nodes),
    }
    for name, node in ends.items():
        gain = here - view.remaining[node.cell]
        if gain > _A_GAIN and (name == "on" or node is not ends["on"]):
            appeal = 12.0 if gain > _A_BREAKTHROUGH or not view.remaining[node.cell] else 2.0
            appeal *= 1.0 if name == "on" else 0.4 if view.changes > 0 else 0.15
            yield Feat((name, node.cell), appeal, partial(_onward, node=node), is_sure=True)
    places = [(grid.cell_of(each), 3.0) for each in sites.prizes + sites.pads]
    places += [
        (grid.cell_of(e), 1.5 if view.world.traits_of(e, Gives) else 5.0) for e in sites.pickups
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
    meals = [grid.cell_of(each) for each in sites.meals]
    if meals and view.available.with_skin:
        appeal = 5.0 * max(nearness(view, cell) for cell in meals)
        yield Feat("graze", appeal, _graze)
    is_hunting = any(grid.distance(grid.cell_of(each), view.cell) < 15 for each in sites.quarry)
    for form in view.available.all:
        is_suited = (form.shoots or form.rams) if is_hunting else form is view.form
        appeal = 0.05
        if is_suited:
            appeal = 0.2 + 1.0 * is_hunting + 15.0 * (view.is_a_race and not view.is_shut_out)
        yield Feat(("play", form.number), appeal, partial(_play, form=form))
    yield Feat("linger", 0.15 + 0.6 * bool(sites.foes), _linger)


def furthest(view: View, nodes: list[Node]) -> Node:
    """The one that leaves least between the player and a target, of those where it can stay."""
    remaining, harms, forms = view.remaining, view.grid.harms, view.forms
    safe = (
        each
        for each in nodes
        if not (harms[each.cell] and (each.out or not forms[each.form].flies))
    )
    return min(
        safe, key=lambda each: remaining[each.cell] + each.cost * STEP / 8, default=view.nodes[0]
    )


def _linger(hands: Hands) -> Routine:
    seconds = hands.chance.choice((0.5, 1, 2, 4))
    yield from hands.steps(f"stop {hands.place_name(hands.at)} for {seconds} firing")


def _onward(hands: Hands, node: Node) -> Routine:
    yield from hands.follow(hands.look(), node)


def _visit(hands: Hands, cell: int) -> Routine:
    yield from hands.go([cell])
    view = hands.look()
    is_a_switch = any(each.cell == cell for each in view.sites.switches)  # which no flier presses
    if is_a_switch and view.form.flies and not view.grid.harms[cell] and view.changes:
        yield from hands.shed()
    yield from hands.wait(0.05)


def _graze(hands: Hands) -> Routine:
    """Eat all that lies together, for a longer skin."""
    furthest_meal = inf
    while True:
        view = hands.look()
        meals = {view.grid.cell_of(each) for each in view.sites.meals} - {view.cell}
        near = takewhile(lambda it: it.cost < furthest_meal, view.paths())  # noqa: B023
        node = next((it for it in near if it.cell in meals and view.forms[it.form].skin), None)
        if not node:
            return
        yield from hands.follow(view, node)
        furthest_meal = _PASTURE


def _play(hands: Hands, form: Form) -> Routine:
    yield from hands.become(form)
    yield from hands.steps("play for 4")
