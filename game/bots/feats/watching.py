"""Waiting for what has been set going, and going on as soon as it has opened the way."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from game.bots.feats.controller import Routine
from game.bots.feats.duties import duties_of
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.journeys import furthest
from game.bots.feats.view import View
from game.bots.measures import health_of_others, is_solid
from game.components import Position
from game.engine.traits import Belongs, Pursues, Travels
from game.engine.world import World
from game.systems.room import Point

_GLANCE, _QUIET, _LONGEST = 0.4, 2.0, 18.0  # s
_STIRS = 10.0  # px between two glances
_IN_VIEW = 1200.0  # px along and down
_MOST_DOORS = 6


def watches(view: View) -> Iterator[Feat]:
    is_on_duty = bool(duties_of(view.world))
    yield Feat("press on", 2.5 if is_on_duty else 0.3, press_on)
    for switch in view.sites.switches:
        if switch.is_a_lever:
            appeal = nearness(view, switch.cell) * min(
                view.need(switch) * (1 + 12 * is_on_duty), 4.0
            )
            yield Feat(("stand on", switch.cell), appeal, partial(stand_on, cell=switch.cell))


def stand_on(hands: Hands, cell: int) -> Routine:
    yield from halt(hands, cell)
    yield from watch(hands)


def halt(hands: Hands, cell: int) -> Routine:
    """On that cell, in a form that can stand still if that costs nothing."""
    view = hands.look()
    forms = view.available.nimble
    is_free = view.changes_freely and forms and view.grid.is_footing(cell)
    if is_free and view.form.skin and not view.is_of_use(view.form):
        yield from hands.go([cell], may_change=False)
        yield from hands.become(forms[0], keeps_on=False)
    else:
        yield from hands.stop_on(cell, view.form if view.form in forms else None)


def press_on(hands: Hands) -> Routine:
    """As far as can be, and on again each time that what bars the way gives."""
    for _ in range(_MOST_DOORS):
        view = hands.look()
        yield from hands.follow(view, furthest(view, [s for s in view.nodes if not s.is_daring]))
        obstacle = _obstacle_ahead(view)
        yield from watch(hands, obstacle)
        if not obstacle or is_solid(hands.world, obstacle):
            return


def watch(
    hands: Hands,
    obstacle: int = 0,
    longest: float = _LONGEST,
    until: Callable[[], bool] = lambda: False,
) -> Routine:
    """Until that thing gives way, or until no husk or chaser has stirred for a while."""
    world, obstacle = hands.world, obstacle or _obstacle_ahead(hands.look())
    here = hands.at
    seen, stirred_at = _stirrings(world, here), world.time

    def is_over() -> bool:
        nonlocal seen, stirred_at
        if world.tick % world.ticks(_GLANCE) == 0:
            seen, before = _stirrings(world, here), seen
            if seen.shape != before.shape or (abs(seen - before) > _STIRS).any():
                stirred_at = world.time
        return (
            until()
            or bool(obstacle and not is_solid(world, obstacle))
            or world.time > stirred_at + _QUIET
        )

    yield from hands.stay(longest, is_over)


def _obstacle_ahead(view: View) -> int:
    grid = view.grid
    cells = (cell for cell in view.course if grid.obstacles[cell] > Obstacle.GRATE)
    return next((grid.things[cell] for cell in cells if cell in grid.things), 0)


def _stirrings(world: World, around: Point) -> np.ndarray:
    """In px, with any harm done as a move."""
    traits, places = world.registry.traits, world.records(Position)
    rows = traits.mask(world, Belongs, Pursues) & ~traits.mask(world, Travels)
    rows &= abs(places["x"] - around[0]) + abs(places["y"] - around[1]) < _IN_VIEW
    health = health_of_others(world)
    return np.concatenate((places["x"][rows], places["y"][rows], [2 * _STIRS * health]))
