"""Which rows hold one kind of component and, for a column component, their numbers."""

from array import array
from sys import getrefcount
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.columns import ColumnComponent, record_type_of


class Table:
    """An entity has the same row in every table."""

    def __init__(self, kind: type, capacity: int) -> None:
        self.kind = kind
        self.width = len(kind._defaults) if issubclass(kind, ColumnComponent) else 0
        self.handles: dict[int, ColumnComponent] = {}  # by row
        self.changes = 0  # counts arrivals and departures, so that queries can be cached
        self._hold(np.zeros(capacity, np.bool_), np.zeros((capacity, self.width)))

    def _hold(self, present: NDArray[np.bool_], numbers: NDArray[np.float64]) -> None:
        self.present, self.numbers = present, numbers
        # One item of a memoryview is several times as fast as one of an array.
        self.flags: Any = present.data
        if self.width:
            self.cells: Any = numbers.reshape(-1).data
            self.records: Any = numbers.view(record_type_of(self.kind))[:, 0]

    def grow(self, capacity: int) -> None:
        more = capacity - len(self.present)
        self._hold(np.pad(self.present, (0, more)), np.pad(self.numbers, ((0, more), (0, 0))))
        for handle in self.handles.values():
            handle._cells = self.cells

    def attach(self, row: int, component: Any, as_copy: bool = False) -> Any:
        """Put a component in an empty row, and return what the entity must hold.

        That is the component itself, unless it is a handle that serves another row or `as_copy`
        asks for a new handle.
        """
        self.flags[row] = True
        self.changes += 1
        if width := self.width:
            start, values = row * width, component._cells
            if type(values) is not array:
                values, as_copy = values[component._start : component._start + width], True
            self.cells[start : start + width] = values
            if as_copy:
                component = object.__new__(self.kind)
            component._cells, component._start = self.cells, start
            self.handles[row] = component
        return component

    def detach(self, row: int) -> None:
        """Empty a row. Its handle keeps the last values, and can no longer reach the row."""
        self.flags[row] = False
        self.changes += 1
        handle = self.handles.pop(row, None)
        # Two references are this name and the argument. With no more, nobody sees it again.
        if handle is not None and getrefcount(handle) > 2:
            start = handle._start
            handle._cells = array("d", self.cells[start : start + self.width].tobytes())
            handle._start = 0
