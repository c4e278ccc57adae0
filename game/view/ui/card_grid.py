"""Laying cards out in rows under headings, and moving and scrolling among them."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from game.view.ui.canvas import Box
from game.view.ui.motion import Clock, Glide

_HEADING, _GAP = 66, 18  # canvas units
_LEAST_WIDTH = 220
CAPTION = 46  # of a card, under its picture
_PICTURE_SHAPE, _TALLEST_PICTURE = 0.56, 200


class _Row(NamedTuple):
    number: int
    cards: range
    first_of_group: int  # a row's number
    headings: int  # how many are above it


@lru_cache(maxsize=4)
def _rows_of(groups: tuple[int, ...], columns: int) -> list[_Row]:
    rows: list[_Row] = []
    for headings, size in enumerate(groups, start=1):
        start, first = sum(groups[: headings - 1]), len(rows)
        for card in range(start, start + size, columns):
            rows.append(
                _Row(len(rows), range(card, min(card + columns, start + size)), first, headings)
            )
    return rows


class CardGrid:
    def __init__(self, groups: tuple[int, ...], most_columns: int) -> None:
        """`groups` has how many cards are under each heading."""
        self.groups, self.index = groups, 0
        self.cards: dict[int, Box] = {}  # those that are in view
        self.headings: list[tuple[int, Box]] = []  # each with its first card
        self.is_moving = False
        self._columns = self._most_columns = most_columns
        self._box = Box(0, 0, 0, 0)
        self._scrolled, self._glide = 0.0, Glide(13)
        self._follows_choice = True

    @property
    def _row(self) -> _Row:
        rows = _rows_of(self.groups, self._columns)
        return rows[bisect_right(rows, self.index, key=lambda row: row.cards[0]) - 1]

    def move(self, across: int, down: int) -> None:
        rows, here = _rows_of(self.groups, self._columns), self._row
        cards = rows[min(max(here.number + down, 0), len(rows) - 1)].cards
        column = min(self.index - here.cards[0], len(cards) - 1)
        self.go_to((cards[column] + across) % sum(self.groups))

    def go_to(self, index: int) -> None:
        self.index, self._follows_choice = index, True

    def scroll(self, by: float) -> None:
        self._scrolled, self._follows_choice = self._scrolled + by, False

    def card_at(self, x: float, y: float) -> int | None:
        under = (index for index, card in self.cards.items() if card.holds(x, y))
        return next(under, None) if self._box.holds(x, y) else None

    def lay_out(self, box: Box, clock: Clock) -> None:
        fitting = int((box.width + _GAP) // (_LEAST_WIDTH + _GAP))
        self._box, self._columns = box, min(max(fitting, 1), self._most_columns)
        width = (box.width + _GAP) / self._columns - _GAP
        height = min(width * _PICTURE_SHAPE, _TALLEST_PICTURE) + CAPTION
        rows = _rows_of(self.groups, self._columns)

        def top_of(row: _Row) -> float:
            return box.top + _HEADING * row.headings + (height + _GAP) * row.number

        def heading_of(row: _Row) -> Box:
            return Box(box.left, top_of(rows[row.first_of_group]) - _HEADING, box.width, _HEADING)

        if self._follows_choice:  # its whole group if that fits, and else as much as does
            least = top_of(self._row) + height + _GAP - box.bottom
            self._scrolled = max(heading_of(self._row).top - box.top, least)
        self._scrolled = max(min(self._scrolled, top_of(rows[-1]) + height + _GAP - box.bottom), 0)
        shift = self._glide.follow(self._scrolled, clock)
        self.is_moving = abs(shift - self._scrolled) > 8
        first = bisect_right(rows, box.top + shift - _GAP - height, key=top_of)
        shown = rows[first : bisect_left(rows, box.bottom + shift + _HEADING, key=top_of)]
        self.cards = {
            index: Box(box.left + column * (width + _GAP), top_of(row) - shift, width, height)
            for row in shown
            if top_of(row) < box.bottom + shift
            for column, index in enumerate(row.cards)
        }
        self.headings = [
            (row.cards[0], heading_of(row).moved(0, -shift))
            for row in shown
            if row.number == row.first_of_group and top_of(row) > box.top + shift - _GAP
        ]
