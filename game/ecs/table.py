"""All the components of one kind."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.entities import Rows
from game.util.values import clone


@dataclass(frozen=True)
class SavedTable:
    members: dict[int, Any]
    present: NDArray[np.bool_]
    numbers: NDArray[np.float64]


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
        self._hold(np.zeros(capacity, np.bool_), np.zeros((capacity, self.width)))

    def _hold(self, present: NDArray[np.bool_], numbers: NDArray[np.float64]) -> None:
        self.present, self.numbers = present, numbers  # by row
        # One item of a memoryview is several times as fast as one of an array.
        self._flags: Any = present.data
        if self.width:
            self._cells: Any = numbers.reshape(-1).data
            self.records: Any = numbers.view(record_type_of(self.kind))[:, 0]

    def grow(self, capacity: int) -> None:
        self._hold(lengthened(self.present, capacity), lengthened(self.numbers, capacity))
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

    def insert_copy(self, entity: int, row: int, pattern: Any) -> None:
        self.members[entity] = pattern
        self._flags[row] = True
        self.version += 1
        if width := self.width:
            self._cells[row * width : row * width + width] = pattern._cells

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
                _detach(self.objects[entity])
            if type(component._cells) is not array:
                component = component.__copy__()
            start = row * width
            self._cells[start : start + width] = component._cells
            component._cells, component._start = self._cells, start
        self.members[entity], self.objects[entity] = None, component
        self._flags[row] = True
        self.version += 1

    def remove(self, entities: list[int], rows: Rows | int) -> None:
        members, objects = self.members, self.objects
        for entity in entities:
            members.pop(entity, None)
        for entity in objects.keys() & entities:
            component = objects.pop(entity)
            if self.width:
                _detach(component)
        self.present[rows] = False
        self.version += 1

    def save(self) -> SavedTable:
        members = self.members.copy()
        if not self.width:
            members.update({entity: clone(each) for entity, each in self.objects.items()})
        return SavedTable(members, self.present.copy(), self.numbers.copy())

    def restore(self, saved: SavedTable) -> None:
        """Components that were fetched before no longer affect the table."""
        self.members, self.objects = saved.members.copy(), {}
        self.version += 1
        self._hold(saved.present.copy(), saved.numbers.copy())

    def clear(self, capacity: int) -> None:
        if self.members or len(self.present) != capacity:
            present, numbers = np.zeros(capacity, np.bool_), np.zeros((capacity, self.width))
            self.restore(SavedTable({}, present, numbers))


def lengthened(rows: NDArray[Any], capacity: int) -> NDArray[Any]:
    """With rows of zeros added. `np.pad` takes ten times as long, and a world has many tables."""
    longer = np.zeros((capacity, *rows.shape[1:]), rows.dtype)
    longer[: len(rows)] = rows
    return longer


def _detach(handle: ColumnComponent) -> None:
    """It keeps its last values, and can no longer reach the row, which another entity will get."""
    handle._cells, handle._start = handle._own_cells(), 0
