"""Feats that put a husk on a belt, and let it ride."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from game.bots.feats.controller import Routine
from game.bots.feats.duties import assign_newest_husk
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.rays import SHOT_RADIUS
from game.bots.feats.threats import chasers_of
from game.bots.feats.traps import spring, traps_for
from game.bots.feats.view import View
from game.bots.feats.watching import press_on, stand_on, watch
from game.bots.forms.abilities import Form
from game.components import Health
from game.util.trig import direction

_RANGE = 600.0  # px of a shot
_SPRINGS = 3  # of a trap, while one decoy rides
_AIMS = range(0, 360, 45)


def belts(view: View) -> Iterator[Feat]:
    grid, riders = view.grid, view.available.that(lambda each: each.leaves_a_rider and view.changes)
    if not (riders and any(onward := _flow_of(grid))):
        return
    rides: dict[int, list[list[int]]] = {}  # by their last cell, or the least of their loop
    for cell in view.reach:
        if onward[cell] and grid.is_footing(cell) and cell not in grid.portals:
            ride = _ride(view, onward, cell)
            rides.setdefault(min(ride[ride.index(ride[-1]) :]), []).append(ride)
    for name, group in rides.items():
        near = max(nearness(view, ride[0]) for ride in group) ** 0.5
        near *= 1.0 if any(c not in view.reach for ride in group for c in ride) else 0.3
        for form in riders:
            send = partial(_send, form=form, rides=group)
            if not form.leaves_a_sentry:
                appeal = 6.0 if form.rams or view.sites.foes else 0.3
                yield Feat(("send", name, form.number), appeal * near, send)
                continue
            for aim, hits in _aims(view, max(group, key=len)).items():
                yield Feat(("send", name, aim), 8.0 * hits * near, partial(send, aim=aim))


def _flow_of(grid: NavGrid) -> list[int]:
    """By cell, the step to the one that its ground carries a body to, or 0."""
    tiles = grid.world.tiles
    ground = tiles.terrain.ground
    sides = np.sign(ground["push_x"]) + grid.width * np.sign(ground["push_y"])
    return list(np.pad(sides[tiles.indexes], 1).astype(int).ravel().tolist())


def _ride(view: View, onward: list[int], cell: int) -> list[int]:
    ride, grid = [cell], view.grid
    while onward[cell] and cell not in ride[:-1]:
        if grid.obstacles[cell := cell + onward[cell]] == Obstacle.WALL:
            break
        ride.append(cell)
    return ride


def _aims(view: View, ride: list[int]) -> dict[int, float]:
    """By degrees, how much of what wants shooting a sentry would pass, as a share of the most."""
    world, grid, sites = view.world, view.grid, view.sites
    marks = {each.entity for each in sites.switches if each.is_for_shots}
    marks |= {e for e in grid.things.values() if world.has(e, Health)} | set(sites.quarry)
    hits: dict[int, float] = {}
    for aim in _AIMS if marks else ():
        x, y = (axis * _RANGE for axis in direction(aim))
        rays = (world.ray(a, b, a + x, b + y, SHOT_RADIUS) for a, b in map(grid.centre, ride))
        hits[aim] = len({next((e for e in ray.entities if e in marks), 0) for ray in rays} - {0})
    return {aim: (count / max(hits.values())) ** 3 for aim, count in hits.items() if count}


def _send(hands: Hands, form: Form, rides: list[list[int]], aim: int | None = None) -> Routine:
    view, chance = hands.look(), hands.chance
    grid, room = view.grid, view.grid.room_for(form)
    jitter, belt = chance.choice((1.0, 6.0, 20.0)), {cell for each in rides for cell in each}
    banks = [cell for cell in view.reach if cell not in belt and grid.is_footing(cell)]
    landings = {cell + side for cell in banks for side in grid.sides}

    def cost(ride: list[int]) -> float:
        """A sentry should pass all that it can. Anything else should be on its way soon."""
        within = sum(each in view.reach for each in ride)
        pays = -within if form.leaves_a_sentry else abs(within - 3)
        suits = room[ride[0]] and ride[0] in landings and len(ride) > 1
        return pays + jitter * chance.random() + 99.0 * (not suits)

    ride = min(rides, key=cost)
    nimble = [it for it in view.forms if it.pushes and not it.rams] if form.rams else []
    yield from hands.go(ride[:1], nimble[0] if nimble and view.changes_freely else form)
    yield from hands.settle(grid.centre(ride[0])) if form.flies else ()
    hands.towards(grid.centre(ride[:2][-1]))
    yield from hands.become(form)
    x, y = direction(aim or 0)
    far = hands.at[0] + x * _RANGE * 9, hands.at[1] + y * _RANGE * 9
    yield from hands.shed(None if aim is None else far)
    assign_newest_husk(hands.world, ("send", min(ride[ride.index(ride[-1]) :]), form.number, aim))
    yield from hands.go(banks)
    view = hands.look()
    levers = [s.cell for s in view.sites.switches if s.is_a_lever and view.need(s) > 0.2]
    traps = [it for it in traps_for(view, chasers_of(grid)) if it.switches]
    if traps and form.leaves_a_lure:
        for _ in range(_SPRINGS):
            if any(map(hands.world.is_alive, (trap := chance.choice(traps)).prey)):
                yield from spring(hands, trap)
    elif (levers := [cell for cell in levers if cell in view.reach]) and chance.random() < 0.6:
        yield from stand_on(hands, chance.choice(levers))  # it may let the husk through
    elif (luck := chance.random()) < 0.7 or form.leaves_a_sentry:
        yield from watch(hands) if luck < 0.15 else press_on(hands)
