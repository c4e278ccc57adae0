"""How far a crate is from where it is wanted, in straight pushes."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from game.bots.feats.chart import Bar, Chart

_LONGEST, FURTHEST = 24, 16.0  # tiles of one push, and the cost of a whole haul
_TILE, _BRIDGE, _STOPPER = 0.05, 0.7, 1.2  # on top of 1 for each push
_LONG_BRIDGE = 0.8  # for each tile beyond what a skin spans at first
_SKIN, _WIDEST_PIT = 5, 12  # tiles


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
                if len(pits) > _WIDEST_PIT:
                    break
                continue
            slides = is_slippery(chart, end, slides_on) and not _is_fixed(chart, end + side)
            yield Push(side, end, _cost(tiles, len(pits), slides), pits, slides)


def haul_costs(
    chart: Chart, homes: tuple[int, ...], slides_on: float, yard: set[int] | None
) -> dict[int, float]:
    """By the cell from which a crate would set out. Those too far off are left out."""
    heap, costs = [(0.0, each) for each in sorted(homes)], dict.fromkeys(homes, 0.0)
    while heap:
        cost, end = heappop(heap)
        if cost > costs[end] or _is_fixed(chart, end):
            continue
        for side in chart.sides:
            slides = is_slippery(chart, end, slides_on) and not _is_fixed(chart, end + side)
            pits = 0
            for tiles in range(1, _LONGEST):
                start = end - side * tiles
                if _is_fixed(chart, start) or _is_fixed(chart, start - side):
                    break
                if chart.is_pit[start]:
                    if (pits := pits + 1) > _WIDEST_PIT:
                        break
                elif yard is None or start in yard:
                    total = cost + _cost(tiles, pits, slides) + chart.is_pit[start - side]
                    if total < costs.get(start, FURTHEST):
                        costs[start] = total
                        heappush(heap, (total, start))
    return costs


def haul_way(chart: Chart, costs: dict[int, float], cell: int) -> list[int]:
    """The cells that a crate would pass on its way home, roughly."""
    cells = [cell]
    while costs.get(cell):
        ends = [
            it for it in pushes_from(chart, cell, 0.0) if costs.get(it.end, FURTHEST) < costs[cell]
        ]
        if not ends:
            break
        push = min(ends, key=lambda it: it.cost + costs[it.end])
        cells += range(cell + push.side, push.end + push.side, push.side)
        cell = push.end
    return cells


def _cost(tiles: int, pits: int, slides: bool) -> float:
    return (
        1.0
        + _TILE * tiles
        + _BRIDGE * (pits > 0)
        + _LONG_BRIDGE * max(pits - _SKIN, 0)
        + _STOPPER * slides
    )


def is_slippery(chart: Chart, cell: int, slides_on: float) -> bool:
    return 0.0 < chart.frictions[cell] <= slides_on


def _is_fixed(chart: Chart, cell: int) -> bool:
    return chart.bars[cell] >= Bar.FIXTURE or chart.bars[cell] == Bar.GRATE
