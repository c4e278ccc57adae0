"""The kernels of paths.py and remaining.py, which find cheapest ways over a grid's cells."""

from heapq import heappop, heappush
from math import inf
from typing import Annotated, NamedTuple

import numpy as np

from game.ecs.columns import record_type
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats, Ints, Record, Records

_DIAGONAL = 1.42
_FURTHEST, _DANGER, _SHUNNED = 120.0, 40.0, 3.0  # tiles of way: in all, for a danger, for a switch
_PORTAL, _MORE_SPAN = 2.0, 0.4  # tiles: of way through one, and that make a cell worth a return
# `before` is an index, or -1. `shut` has a bit for each form whose husk it has taken away.
NODE = record_type("cost out", ints="cell form changes is_daring before shut")
# `change` is what leaving it costs. One that `is_grounded` cannot be left over harmful ground.
FORM = record_type("span change", ints="is_offered is_grounded")
Nodes = Annotated[Records, NODE]


class Land(NamedTuple):
    """By cell."""

    width: int
    rooms: Ints  # a bit for each form that fits
    held: Ints  # a bit for each form whose husk holds a door there open
    portals: Ints  # where a portal leads, or 0
    harms: Flags
    is_danger: Flags
    is_shunned: Flags
    is_settling: Flags


def neighbour(width: int, number: int) -> tuple[int, float, int, int]:
    """The step to one of eight, with its length, and for a diagonal one the two that flank it."""
    sides = (1, width, -1, -width)
    if number < 4:
        return sides[number], 1.0, 0, 0
    return (
        sides[number - 4] + sides[(number - 3) % 4],
        _DIAGONAL,
        sides[number - 4],
        sides[(number - 3) % 4],
    )


@kernel
def flood_nodes(
    land: Land, forms: Annotated[Records, FORM], most_changes: int, nodes: Nodes, order: Ints
) -> int:
    """From `nodes[0]`. It lists in `order` the indexes of those that count, and says how many."""
    least = np.full((len(forms), len(land.rooms)), inf)  # `out`, of the ways that have come there
    queued = np.full((len(forms), len(land.rooms)), inf)  # cost, of those with footing
    heap, count, found = [(0.0, 0)], 1, 0
    while heap and count < len(nodes) - 8 - len(forms):
        index = heappop(heap)[1]
        node = nodes[index]
        cell, form, first = node.cell, node.form, count
        if node.out > least[form, cell] - _MORE_SPAN or node.cost > _FURTHEST:
            continue
        least[form, cell], order[found], found = node.out, index, found + 1
        stride = abs(cell - nodes[node.before].cell) if index else 0
        if land.portals[cell] and (stride == 1 or abs(stride - land.width) <= 1):
            _branch(nodes, index, count, _PORTAL).cell = land.portals[cell]
            count += 1
        else:
            count = _add_steps(
                land, forms[form].span, nodes, index, count, least[form], queued[form]
            )
            is_stuck = land.is_settling[cell] or (land.harms[cell] and forms[form].is_grounded)
            price = forms[form].change + 2.0 * land.harms[cell]
            for other in range(0 if is_stuck or node.changes == most_changes else len(forms)):
                fits = other != form and forms[other].is_offered and land.rooms[cell] >> other & 1
                if fits and node.cost + price < queued[other, cell]:
                    new, count = _branch(nodes, index, count, price), count + 1
                    new.form, new.out, new.changes = other, 0.0, node.changes + 1
                    new.shut, queued[other, cell] = node.shut | 1 << form, new.cost
        for each in range(first, count):
            heappush(heap, (nodes[each].cost, each))
    return found


def _branch(nodes: Nodes, index: int, count: int, price: float) -> Record:
    nodes[count] = nodes[index]
    new = nodes[count]
    new.cost, new.before = new.cost + price, index
    return new


def _add_steps(
    land: Land, span: float, nodes: Nodes, index: int, count: int, least: Floats, queued: Floats
) -> int:
    node, harms = nodes[index], land.harms
    cell, bit = node.cell, 1 << node.form
    for number in range(8):
        step, length, across, along = neighbour(land.width, number)
        to, far, price = cell + step, 0.0, length
        if not land.rooms[to] & bit or not least[to] or land.held[to] & node.shut:
            continue
        if across and not land.rooms[cell + across] & land.rooms[cell + along] & bit:
            continue
        if span < inf and (harms[cell] or harms[to]):
            far = node.out + length * (1.0 if harms[cell] and harms[to] else 0.5)
            if far > span:
                continue
            far, price = far * harms[to], price + length
        elif span < inf and across and (harms[cell + across] or harms[cell + along]):
            continue
        price += _SHUNNED * (land.is_shunned[cell] and index > 0)
        price += _DANGER * (land.is_danger[to] and not land.is_danger[cell])
        if far or node.cost + price < queued[to]:
            new, count = _branch(nodes, index, count, price), count + 1
            new.cell, new.out, new.is_daring = to, far, node.is_daring | land.is_danger[to]
            queued[to] = queued[to] if far else new.cost
    return count


@kernel
def flood_remaining(
    width: int, prices: Floats, is_barred: Flags, entrances: Ints, jump: float, remaining: Floats
) -> None:
    """Outwards from the cells whose `remaining` is 0. A price is for each tile's length of way."""
    heap = [(0.0, cell) for cell in range(len(remaining)) if remaining[cell] == 0.0]
    while heap:
        points, cell = heappop(heap)
        if points > remaining[cell]:
            continue
        if entrances[cell] and points + jump < remaining[entrances[cell]]:
            remaining[entrances[cell]] = points + jump
            heappush(heap, (points + jump, entrances[cell]))
        for number in range(8):
            step, length, across, along = neighbour(width, number)
            to, far = cell + step, points + prices[cell] * length
            is_open = not (across and (is_barred[cell + across] or is_barred[cell + along]))
            if far < remaining[to] and prices[to] < inf and is_open:
                remaining[to] = far
                heappush(heap, (far, to))
