"""Searches over a grid's open cells: by breadth, and for the narrowest cut."""

from collections import deque
from collections.abc import Collection, Iterable

from game.bots.feats.grid import NavGrid


def steps_from(grid: NavGrid, ground: list[bool], cells: Iterable[int]) -> dict[int, int]:
    """By cell, nearest first."""
    steps = dict.fromkeys(cells, 0)
    queue = deque(steps)
    while queue:
        cell = queue.popleft()
        for side in grid.sides:
            if ground[to := cell + side] and to not in steps:
                steps[to] = steps[cell] + 1
                queue.append(to)
    return steps


def narrowest_cut(
    grid: NavGrid,
    ground: list[bool],
    ends: tuple[Collection[int], Collection[int]],
    cuttable: Collection[int],
    most: int,
) -> list[int]:
    """The fewest cells that part two sets, as near to the first as can be. None past `most`.

    It is a maximum flow, in which each cell is an entrance (even) joined to an exit (odd).
    """
    starts, goals = ends
    flows: dict[tuple[int, int], int] = {}
    for _ in range(most + 1):
        came_from = {2 * cell + 1: -1 for cell in starts}
        queue, end = deque(came_from), -1
        while queue and end < 0:
            node = queue.popleft()
            cell, is_exit = divmod(node, 2)
            others = [2 * (cell + s) + 1 - is_exit for s in grid.sides if ground[cell + s]]
            if is_exit:
                others += [node - 1] * (flows.get((node - 1, node), 0) > 0)
            else:
                others = [each for each in others if flows.get((each, node), 0) > 0]
                others += [node + 1] * (cell not in cuttable or not flows.get((node, node + 1)))
            for other in others:
                if other not in came_from:
                    came_from[other] = node
                    queue.append(other)
                    end = other if other // 2 in goals else end
        if end < 0:
            return sorted(n // 2 for n in came_from if n % 2 == 0 and n + 1 not in came_from)
        while (before := came_from[end]) >= 0:
            flows[before, end] = flows.get((before, end), 0) + 1
            flows[end, before] = flows.get((end, before), 0) - 1
            end = before
    return []
