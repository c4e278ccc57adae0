"""All the components of one kind: what every table has, and the table of plain objects."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Collection, Set
from dataclasses import dataclass, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.entities import Rows
from game.util.values import clone, copies_of_fields, with_fields

# It holds one item while a table has members. The schedule can watch that without a call.
Occupied = list[bool]
PRESENT, ABSENT = np.array(True), np.array(False)  # NumPy sets these twice as fast as a bool


@dataclass(slots=True)
class SavedTable:
    flags: bytearray
    count: int
    by_entity: dict[int, Any]
    cells: "array[float] | None" = None  # of a column component


class ComponentTable(ABC):
    """Which entities have a kind of component.

    Most of a swarm is only ever touched by kernels, so the Python object for a component is made
    when somebody first asks for it. That makes entities cheap to spawn, remove, save and restore.
    """

    width = 0  # numbers a row
    records: Any  # of a column component, by row

    def __init__(self, kind: type, capacity: int, occupied: Occupied) -> None:
        self.kind = kind
        self.count = 0
        self.objects: dict[int, Any] = {}  # by entity, as far as they have been made
        self.edits = 0  # arrivals and departures for which the entity was there already, and stays
        self._departures, self._occupied = 0, occupied
        self._hold_flags(bytearray(capacity))

    def _hold_flags(self, flags: bytearray) -> None:
        self.flags = flags  # by row; on one row it is several times as fast as `present`
        self.present: NDArray[np.bool_] = np.frombuffer(flags, np.bool_)

    @property
    def version(self) -> int:
        """It rises with every arrival and departure, so that answers can be kept."""
        return self.count + 2 * self._departures

    def _count_in(self, count: int) -> None:
        if count and not self.count:
            self._occupied.append(True)
        self.count += count

    def _count_out(self, count: int) -> None:
        self.count -= count
        self._departures += count
        if not self.count:
            self._occupied.clear()

    def _restore_presence(self, saved: SavedTable) -> None:
        if len(saved.flags) == len(self.flags):
            self.flags[:] = saved.flags
        else:
            self._hold_flags(saved.flags[:])
        self._departures += self.count
        self.count, self.objects = saved.count, {}
        self._occupied[:] = [True] if saved.count else []

    def grow(self, capacity: int) -> None:
        self._hold_flags(self.flags + bytes(capacity - len(self.flags)))

    def clear(self, capacity: int) -> None:
        self.restore(SavedTable(bytearray(capacity), 0, {}))

    def note_latecomer(self, entity: int, newest: int) -> None:  # noqa: B027 (most need not)
        """An entity got its component after it was made, when `newest` was the latest of all."""

    @abstractmethod
    def in_order(self, entity_at: Rows) -> list[int]:
        """The members, in order of arrival."""

    @abstractmethod
    def component(self, entity: int, row: int) -> Any:
        """A member's component: always the same object, for as long as it has it."""

    @abstractmethod
    def insert(self, entity: int, row: int, component: Any) -> None:
        """The entity gets this very object, in place of any that it has."""

    @abstractmethod
    def insert_copies(self, newcomers: Collection[int], rows: Rows, pattern: Any) -> None:
        """The pattern must never change."""

    @abstractmethod
    def remove(self, entities: Set[int], rows: Rows | int) -> None:
        """They must all be members."""

    @abstractmethod
    def save(self) -> SavedTable: ...

    @abstractmethod
    def restore(self, saved: SavedTable) -> None:
        """Components that were fetched before no longer affect the table."""


class PlainTable(ComponentTable):
    def __init__(self, kind: type, capacity: int, occupied: Occupied) -> None:
        super().__init__(kind, capacity, occupied)
        # In order of arrival. With each is what its component will be made from when it is first
        # asked for: a pattern to copy or, for a dataclass, a dict of its fields.
        self._members: dict[int, Any] = {}

    def in_order(self, entity_at: Rows) -> list[int]:
        return list(self._members)

    def component(self, entity: int, row: int) -> Any:
        if entity not in self.objects:
            component = clone(self._members[entity])
            if type(component) is dict and is_dataclass(self.kind):
                component = with_fields(self.kind, component)
            self.objects[entity] = component
        return self.objects[entity]

    def insert(self, entity: int, row: int, component: Any) -> None:
        if self.flags[row]:
            self._count_out(1)
        self.insert_copy(entity, row, None)
        self.objects[entity] = component

    def insert_copy(self, entity: int, row: int, pattern: Any) -> None:
        self._members[entity], self.flags[row] = pattern, 1
        if not self.count:
            self._occupied.append(True)
        self.count += 1

    def insert_copies(self, newcomers: Collection[int], rows: Rows, pattern: Any) -> None:
        self._members.update(dict.fromkeys(newcomers, pattern))
        self.present[rows] = PRESENT
        self._count_in(len(rows))

    def remove(self, entities: Set[int], rows: Rows | int) -> None:
        members, objects = self._members, self.objects
        for entity in entities:
            del members[entity]
        for entity in objects.keys() & entities:
            del objects[entity]
        self.present[rows] = ABSENT
        self._count_out(len(entities))

    def save(self) -> SavedTable:
        members = self._members.copy()
        if objects := self.objects.values():
            copies = copies_of_fields(self.kind, objects) or map(clone, objects)
            members.update(zip(self.objects, copies, strict=True))
        return SavedTable(self.flags[:], self.count, members)

    def restore(self, saved: SavedTable) -> None:
        self._restore_presence(saved)
        self._members = saved.by_entity.copy()


def lengthened(rows: NDArray[Any], capacity: int) -> NDArray[Any]:
    """With rows of zeros added."""
    longer = np.zeros((capacity, *rows.shape[1:]), rows.dtype)
    longer[: len(rows)] = rows
    return longer
