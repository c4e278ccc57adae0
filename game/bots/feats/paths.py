"""Where a player can get to by changing form, and at what cost."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from game.bots.feats.arrays import as_array, as_flags, ends_by_cell, flags_at
from game.bots.feats.dijkstra import FORM, NODE, Land, flood_nodes
from game.bots.feats.grid import NavGrid, Obstacle
from game.bots.forms.abilities import Form
from game.util.kernel_types import Ints, Records

_MOST_NODES = 100_000
_FREE_CHANGE, _COUNTED_CHANGE, _WASTED_HUSK = 4.0, 25.0, 25.0  # tiles of way
_SLACK = 0.3  # tiles of a span that it does not count on


class Node(NamedTuple):
    """The end of a way."""

    cost: float  # tiles
    cell: int
    form: int  # its index
    out: float  # tiles since it last had footing
    changes: int
    is_daring: bool  # it leads through danger
    before: "Node | None"

    def path(self) -> list["Node"]:
        nodes = [self]
        while nodes[-1].before:
            nodes.append(nodes[-1].before)
        return nodes[::-1]


class Paths(Mapping[int, Node]):
    """By cell, the cheapest way there that meets no danger. A Node is made only when asked for."""

    def __init__(self, found: Records, order: Ints) -> None:
        self._found, self._order, self._made = found, order, dict[int, Node | None]({-1: None})
        safe = order[found["is_daring"][order] == 0][::-1]
        self._cheapest = dict(zip(found["cell"][safe].tolist(), safe.tolist(), strict=True))

    def __getitem__(self, cell: int) -> Node:
        return self._node(self._cheapest[cell])

    def __contains__(self, cell: object) -> bool:
        return cell in self._cheapest

    def __iter__(self) -> Iterator[int]:
        return iter(self._cheapest)

    def __len__(self) -> int:
        return len(self._cheapest)

    def nodes(self, cells: Collection[int] | None = None) -> Iterator[Node]:
        """All of them, or those on some cells; the cheapest first."""
        order = self._order
        if cells is not None:
            order = order[np.isin(self._found["cell"][order], list(cells))]
        return map(self._node, order.tolist())

    def _node(self, index: int) -> Node:
        rows = []
        while index not in self._made:
            rows.append((index, row := self._found.item(index)))
            index = row[-2]
        node = self._made[index]
        for index, (cost, out, cell, form, changes, is_daring, *_) in reversed(rows):
            node = self._made[index] = Node(cost, cell, form, out, changes, is_daring, node)
        assert node
        return node


class Traveller(NamedTuple):
    forms: list[Form]
    form: int  # the index of the one that it has
    cell: int
    out: float  # tiles
    changes: int  # that are left; below 0 is always
    of_use: dict[int, frozenset[int]]  # by form, the doors that its husk holds, if it is of use


def flood_paths(grid: NavGrid, who: Traveller, shunned: Collection[int], may_change: bool) -> Paths:
    """The cheapest way to each cell in each form.

    A cell over harmful ground may come again, by a way that leaves more of the form's span.
    """
    forms, cells = who.forms, len(grid.obstacles)
    offered = [n for n, each in enumerate(forms) if each.number and may_change]
    # A car gets nowhere that another form does not, and is harder to steer.
    offered = [n for n in offered if not forms[n].rams] or offered
    rooms, held = np.zeros(cells, np.int64), np.zeros(cells, np.int64)
    table = np.zeros(len(forms), FORM)
    change = _COUNTED_CHANGE if who.changes >= 0 else _FREE_CHANGE
    for n in {*offered, who.form}:
        rooms |= grid.room_for(forms[n]).astype(np.int64) << n
        held[list(who.of_use.get(n, ()))] |= 1 << n
        span = _span_of(forms[n], grid.size)
        is_grounded = forms[n].flies or (span > 0 and not forms[n].skin)
        table[n] = span, change + _WASTED_HUSK * (n in who.of_use), n in offered, is_grounded
    flags = as_flags(grid.harms), as_array(grid.obstacles) == Obstacle.DANGER
    marks = flags_at(cells, shunned), flags_at(cells, grid.settling)
    land = Land(grid.width, rooms, held, ends_by_cell(cells, grid.portals), *flags, *marks)
    found, order = np.empty(_MOST_NODES, NODE), np.empty(_MOST_NODES, np.int64)
    found[0] = 0.0, who.out, who.cell, who.form, 0, False, -1, 0
    return Paths(found, order[: flood_nodes(land, table, who.changes, found, order)])


def _span_of(form: Form, size: float) -> float:
    return max((form.hover if form.flies else form.span) / size - _SLACK, 0.0)
