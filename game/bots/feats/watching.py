"""Waiting for what has been set going, and going on as soon as it has opened the way."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from game.bots.feats.chart import Bar
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Deed, Hands
from game.bots.feats.journeys import furthest
from game.bots.feats.posts import posts_of
from game.bots.feats.view import View
from game.components import Collider, Health, Player, Position
from game.engine.traits import Belongs, Pursues, Travels
from game.engine.world import World
from game.systems.room import Point

_GLANCE, _QUIET, _LONGEST = 0.4, 2.0, 18.0  # s
_STIRS = 10.0  # px between two glances
_IN_VIEW = 1200.0  # px along and down
_MOST_DOORS = 6


def watches(view: View) -> Iterator[Feat]:
    is_posted = bool(posts_of(view.world))
    yield Feat("press on", 2.5 if is_posted else 0.3, press_on)
    for switch in view.sites.switches:
        if switch.is_a_lever:
            appeal = nearness(view, switch.cell) * min(
                view.need(switch) * (1 + 12 * is_posted), 4.0
            )
            yield Feat(("stand on", switch.cell), appeal, partial(stand_on, cell=switch.cell))


def stand_on(hands: Hands, cell: int) -> Deed:
    yield from halt(hands, cell)
    yield from watch(hands)


def halt(hands: Hands, cell: int) -> Deed:
    """On that cell, in a form that can stand still if that costs nothing."""
    view = hands.look()
    forms = view.able(lambda each: not (each.skin or each.rams or each.flies))
    is_free = view.changes < 0 and forms and view.chart.is_footing(cell)
    if is_free and view.form.skin and not view.is_of_use(view.form):
        yield from hands.go([cell], may_change=False)
        yield from hands.become(forms[0], keeps_on=False)
    else:
        yield from hands.go([cell], view.form if view.form in forms else None)
    yield from hands.settle(view.chart.centre(cell))


def press_on(hands: Hands) -> Deed:
    """As far as can be, and on again each time that what bars the way gives."""
    for _ in range(_MOST_DOORS):
        view = hands.look()
        yield from hands.follow(view, furthest(view, [s for s in view.stops if not s.is_daring]))
        bar = _bar_ahead(view)
        yield from watch(hands, bar)
        if not bar or _is_solid(hands.world, bar):
            return


def watch(
    hands: Hands, bar: int = 0, longest: float = _LONGEST, until: Callable[[], bool] = lambda: False
) -> Deed:
    """Until that thing gives way, or until no husk or chaser has stirred for a while."""
    world, bar = hands.world, bar or _bar_ahead(hands.look())
    here = hands.at
    seen, stirred_at = _scene(world, here), world.time

    def is_over() -> bool:
        nonlocal seen, stirred_at
        if world.tick % world.ticks(_GLANCE) == 0:
            seen, before = _scene(world, here), seen
            if seen.shape != before.shape or (abs(seen - before) > _STIRS).any():
                stirred_at = world.time
        return (
            until() or bool(bar and not _is_solid(world, bar)) or world.time > stirred_at + _QUIET
        )

    yield from hands.stay(longest, is_over)


def _bar_ahead(view: View) -> int:
    chart = view.chart
    cells = (cell for cell in view.course if chart.bars[cell] > Bar.GRATE)
    return next((chart.things[cell] for cell in cells if cell in chart.things), 0)


def _is_solid(world: World, entity: int) -> bool:
    return world.is_alive(entity) and bool((world.find(entity, Collider) or Collider()).solid)


def _scene(world: World, around: Point) -> np.ndarray:
    """In px, with any harm done as a move."""
    traits, places = world.registry.traits, world.records(Position)
    rows = traits.mask(world, Belongs, Pursues) & ~traits.mask(world, Travels)
    rows &= abs(places["x"] - around[0]) + abs(places["y"] - around[1]) < _IN_VIEW
    others = world.table(Health).present & ~world.table(Player).present
    health = world.records(Health)["points"][others].sum()
    return np.concatenate((places["x"][rows], places["y"][rows], [2 * _STIRS * health]))
