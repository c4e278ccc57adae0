"""Laying cards out in rows under headings, and moving and scrolling among them."""

from collections.abc import Sequence
from itertools import groupby

from game.view.ui.canvas import Box
from game.view.ui.motion import Clock, Glide

_HEADING, _GAP = 66, 18  # canvas units
_LEAST_WIDTH = 220
CAPTION = 46  # of a card, under its picture
_PICTURE_SHAPE, _TALLEST_PICTURE = 0.56, 200


class CardGrid:
    def __init__(self, groups: Sequence[str], most_columns: int) -> None:
        """`groups` has each card's heading."""
        self.groups, self.index = groups, 0
        self.cards: dict[int, Box] = {}  # those that are in view
        self.headings: list[tuple[str, Box]] = []
        self.is_moving = False
        self._columns = self._most_columns = most_columns
        self._box = Box(0, 0, 0, 0)
        self._scrolled, self._glide = 0.0, Glide(13)
        self._follows_choice = True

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
        self.go_to((row[column] + across) % len(self.groups))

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
        cards: dict[int, Box] = {}
        headings: dict[str, Box] = {}
        y = box.top
        for row in self._rows():
            if self.groups[row[0]] not in headings:
                headings[self.groups[row[0]]] = Box(box.left, y, box.width, _HEADING)
                y += _HEADING
            for column, index in enumerate(row):
                cards[index] = Box(box.left + column * (width + _GAP), y, width, height)
            y += height + _GAP
        if self._follows_choice:  # its whole group if that fits, and else as much as does
            heading, card = headings[self.groups[self.index]], cards[self.index]
            least = card.bottom + _GAP - box.bottom
            self._scrolled = max(heading.top - box.top, least)
        self._scrolled = max(min(self._scrolled, y - box.bottom), 0)
        shift = self._glide.follow(self._scrolled, clock)
        self.is_moving = abs(shift - self._scrolled) > 8
        top, bottom = box.top + shift - _GAP, box.bottom + shift
        self.cards = {
            index: card.moved(0, -shift)
            for index, card in cards.items()
            if card.bottom > top and card.top < bottom
        }
        self.headings = [
            (group, place.moved(0, -shift))
            for group, place in headings.items()
            if place.bottom > top and place.top < bottom
        ]
