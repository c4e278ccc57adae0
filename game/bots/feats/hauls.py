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
            slides = _slide(chart, end, side, slides_on)
            yield Push(side, end, _cost(tiles, len(pits), slides), pits, slides > 0)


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
            slides = _slide(chart, end, side, slides_on)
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


def haul_plan(chart: Chart, costs: dict[int, float], cell: int, slides_on: float) -> Iterator[Push]:
    """The pushes that would take a crate home, if nothing were in the way."""
    while costs.get(cell):
        pushes = pushes_from(chart, cell, slides_on)
        if not (better := [it for it in pushes if costs.get(it.end, FURTHEST) < costs[cell]]):
            return
        yield (push := min(better, key=lambda it: it.cost + costs[it.end]))
        cell = push.end


def _slide(chart: Chart, end: int, side: int, slides_on: float) -> float:
    """What it costs to make a crate stop there. A car is more easily parked against something."""
    if not is_slippery(chart, end, slides_on) or _is_fixed(chart, stop := end + side):
        return 0.0
    is_walled = any(chart.bars[stop + it] > Bar.DANGER for it in chart.sides if it != -side)
    return _STOPPER * (0.6 if is_walled else 1.0)


def _cost(tiles: int, pits: int, slides: float) -> float:
    return 1.0 + _TILE * tiles + _BRIDGE * (pits > 0) + _LONG_BRIDGE * max(pits - _SKIN, 0) + slides


def is_slippery(chart: Chart, cell: int, slides_on: float) -> bool:
    return 0.0 < chart.frictions[cell] <= slides_on


def _is_fixed(chart: Chart, cell: int) -> bool:
    return chart.bars[cell] >= Bar.FIXTURE or chart.bars[cell] == Bar.GRATE
