"""Feats that leave a body somewhere: on plates, in a doorway or in a foe's way."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.engine.traits import Pursues

_ABOUT = 12  # tiles round the player, in which it sheds on the off chance


def husks(view: View) -> Iterator[Feat]:
    if not view.changes:
        return
    grid, sites, walkers = view.grid, view.sites, view.available.that(lambda each: not each.flies)
    for plate in sites.plates:
        appeal = 8.0 * view.need(plate) * nearness(view, plate.cell) * (1 - 0.8 * plate.is_kept)
        others = {
            it.cell: 1.0 if it.is_kept or view.need(it) > 0.5 else 0.4
            for it in sites.plates
            if it is not plate and it.cell in view.reach
        }
        for form in view.available.that(lambda each: each.leaves_a_weight and not each.flies):
            weigh = partial(_weigh, form=form, first=plate.cell, odds=others)
            odds = 1.0 if form.skin else 0.6
            yield Feat(("weigh", plate.cell, form.number), appeal * odds, weigh)
    for switch in sites.switches:
        for form in view.available.that(view.is_of_use) if switch.is_kept else ():
            is_its_own = switch.entity in sites.guarded or not switch.is_for_shots
            is_its_own &= form.leaves_a_sentry == switch.is_for_shots
            if is_its_own and view.need(switch) == 1.0:  # its door is shut while it is on
                yield Feat(("lift", form.number), 8.0, partial(_lift, form=form))
        doors = [cell for cell, link in grid.doors.items() if link in switch.links]
        if not switch.is_for_shots and view.need(switch) == 1.0:
            for form in view.available.with_skin:
                prop = partial(_prop, form=form, switch=switch.cell, doors=doors)
                yield Feat(("prop", switch.cell), nearness(view, switch.cell), prop)
    is_watched = any(
        grid.distance(grid.cell_of(e), view.cell) < 2 * _ABOUT
        for e in sites.foes
        if view.world.traits_of(e, Pursues)
    )
    for form in walkers:
        yield Feat(("drop", form.number), 0.25 + is_watched, partial(_drop, form=form))
    barred = next(iter(view.barred), view.cell)
    if grid.harms[barred] and view.changes > 0:
        for form in view.available.bridging:
            yield Feat("pier", 2.0, partial(_pier, form=form))
    for form in view.available.that(lambda each: each is not view.form):
        yield Feat(("become", form.number), 0.3, partial(Hands.become, form=form))


def _leave(hands: Hands, form: Form, cell: int) -> Routine:
    """The body stays on that cell."""
    yield from hands.go([cell], form)
    point = hands.look().grid.centre(cell)
    if form.rams:
        yield from hands.steps(f"stop {hands.place_name(point)}")
    elif not form.skin:
        yield from hands.settle(point)
    yield from hands.shed()


def _weigh(hands: Hands, form: Form, first: int, odds: dict[int, float]) -> Routine:
    """A skin goes on over as many more plates as it is long enough for, each by its odds."""
    if not form.skin:
        yield from _leave(hands, form, first)
    else:
        yield from hands.go([first], form)
        view, chance = hands.look(), hands.chance
        left, others = view.skin + 1.0, [c for c in odds if chance.random() < 0.9 * odds[c]]
        while others:
            ways = []
            for node in view.paths(may_change=False):
                if node.cost > left + 1:
                    break
                ways += [node] * (node.cell in others)
            if not ways:
                break
            node = min(ways, key=lambda each: each.cost * chance.uniform(1.0, 1.6))
            yield from hands.follow(view, node)
            others.remove(node.cell)
            view, left = hands.look(), left - 0.9 * node.cost
        yield from hands.shed()
    yield from hands.wait(0.1)


def _lift(hands: Hands, form: Form) -> Routine:
    """A new husk takes away the last of its form."""
    yield from hands.become(form)
    yield from hands.shed()
    yield from hands.wait(0.1)


def _pier(hands: Hands, form: Form) -> Routine:
    """Lay a skin as far out over harmful ground as it goes."""
    view = hands.look()
    nodes = (it for it in view.nodes if view.forms[it.form] == form and it.out)
    nodes = (it for it in nodes if it.changes != view.changes and not it.is_daring)
    if end := min(nodes, key=lambda it: view.remaining[it.cell] + it.cost / 100, default=None):
        yield from hands.follow(view, end)
        yield from hands.shed()


def _prop(hands: Hands, form: Form, switch: int, doors: list[int]) -> Routine:
    """A door cannot shut on a body."""
    yield from hands.go([switch], form)
    yield from hands.go(doors, may_change=False)
    yield from hands.shed()


def _drop(hands: Hands, form: Form) -> Routine:
    """Narrow places are likelier."""
    view, chance = hands.look(), hands.chance
    grid, cells = view.grid, list[int]()
    for node in view.paths():
        if node.cost > _ABOUT * 1.5:
            break
        if not grid.harms[node.cell]:
            cells += [node.cell] * (
                1 + 2 * sum(grid.obstacles[node.cell + s] > 0 for s in grid.sides)
            )
    if not cells:
        raise Stuck("there is nowhere to stand")
    yield from hands.become(form)
    yield from _leave(hands, form, chance.choice(cells))
