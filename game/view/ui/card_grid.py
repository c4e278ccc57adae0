"""Laying cards out in rows under headings, and moving among them."""

from collections.abc import Sequence
from itertools import groupby

from game.view.ui.canvas import Box

_HEADING = 36  # canvas units
_LEAST_WIDTH, _GAP = 190, 12
CARD_HEIGHT = 158


class CardGrid:
    def __init__(self, groups: Sequence[str]) -> None:
        """`groups` has each card's heading."""
        self.groups, self.index = groups, 0
        self._columns, self._scrolled = 5, 0.0
        self.cards: dict[int, Box] = {}  # those that are in view
        self.headings: list[tuple[str, Box]] = []
        self.has_more = False  # below those

    def _rows(self) -> list[list[int]]:
        groups = [
            list(each) for _, each in groupby(range(len(self.groups)), self.groups.__getitem__)
        ]
        return [
            each[at : at + self._columns]
            for each in groups
            for at in range(0, len(each), self._columns)
        ]

    def move(self, across: int, down: int) -> None:
        rows = self._rows()
        place = next(place for place, row in enumerate(rows) if self.index in row)
        row = rows[min(max(place + down, 0), len(rows) - 1)]
        column = min(rows[place].index(self.index), len(row) - 1)
        self.index = (row[column] + across) % len(self.groups)

    def card_at(self, x: float, y: float) -> int | None:
        return next((index for index, card in self.cards.items() if card.holds(x, y)), None)

    def lay_out(self, box: Box) -> None:
        """It scrolls by whole rows to keep the chosen card in the box."""
        self._columns = max(int((box.width + _GAP) // (_LEAST_WIDTH + _GAP)), 1)
        width = (box.width + _GAP) / self._columns - _GAP
        rows, tops, y = self._rows(), [], 0.0
        for row in rows:
            tops.append(y)
            y += _HEADING * self._starts_group(row) + CARD_HEIGHT + _GAP
        bottoms = [*tops[1:], y]
        chosen = next(place for place, row in enumerate(rows) if self.index in row)
        lowest = next(
            top for top in tops if top == tops[chosen] or bottoms[chosen] - top <= box.height
        )
        self._scrolled = min(max(self._scrolled, lowest), tops[chosen])
        self.cards, self.headings = {}, []
        self.has_more = y - self._scrolled > box.height
        for row, top, bottom in zip(rows, tops, bottoms, strict=True):
            if self._scrolled <= top and bottom - self._scrolled <= box.height:
                y = box.top + top - self._scrolled
                if self._starts_group(row):
                    heading = Box(box.left, y, box.width, _HEADING)
                    self.headings.append((self.groups[row[0]], heading))
                    y += _HEADING
                for column, index in enumerate(row):
                    left = box.left + column * (width + _GAP)
                    self.cards[index] = Box(left, y, width, CARD_HEIGHT)

    def _starts_group(self, row: list[int]) -> bool:
        return row[0] == 0 or self.groups[row[0] - 1] != self.groups[row[0]]
