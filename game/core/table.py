"""Which rows hold one kind of component and, for a column component, their numbers."""

from array import array
from collections.abc import Collection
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

    def new_handle(self, row: int) -> ColumnComponent:
        handle: ColumnComponent = object.__new__(self.kind)
        handle._cells, handle._start = self.cells, row * self.width
        self.handles[row] = handle
        return handle

    def attach(self, row: int, component: Any) -> Any:
        """Put a component in an empty row, and return what the entity must hold.

        That is the component itself, unless it is a handle that serves another row.
        """
        self.flags[row] = True
        self.changes += 1
        if width := self.width:
            if type(component._cells) is not array:
                component = component.__copy__()
            start = row * width
            self.cells[start : start + width] = component._cells
            component._cells, component._start = self.cells, start
            self.handles[row] = component
        return component

    def detach(self, rows: Collection[int]) -> None:
        """Empty some rows. Their handles keep the last values, and can no longer reach them."""
        self.changes += 1
        flags, handles = self.flags, self.handles
        for row in rows:
            flags[row] = False
            if row in handles:
                handle = handles.pop(row)
                # Two references are this name and the argument. With no more, nobody sees it again.
                if getrefcount(handle) > 2:
                    handle._cells = array("d", self.numbers[row].tobytes())
                    handle._start = 0
