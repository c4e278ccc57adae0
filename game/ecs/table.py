"""All the components of one kind."""

from array import array
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.entities import Rows
from game.util.values import clone

Patterns = list[tuple["ComponentTable", Any]]


@dataclass(frozen=True)
class SavedTable:
    members: dict[int, Any]
    flags: bytearray
    cells: "array[float]"


class ComponentTable:
    """Which entities have a kind of component and, for a column component, their numbers.

    Most of a swarm is only ever touched by kernels, so the Python object for a component is made
    when somebody first asks for it. That makes entities cheap to spawn, remove, save and restore.
    """

    def __init__(self, kind: type, capacity: int) -> None:
        self.kind = kind
        self.width = len(kind._defaults) if issubclass(kind, ColumnComponent) else 0
        # In order of arrival, each with the pattern that a plain component will be a copy of.
        self.members: dict[int, Any] = {}
        self.objects: dict[int, Any] = {}  # by entity, as far as they have been made
        self.version = 0  # rises with every arrival and departure, so that queries can be cached
        self.edits = 0  # those of them for which the entity was there already, and stays
        self._hold(bytearray(capacity), _zeros(capacity * self.width))

    def _hold(self, flags: bytearray, cells: "array[float]") -> None:
        # NumPy views these two for work on many rows. On one row they are several times as fast.
        self._flags, self._cells = flags, cells
        self.present: NDArray[np.bool_] = np.frombuffer(flags, np.bool_)
        if self.width:
            self.records: Any = np.frombuffer(cells, record_type_of(self.kind))

    @property
    def numbers(self) -> NDArray[np.float64]:
        """The same as `records`, by row and field."""
        return np.frombuffer(self._cells).reshape(len(self._flags), self.width)

    def grow(self, capacity: int) -> None:
        more = capacity - len(self._flags)
        self._hold(self._flags + bytes(more), self._cells + _zeros(more * self.width))
        if self.width:
            for handle in self.objects.values():
                handle._cells = self._cells

    def component(self, entity: int, row: int) -> Any:
        """A member's component: always the same object, for as long as it has it."""
        if entity not in self.objects:
            if self.width:
                handle: ColumnComponent = object.__new__(self.kind)
                handle._cells, handle._start = self._cells, row * self.width
                self.objects[entity] = handle
            else:
                self.objects[entity] = clone(self.members[entity])
        return self.objects[entity]

    def insert_copies(self, entities: Iterable[int], rows: Rows, pattern: Any) -> None:
        members = self.members
        for entity in entities:
            members[entity] = pattern
        self.present[rows] = True
        self.version += 1
        if self.width:
            self.numbers[rows] = pattern._cells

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
        if objects:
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
        if not self.width:
            members.update({entity: clone(each) for entity, each in self.objects.items()})
        return SavedTable(members, self._flags[:], self._cells[:])

    def restore(self, saved: SavedTable) -> None:
        """Components that were fetched before no longer affect the table."""
        self.members, self.objects = saved.members.copy(), {}
        self.version += 1
        self._hold(saved.flags[:], saved.cells[:])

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
