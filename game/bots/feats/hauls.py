"""How far a crate is from where it is wanted, in straight pushes."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from game.bots.feats.chart import Bar, Chart

_LONGEST, FURTHEST = 24, 9.0  # tiles of one push, and the cost of a whole haul
_TILE, _BRIDGE, _STOPPER = 0.05, 0.7, 1.2  # on top of 1 for each push
_WIDEST_PIT = 5  # tiles


class Push(NamedTuple):
    side: int
    end: int
    cost: float
    pits: tuple[int, ...]  # on the way, which have to be bridged
    needs_stopper: bool  # or it would slide on


def pushes_from(chart: Chart, start: int, slides_on: float) -> Iterator[Push]:
    """Doors and other crates are taken to be out of the way by then."""
    for side in chart.sides:
        if _is_fixed(chart, start - side):
            continue
        pits: tuple[int, ...] = ()
        for tiles in range(1, _LONGEST):
            if _is_fixed(chart, end := start + side * tiles):
                break
            if chart.is_pit[end]:
                pits += (end,)
                if (end - pits[0]) // side >= _WIDEST_PIT:
                    break
                continue
            slides = is_slippery(chart, end, slides_on) and not _is_fixed(chart, end + side)
            yield Push(side, end, _cost(tiles, bool(pits), slides), pits, slides)


def haul_costs(chart: Chart, homes: tuple[int, ...], slides_on: float) -> dict[int, float]:
    """By the cell from which a crate would set out. Those too far off are left out."""
    heap, costs = [(0.0, each) for each in sorted(homes)], dict.fromkeys(homes, 0.0)
    while heap:
        cost, end = heappop(heap)
        if cost > costs[end] or _is_fixed(chart, end):
            continue
        for side in chart.sides:
            slides = is_slippery(chart, end, slides_on) and not _is_fixed(chart, end + side)
            first_pit = 0  # tiles from the end
            for tiles in range(1, _LONGEST):
                start = end - side * tiles
                if _is_fixed(chart, start) or _is_fixed(chart, start - side):
                    break
                if chart.is_pit[start]:
                    if tiles - (first_pit := first_pit or tiles) >= _WIDEST_PIT:
                        break
                else:
                    total = (
                        cost + _cost(tiles, bool(first_pit), slides) + chart.is_pit[start - side]
                    )
                    if total < costs.get(start, FURTHEST):
                        costs[start] = total
                        heappush(heap, (total, start))
    return costs


def _cost(tiles: int, is_bridged: bool, slides: bool) -> float:
    return 1.0 + _TILE * tiles + _BRIDGE * is_bridged + _STOPPER * slides


def is_slippery(chart: Chart, cell: int, slides_on: float) -> bool:
    return 0.0 < chart.frictions[cell] <= slides_on


def _is_fixed(chart: Chart, cell: int) -> bool:
    return chart.bars[cell] >= Bar.FIXTURE or chart.bars[cell] == Bar.GRATE
