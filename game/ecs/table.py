"""All the components of one kind."""

from array import array
from collections.abc import Collection, Iterable
from dataclasses import dataclass, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.entities import Rows
from game.util.values import clone, copies_of_fields, with_fields

# In order of arrival. With each is what its plain component will be made from when it is first
# asked for: a pattern to copy or, for a dataclass, a dict of its fields.
Members = dict[int, Any]
Patterns = list[tuple["ComponentTable", Any]]


@dataclass(slots=True)
class SavedTable:
    members: Members
    flags: bytearray
    cells: "array[float]"


class ComponentTable:
    """Which entities have a kind of component and, for a column component, their numbers.

    Most of a swarm is only ever touched by kernels, so the Python object for a component is made
    when somebody first asks for it. That makes entities cheap to spawn, remove, save and restore.
    """

    def __init__(self, kind: type, capacity: int, members: Members) -> None:
        self.kind = kind
        self.width = len(kind._defaults) if issubclass(kind, ColumnComponent) else 0
        self.members = members  # always this very dict, which the schedule watches
        self.objects: dict[int, Any] = {}  # by entity, as far as they have been made
        self.version = 0  # rises with every arrival and departure, so that queries can be cached
        self.edits = 0  # those of them for which the entity was there already, and stays
        self._record_type = record_type_of(kind) if self.width else None
        self._hold_flags(bytearray(capacity))
        self._hold_cells(_zeros(capacity * self.width))

    # NumPy views the flags and the cells for work on many rows. On one row they are far quicker.
    def _hold_flags(self, flags: bytearray) -> None:
        self._flags = flags
        self.present: NDArray[np.bool_] = np.frombuffer(flags, np.bool_)

    def _hold_cells(self, cells: "array[float]") -> None:
        self._cells = cells
        self._rows_as_bytes: NDArray[np.void] | None = None
        if self.width:
            self.records: Any = np.frombuffer(cells, self._record_type)

    @property
    def numbers(self) -> NDArray[np.float64]:
        """The same as `records`, by row and field."""
        return np.frombuffer(self._cells).reshape(len(self._flags), self.width)

    def grow(self, capacity: int) -> None:
        more = capacity - len(self._flags)
        self._hold_flags(self._flags + bytes(more))
        if self.width:
            self._hold_cells(self._cells + _zeros(more * self.width))
            for handle in self.objects.values():
                handle._cells = self._cells

    def component(self, entity: int, row: int) -> Any:
        """A member's component: always the same object, for as long as it has it."""
        if entity in self.objects:
            return self.objects[entity]
        component: Any
        if self.width:
            component = object.__new__(self.kind)
            component._cells, component._start = self._cells, row * self.width
        else:
            component = clone(self.members[entity])
            if type(component) is dict and is_dataclass(self.kind):
                component = with_fields(self.kind, component)
        self.objects[entity] = component
        return component

    def insert_copies(self, newcomers: dict[int, None], rows: Rows, pattern: Any) -> None:
        self.present[rows] = True
        self.version += 1
        if not self.width:
            self.members.update(dict.fromkeys(newcomers, pattern))
            return
        self.members.update(newcomers)
        if self._rows_as_bytes is None:  # NumPy fills these five times as fast as records
            self._rows_as_bytes = self.records.view(f"V{self.records.itemsize}")
        self._rows_as_bytes[rows] = pattern._cells.tobytes()

    def insert(self, entity: int, row: int, component: Any) -> None:
        """The entity gets this very object; a copy, if it is a handle that serves another."""
        if width := self.width:
            if entity in self.objects:
                self._detach([self.objects[entity]])
            if len(values := component._cells) > width:
                values = (component := component.__copy__())._cells
            start, cells = row * width, self._cells
            cells[start : start + width] = values
            component._cells, component._start = cells, start
        self.members[entity], self.objects[entity] = None, component
        self._flags[row] = 1
        self.version += 1

    def remove(self, entities: Collection[int], rows: Rows | int) -> None:
        """They must all be members."""
        members, objects = self.members, self.objects
        for entity in entities:
            del members[entity]
        if objects and not objects.keys().isdisjoint(entities):
            components = [objects.pop(entity) for entity in entities if entity in objects]
            if self.width:
                self._detach(components)
        self.present[rows] = False
        self.version += 1

    def _detach(self, handles: Iterable[ColumnComponent]) -> None:
        """They keep their last values, and can no longer reach the rows, which others will get."""
        cells, width = self._cells, self.width
        for handle in handles:
            start = handle._start
            handle._cells, handle._start = cells[start : start + width], 0

    def save(self) -> SavedTable:
        members = self.members.copy()
        if self.objects and not self.width:
            objects = self.objects.values()
            copies = copies_of_fields(self.kind, objects) or map(clone, objects)
            members.update(zip(self.objects, copies, strict=True))
        return SavedTable(members, self._flags[:], self._cells[:])

    def restore(self, saved: SavedTable) -> None:
        """Components that were fetched before no longer affect the table."""
        self.members.clear()
        self.members.update(saved.members)
        if len(saved.flags) == len(self._flags):
            self._flags[:] = saved.flags
        else:
            self._hold_flags(saved.flags[:])
        if self.width:
            self._hold_cells(saved.cells[:])
        self.objects = {}
        self.version += 1

    def clear(self, capacity: int) -> None:
        if self.members or len(self._flags) != capacity:
            self.restore(SavedTable({}, bytearray(capacity), _zeros(capacity * self.width)))


def insert_patterns(entity: int, row: int, patterns: Patterns) -> None:
    """Give a new entity a copy of each pattern, in that pattern's table."""
    for table, pattern in patterns:
        table.members[entity] = pattern
        table._flags[row] = 1
        table.version += 1
        if width := table.width:
            start = row * width
            table._cells[start : start + width] = pattern._cells


def _zeros(count: int) -> "array[float]":
    return array("d", [0.0]) * count


def lengthened(rows: NDArray[Any], capacity: int) -> NDArray[Any]:
    """With rows of zeros added."""
    longer = np.zeros((capacity, *rows.shape[1:]), rows.dtype)
    longer[: len(rows)] = rows
    return longer
