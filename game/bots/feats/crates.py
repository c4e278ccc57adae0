"""Feats that push something, over a skin or up against a husk if need be."""

from collections.abc import Iterator
from functools import partial

from game.bots.feats.controller import Routine
from game.bots.feats.feat import Feat, nearness
from game.bots.feats.hands import Hands
from game.bots.feats.hauls import Push
from game.bots.feats.pushing import haul_to, open_pushes, push_once
from game.bots.feats.view import View

_NEAR, _NUDGES = 24, 4  # tiles: from a crate to its plate, and of a push on the off chance


def crates(view: View) -> Iterator[Feat]:
    grid, sites = view.grid, view.sites
    taken = set(map(grid.cell_of, sites.crates))
    passed = {grid.doors.get(cell) for cell in view.course}
    # A crate may free a husk for other work.
    needs = {it.cell: max(view.need(it), 0.6 * bool(it.links & passed)) for it in sites.plates}
    beams = grid.dangers()
    for crate in sites.crates if view.available.that(lambda each: each.pushes) else ():
        cell = grid.cell_of(crate)
        near = nearness(view, cell, within=1)
        if not near or cell in sites.homes.get(crate, ()):
            continue
        near *= 0.2 if any(it.cell == cell for it in sites.switches) else 1.0
        uses: list[tuple[tuple[int, ...], float]] = [
            ((plate,), 8.0 * need)
            for plate, need in needs.items()
            if need > 0.1 and plate not in taken and grid.distance(plate, cell) < _NEAR
        ]
        uses += [(sites.homes[crate], 10.0)] if crate in sites.homes else []
        for homes, appeal in uses:
            if cost := view.hauls(crate, homes).get(cell):
                appeal *= 1.0 if crate in sites.homes else min(max((2.5 / cost) ** 2, 0.2), 1.0)
                haul = partial(haul_to, crate=crate, homes=homes)
                yield Feat(("haul", crate, cell, homes[0]), appeal * near, haul)
        if cell in grid.own_beams:
            for side in grid.sides:
                if cell + side not in grid.own_beams and cell - side in view.reach:
                    aside = Push(side, cell + side, 1.0, (), False)
                    name = "push", crate, cell, aside.end
                    yield Feat(name, 10.0 * near, partial(push_once, crate=crate, push=aside))
        shades = [each for each in beams if grid.distance(each, cell) < _NEAR / 2]
        if shades and crate not in sites.homes:
            appeal = 1.0 + 4.0 * any(each in view.course for each in shades)
            yield Feat(("shade", crate), appeal * near, partial(_shade, crate=crate, cells=shades))
        for push in open_pushes(view, crate):
            tiles = (push.end - cell) // push.side
            is_last = grid.is_solid(push.end + push.side)
            appeal = 5.0 if cell in view.course else 1.5 if push.end in beams else 0.7
            appeal *= 1.0 if tiles <= _NUDGES or is_last or push.end in beams else 0.2
            appeal *= 0.1 if push.needs_stopper else 1 + 2 * (push.end in beams)
            name = "push", crate, cell, push.end
            yield Feat(name, appeal * near, partial(push_once, crate=crate, push=push), True)


def _shade(hands: Hands, crate: int, cells: list[int]) -> Routine:
    yield from haul_to(hands, crate, tuple(hands.chance.sample(cells, 1 + len(cells) // 6)))
