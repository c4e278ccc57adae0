"""The feat of going from one body pad to another that is on the move, at the right moment."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from game.bots.feats.controller import Routine
from game.bots.feats.dodging import until_it_works
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Hands
from game.bots.feats.view import View
from game.bots.following.task import Stuck
from game.engine.traits import Travels

_HOP, _RUN_IN = 7, 2  # tiles
_BEAT, _TRIES = 5.0, 12  # s that it may wait


def hops(view: View) -> Iterator[Feat]:
    grid = view.grid
    for first, second in permutations(view.sites.pads, 2):
        start, end = grid.cell_of(first), grid.cell_of(second)
        if view.world.traits_of(second, Travels) and grid.distance(start, end) < _HOP:
            side = min(grid.sides, key=lambda it: grid.distance(start + it * _HOP, end))
            tiles = min(range(1, _HOP), key=lambda it: grid.distance(start + side * it, end))
            way = start - side * _RUN_IN, start + side * tiles
            is_onward = view.remaining[way[1]] < view.remaining[view.cell]
            appeal = nearness(view, way[0]) * (16.0 if is_onward else 0.5)
            yield Feat(("hop", start), appeal, partial(_hop, start=way[0], end=way[1]))


def _hop(hands: Hands, start: int, end: int) -> Routine:
    world, grid = hands.world, hands.look().grid
    yield from hands.go([start], may_change=False)

    def attempt() -> Routine:
        bodies = [world.prefab_of(hands.body)]
        yield from hands.linger_at(grid.centre(start), hands.chance.uniform(0, _BEAT))
        for keys in hands.line(grid.centre(start), grid.centre(end), short=-grid.size / 2):
            yield keys
            bodies += {world.prefab_of(hands.body)} - {bodies[-1]}
        if len(bodies) < 3:
            raise Stuck("the pad was elsewhere")

    yield from until_it_works(hands, attempt, _TRIES)
