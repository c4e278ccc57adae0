"""The table of a column component. It does nothing for each entity that NumPy cannot do."""

from array import array
from collections.abc import Collection, Iterable, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.entities import Rows
from game.ecs.table import ABSENT, PRESENT, ComponentTable, Occupied, SavedTable

RowPatterns = list[tuple["ColumnTable", "array[float]"]]


class ColumnTable(ComponentTable):
    def __init__(self, kind: type[ColumnComponent], capacity: int, occupied: Occupied) -> None:
        super().__init__(kind, capacity, occupied)
        self.width, self._record_type = len(kind._defaults), record_type_of(kind)
        # Ids rise, so the other members arrived in the order of theirs.
        self._latecomers: dict[int, int] = {}  # each with the id that it comes after
        self._hold_cells(self._zeros(capacity))

    def _zeros(self, rows: int) -> "array[float]":
        return array("d", [0.0]) * (rows * self.width)

    def _hold_cells(self, cells: "array[float]") -> None:
        self._cells = cells  # on one row it is several times as fast as `records`
        self.records = np.frombuffer(cells, self._record_type)
        self.read_only: NDArray[Any] = np.frombuffer(
            memoryview(cells).toreadonly(), self._record_type
        )
        self._rows_as_bytes: NDArray[np.void] | None = None

    @property
    def numbers(self) -> NDArray[np.float64]:
        """The same as `records`, by row and field."""
        return np.frombuffer(self._cells).reshape(len(self.flags), self.width)

    def grow(self, capacity: int) -> None:
        self._hold_cells(self._cells + self._zeros(capacity - len(self.flags)))
        super().grow(capacity)
        for handle in self.objects.values():
            handle._cells = self._cells

    def note_latecomer(self, entity: int, newest: int) -> None:
        self._latecomers[entity] = newest

    def in_order(self, entity_at: Rows) -> list[int]:
        ids = entity_at[self.present]
        ids.sort()
        members: list[int] = ids.tolist()
        if late := self._latecomers:
            members = [each for each in members if each not in late] + list(late)
            members.sort(key=lambda each: late.get(each, each))
        return members

    def component(self, entity: int, row: int) -> Any:
        if entity not in self.objects:
            handle: ColumnComponent = object.__new__(self.kind)
            handle._cells, handle._start = self._cells, row * self.width
            self.objects[entity] = handle
        return self.objects[entity]

    def insert(self, entity: int, row: int, component: Any) -> None:
        """It gets a copy, if this is a handle that serves another."""
        width, cells, is_member = self.width, self._cells, self.flags[row]
        if is_member and entity in self.objects:
            self._detach([entity])
        if len(component._cells) > width:
            component = component.__copy__()
        start = row * width
        cells[start : start + width] = component._cells
        component._cells, component._start = cells, start
        self.objects[entity], self.flags[row] = component, 1
        if is_member:
            self._count_out(1)
        if not self.count:
            self._occupied.append(True)
        self.count += 1

    def insert_copies(self, newcomers: Collection[int], rows: Rows, pattern: Any) -> None:
        fill_rows(rows, [(self, pattern._cells)])

    def remove(self, entities: Set[int], rows: Rows | int) -> None:
        if with_handles := self.objects.keys() & entities:
            self._detach(with_handles)
        for entity in entities if self._latecomers else ():
            self._latecomers.pop(entity, None)
        self.present[rows] = ABSENT
        self._count_out(len(entities))

    def _detach(self, entities: Iterable[int]) -> None:
        """Their handles keep their last values, and lose the rows, which others will get."""
        cells, width, objects = self._cells, self.width, self.objects
        for entity in entities:
            handle = objects.pop(entity)
            start = handle._start
            handle._cells, handle._start = cells[start : start + width], 0

    def save(self) -> SavedTable:
        return SavedTable(self.flags[:], self.count, self._latecomers.copy(), self._cells[:])

    def restore(self, saved: SavedTable) -> None:
        self._restore_presence(saved)
        self._latecomers = saved.by_entity.copy()
        self._hold_cells(saved.cells[:] if saved.cells else self._zeros(len(saved.flags)))


def fill_row(row: int, patterns: RowPatterns) -> None:
    """Give a new entity's row a copy of each pattern, in that pattern's table."""
    for table, cells in patterns:
        start = row * table.width
        table._cells[start : start + table.width] = cells
        table.flags[row] = 1
        if not table.count:
            table._occupied.append(True)
        table.count += 1


def fill_rows(rows: Rows, patterns: RowPatterns) -> None:
    """As `fill_row`, for many."""
    for table, cells in patterns:
        if table._rows_as_bytes is None:  # NumPy fills these several times as fast as records
            table._rows_as_bytes = table.records.view(f"V{table.records.itemsize}")
        table._rows_as_bytes[rows] = cells.tobytes()
        table.present[rows] = PRESENT
        table._count_in(len(rows))
