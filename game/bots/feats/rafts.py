"""Feats that put a husk on a raft, which takes it where the player cannot go."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import pairwise, product

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.feats.watching import watch
from game.bots.following.task import Stuck
from game.bots.forms.abilities import Form
from game.bots.measures import distance, point_of
from game.engine.traits import Shoots
from game.systems.room import Point

_RANGE, _ALONGSIDE = 14, 2  # tiles: of a sentry, and from a raft's way to a plate
_WAIT = 15.0  # s for a raft to come
_FAR_OFF = 3000.0  # px, so that an aim hardly turns as the raft moves


def rafts(view: View) -> Iterator[Feat]:
    grid, quarry = view.grid, [view.grid.cell_of(each) for each in view.sites.quarry]
    for raft in grid.rafts if view.changes and view.available.nimble else ():
        if not (berths := _berths(view, _way_of(grid, raft), raft)):
            continue
        near, ship = nearness(view, berths[0][1]), partial(_ship, raft=raft, berth=berths[0])
        for form in view.available.that(lambda it: it.leaves_a_weight and not it.flies):
            appeal = 9.0 * _use_of(view, raft, 0) * near * (1.0 if form.skin else 0.5)
            yield Feat(("ship", raft, form.number), appeal, partial(ship, form=form))
        for form in view.available.that(lambda it: it.leaves_a_sentry):
            for side in grid.sides:
                deck = berths[0][0]  # a rule may yet send it where it has a shot
                faces = any(
                    grid.distance(deck + side, it) < grid.distance(deck, it) for it in quarry
                )
                appeal = near**0.5 * max(10.0 * _use_of(view, raft, side), 5.0 * faces)
                name = "ship", raft, side, *quarry[:1]
                yield Feat(name, appeal, partial(ship, form=form, side=side))


def cargo(view: View) -> list[Hashable]:
    """Each husk that is being shipped to some end."""
    world, grid, loads = view.world, view.grid, list[Hashable]()
    for husk, raft in product(view.sites.moving_husks if grid.rafts else (), grid.rafts):
        side = grid.side_faced_by(husk) if world.traits_of(husk, Shoots) else 0
        is_aboard = grid.distance(grid.cell_of(husk), grid.cell_of(raft)) < _ALONGSIDE
        if is_aboard and _use_of(view, raft, side) == 1.0:
            loads.append((raft, side))
    return list(dict.fromkeys(loads))


def _use_of(view: View, raft: int, side: int) -> float:
    """Up to 1: of a sentry aboard that aims to a side, or with none, of a weight."""
    grid, way = view.grid, _way_of(view.grid, raft)
    needs = {it.cell: view.need(it) for it in view.sites.switches if it.is_for_shots == bool(side)}
    if not side:
        passed = (it for it in needs if any(grid.distance(it, cell) <= _ALONGSIDE for cell in way))
        return max(map(needs.__getitem__, passed), default=0.0)
    needs |= {grid.cell_of(each): 1.0 for each in view.sites.quarry}
    return max(needs.get(it, 0.0) for cell in way for it in _in_sight(grid, cell, side))


def _way_of(grid: NavGrid, raft: int) -> list[int]:
    """The cells that its middle passes."""
    stops = [grid.cell_of(raft), *grid.beat_of(raft)]
    return [stops[0], *(cell for leg in pairwise(stops) for cell in grid.between(*leg))]


def _berths(view: View, way: list[int], raft: int) -> list[tuple[int, int]]:
    """Where it lies, and the quay beside that; nearest first."""
    grid = view.grid
    tiles = int(max(view.grid.rafts[raft]) / grid.size + 1)
    berths = [
        (cell, quay)
        for cell in way
        for side in grid.sides
        for quay in list(grid.lane(cell, side, tiles))[-1:]
        if quay in view.reach and grid.is_footing(quay)
    ]
    return sorted(berths, key=lambda each: view.reach[each[1]].cost)


def _in_sight(grid: NavGrid, cell: int, side: int) -> Iterator[int]:
    """With the thing that would stop a shot."""
    lane = [cell, *grid.lane(cell, side, _RANGE, passes=Obstacle.GRATE)]
    yield from (*lane, lane[-1] + side)


def _ship(hands: Hands, raft: int, berth: tuple[int, int], form: Form, side: int = 0) -> Routine:
    """Step aboard, leave a body that aims to one side, and step off again."""
    view, world = hands.look(), hands.world
    is_a_fight = bool(view.sites.quarry)
    grid, (deck, quay), walker = view.grid, berth, view.available.nimble[0]
    yield from hands.stop_on(quay, walker)

    def is_in() -> bool:
        return not world.is_alive(raft) or distance(point_of(world, raft), grid.centre(deck)) < 8.0

    yield from hands.wait(_WAIT, until=is_in)
    if not (world.is_alive(raft) and is_in()):
        raise Stuck("the raft does not come")
    yield from hands.line(grid.centre(quay), grid.centre(deck), short=hands.chance.uniform(4, 14))
    yield from hands.wait(0.1)
    (x, y), (from_x, from_y), (to_x, to_y) = hands.at, grid.centre(deck), grid.centre(deck + side)
    aim: Point = x + (to_x - from_x) * _FAR_OFF, y + (to_y - from_y) * _FAR_OFF
    yield from hands.become(form, keeps_on=False)
    yield from hands.shed(aim) if form is walker else hands.become(walker, aim, keeps_on=False)
    yield from hands.line(hands.at, grid.centre(quay))
    yield from watch(hands) if is_a_fight else hands.wait(0.2)
