"""Which rows hold one kind of component and, for a column component, their numbers."""

from array import array
from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import ColumnComponent, record_type_of


def lengthened(rows: NDArray[Any], capacity: int) -> NDArray[Any]:
    """With rows of zeros added. `np.pad` takes ten times as long, and a world has many tables."""
    longer = np.zeros((capacity, *rows.shape[1:]), rows.dtype)
    longer[: len(rows)] = rows
    return longer


class Table:
    """An entity has the same row in every table."""

    def __init__(self, kind: type, capacity: int) -> None:
        self.kind = kind
        self.width = len(kind._defaults) if issubclass(kind, ColumnComponent) else 0
        self._components: dict[int, Any] = {}  # by row, as far as they have been made
        self.changes = 0  # counts arrivals and departures, so that queries can be cached
        self._hold(np.zeros(capacity, np.bool_), np.zeros((capacity, self.width)))

    def _hold(self, present: NDArray[np.bool_], numbers: NDArray[np.float64]) -> None:
        self.present, self.numbers = present, numbers
        if self.width:
            # One item of a memoryview is several times as fast as one of an array.
            self._cells: Any = numbers.reshape(-1).data
            self.records: Any = numbers.view(record_type_of(self.kind))[:, 0]
            self.as_bytes = numbers.view(f"V{8 * self.width}")[:, 0]  # the quickest to fill

    def grow(self, capacity: int) -> None:
        self._hold(lengthened(self.present, capacity), lengthened(self.numbers, capacity))
        if self.width:
            for handle in self._components.values():
                handle._cells = self._cells

    def mark(self, rows: int | NDArray[np.int64], present: bool) -> None:
        self.present[rows] = present
        self.changes += 1

    def component_at(self, row: int) -> Any:
        """The one that was attached, or else a new handle."""
        if row not in self._components:
            handle: ColumnComponent = object.__new__(self.kind)
            handle._cells, handle._start = self._cells, row * self.width
            self._components[row] = handle
        return self._components[row]

    def attach(self, row: int, component: Any) -> None:
        """Put a component in an empty row; a copy, if it is a handle that serves another row."""
        if width := self.width:
            if type(component._cells) is not array:
                component = component.__copy__()
            start = row * width
            self._cells[start : start + width] = component._cells
            component._cells, component._start = self._cells, start
        self._components[row] = component

    def detach(self, rows: set[int]) -> None:
        """Handles onto these rows keep their last values, and can no longer reach the table."""
        components = self._components
        for row in components.keys() & rows:
            component = components.pop(row)
            # Two references are this name and the argument. With no more, nobody sees it again.
            if getrefcount(component) > 2 and self.width:
                component._cells, component._start = array("d", self.numbers[row].tobytes()), 0
