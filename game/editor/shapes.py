"""The cells that a line, a rectangle or a fill covers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.editor.document import Cells

Spot = tuple[int, int]  # column, row


class Area(NamedTuple):
    """A rectangle of cells."""

    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def between(cls, one: Spot, other: Spot) -> "Area":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return cls(left, top, right - left + 1, bottom - top + 1)

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.columns and 0 <= row - self.top < self.rows

    def moved(self, across: int, down: int) -> "Area":
        return self._replace(left=self.left + across, top=self.top + down)

    def within(self, columns: int, rows: int) -> "Area | None":
        """The part that lies on a map of this size."""
        left, top = max(self.left, 0), max(self.top, 0)
        right, bottom = min(self.left + self.columns, columns), min(self.top + self.rows, rows)
        return (
            Area(left, top, right - left, bottom - top) if left < right and top < bottom else None
        )

    def cells(self) -> Cells:
        """In reading order."""
        rows, columns = np.divmod(np.arange(self.rows * self.columns), self.columns)
        return rows + self.top, columns + self.left


def one(spot: Spot) -> Cells:
    return np.array([spot[1]]), np.array([spot[0]])


def line(start: Spot, end: Spot) -> Cells:
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    columns, rows = np.floor(np.linspace(start, end, count) + 0.5).astype(np.intp).T
    return rows, columns


def frame(start: Spot, end: Spot) -> Cells:
    corners = [start, (end[0], start[1]), end, (start[0], end[1])]
    sides = [line(corners[side - 1], corners[side]) for side in range(4)]
    rows, columns = np.unique(np.concatenate(sides, axis=1), axis=1)
    return rows, columns


def flood(is_open: NDArray[np.bool_], start: Spot) -> Cells:
    """The open cells that are joined to one by their sides. It takes a run of a row at a time."""
    walled = np.pad(is_open, 1)
    width, left = walled.shape[1], bytearray(walled.tobytes())
    seeds = [(start[1] + 1) * width + start[0] + 1]
    while seeds:
        if not left[seed := seeds.pop()]:
            continue
        first, end = left.rfind(0, 0, seed) + 1, left.find(0, seed)
        left[first:end] = bytes(end - first)
        for at, stop in ((first - width, end - width), (first + width, end + width)):
            while (at := left.find(1, at, stop)) >= 0:
                seeds.append(at)
                at = left.find(0, at)
    is_left = np.frombuffer(left, np.bool_).reshape(walled.shape)[1:-1, 1:-1]
    rows, columns = np.nonzero(is_open & ~is_left)
    return rows, columns
