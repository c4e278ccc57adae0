"""How far a crate is from where it is wanted, in straight pushes."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from game.bots.feats.arrays import as_array, as_flags
from game.bots.feats.grid import NavGrid, Obstacle
from game.engine.traits import Movable
from game.engine.world import World
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats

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


class _Floor(NamedTuple):
    """By cell."""

    width: int
    is_fixed: Flags  # what is there stays there
    is_solid: Flags
    is_pit: Flags
    is_slippery: Flags


@lru_cache(maxsize=1)
def _floor_of(grid: NavGrid, slides_on: float) -> _Floor:
    obstacles, is_pit, frictions = as_array(grid.obstacles), as_flags(grid.is_pit), grid.frictions
    is_fixed = (obstacles >= Obstacle.FIXTURE) | (obstacles == Obstacle.GRATE)
    slides = (frictions > 0.0) & (frictions <= slides_on)
    return _Floor(grid.width, is_fixed, obstacles > Obstacle.DANGER, is_pit, slides)


def pushes_from(grid: NavGrid, start: int, slides_on: float) -> Iterator[Push]:
    """Doors and other crates are taken to be out of the way by then."""
    floor = _floor_of(grid, slides_on)
    for side in grid.sides:
        if floor.is_fixed[start - side]:
            continue
        pits: tuple[int, ...] = ()
        for tiles in range(1, _LONGEST):
            if floor.is_fixed[end := start + side * tiles]:
                break
            if grid.is_pit[end]:
                pits += (end,)
                if len(pits) > _WIDEST_PIT:
                    break
                continue
            slides = _slide(floor, end, side)
            yield Push(side, end, _cost(tiles, len(pits), slides), pits, slides > 0)


def haul_costs(
    grid: NavGrid, homes: tuple[int, ...], slides_on: float, yard: set[int] | None
) -> dict[int, float]:
    """By the cell from which a crate would set out. Those too far off are left out."""
    costs = np.full(len(grid.obstacles), FURTHEST)
    may_rest = np.full(len(grid.obstacles), yard is None)
    costs[list(homes)], may_rest[list(yard or ())] = 0.0, True
    _flood_hauls(_floor_of(grid, slides_on), may_rest, costs)
    cells = np.flatnonzero(costs < FURTHEST)
    return dict(zip(cells.tolist(), costs[cells].tolist(), strict=True))


@kernel
def _flood_hauls(floor: _Floor, may_rest: Flags, costs: Floats) -> None:
    heap = [(0.0, cell) for cell in range(len(costs)) if costs[cell] == 0.0]
    while heap:
        cost, end = heappop(heap)
        if cost > costs[end] or floor.is_fixed[end]:
            continue
        for side in (1, floor.width, -1, -floor.width):
            slides, pits = _slide(floor, end, side), 0
            for tiles in range(1, _LONGEST):
                start = end - side * tiles
                if floor.is_fixed[start] or floor.is_fixed[start - side] or pits > _WIDEST_PIT:
                    break
                pits += floor.is_pit[start]
                total = cost + _cost(tiles, pits, slides) + floor.is_pit[start - side]
                if may_rest[start] and not floor.is_pit[start] and total < costs[start]:
                    costs[start] = total
                    heappush(heap, (total, start))


def haul_plan(
    grid: NavGrid, costs: dict[int, float], cell: int, slides_on: float
) -> Iterator[Push]:
    """The pushes that would take a crate home, if nothing were in the way."""
    while costs.get(cell):
        pushes = pushes_from(grid, cell, slides_on)
        if not (better := [it for it in pushes if costs.get(it.end, FURTHEST) < costs[cell]]):
            return
        yield (push := min(better, key=lambda it: it.cost + costs[it.end]))
        cell = push.end


def _slide(floor: _Floor, end: int, side: int) -> float:
    """What it costs to make a crate stop there. A car is more easily parked against something."""
    stop, across = end + side, floor.width if abs(side) == 1 else 1
    if not floor.is_slippery[end] or floor.is_fixed[stop]:
        return 0.0
    solid = floor.is_solid
    return _STOPPER * (
        0.6 if solid[stop + side] or solid[stop + across] or solid[stop - across] else 1.0
    )


def _cost(tiles: int, pits: int, slides: float) -> float:
    return 1.0 + _TILE * tiles + _BRIDGE * (pits > 0) + _LONG_BRIDGE * max(pits - _SKIN, 0) + slides


def is_slippery(grid: NavGrid, cell: int, slides_on: float) -> bool:
    return bool(0.0 < grid.frictions[cell] <= slides_on)


def slides_on_of(world: World, crate: int) -> float:
    """The most friction on which it slides."""
    return next((each.slides_on for each in world.traits_of(crate, Movable)), 0.0)
