"""Where chasers and floods can get to, on a chart."""

from collections import deque
from collections.abc import Collection, Iterable

from game.bots.feats.chart import Bar, Chart
from game.engine.traits import Pursues, Spares, Spreads
from game.outlook.passage import Link


def chasers_of(chart: Chart) -> list[int]:
    world, traits = chart.world, chart.world.registry.traits
    return chart.entities_where(traits.mask(world, Pursues) & ~traits.mask(world, Spares))


def ground_for_chasers(chart: Chart, opened: Collection[Link] = ()) -> list[bool]:
    """By cell, as if no husk lay anywhere. What would be the end of them counts as closed."""
    ground = [not (bar or is_pit) for bar, is_pit in zip(chart.bars, chart.is_pit, strict=True)]
    for cell, link in chart.doors.items():
        ground[cell] |= link in opened
    return ground


def ground_for_floods(chart: Chart) -> list[bool]:
    return [bar <= Bar.GRATE for bar in chart.bars]


def flooded_cells(chart: Chart) -> frozenset[int]:
    world = chart.world
    sources = chart.cells_where(world.registry.traits.mask(world, Spreads))
    laid = (chart.cell(*each) for each in world.tiles.changed if sources)
    return frozenset(sources + [cell for cell in laid if chart.is_pit[cell]])


def steps_from(chart: Chart, ground: list[bool], cells: Iterable[int]) -> dict[int, int]:
    """By cell, nearest first."""
    steps = dict.fromkeys(cells, 0)
    queue = deque(steps)
    while queue:
        cell = queue.popleft()
        for side in chart.sides:
            if ground[to := cell + side] and to not in steps:
                steps[to] = steps[cell] + 1
                queue.append(to)
    return steps


def narrowest_cut(
    chart: Chart,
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
            others = [2 * (cell + s) + 1 - is_exit for s in chart.sides if ground[cell + s]]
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
