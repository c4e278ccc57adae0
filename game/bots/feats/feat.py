"""What the search chooses among."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from game.bots.feats.controller import Routine
from game.bots.feats.hands import Hands
from game.bots.feats.view import View

_NEAR = 25.0  # tiles of way, at which a feat is half as tempting


class Feat(NamedTuple):
    name: Hashable  # the same for the same thing, whatever moment it is tried from
    appeal: float  # about 10 for the obvious, and below 1 for a long shot
    do: Callable[[Hands], Routine]  # it may go otherwise each time
    is_sure: bool = False  # it always goes the same way


def nearness(view: View, cell: int, within: int = 0) -> float:
    """From 1 down to 0, where no way leads to within so many tiles of it in a straight line."""
    grid, reach = view.grid, view.reach
    around = (cell + side * tiles for tiles in range(within + 1) for side in grid.sides)
    cost = min((reach[each].cost for each in around if each in reach), default=None)
    return 0.0 if cost is None else 1 / (1 + (cost / _NEAR) ** 2)
