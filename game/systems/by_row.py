"""Plain components by row, so that a rule can choose with NumPy whose objects it visits."""

from collections import deque
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.ecs.table import ComponentTable, lengthened
from game.engine.world import World
from game.util.kernel_types import Ints

C = TypeVar("C")
_FEW = 32  # rows; these are quicker to fetch one by one
_MOST_KEPT = 16  # answers


class _Index:
    """The components of one table, and whose they are. It holds until one is replaced."""

    def __init__(self, basis: object) -> None:
        self.basis, self._version = basis, -1
        self._entities: Ints = np.zeros(0, np.int64)
        self._components: NDArray[Any] = np.zeros(0, object)
        self._answers: deque[tuple[bytes, list[Any]]] = deque(maxlen=_MOST_KEPT)

    def catch_up(self, table: ComponentTable, entity_at: Ints) -> None:
        if self._version == table.version:
            return
        if len(self._entities) < len(entity_at):
            self._entities = lengthened(self._entities, len(entity_at))
            self._components = lengthened(self._components, len(entity_at))
        new = (table.present & (self._entities != entity_at)).nonzero()[0]
        found = map(table.component, entity_at[new].tolist(), new.tolist())
        self._components[new], self._entities[new] = np.fromiter(found, object), entity_at[new]
        self._version = table.version
        self._answers.clear()

    def at(self, rows: Ints) -> list[Any]:
        """Systems ask for the same rows in tick after tick."""
        asked = rows.tobytes()
        for before, answer in self._answers:
            if before == asked:
                return answer
        self._answers.append((asked, self._components.take(rows).tolist()))
        return self._answers[-1][1]


def _no_indexes(_: World) -> dict[type, _Index]:
    return {}


def components_at(world: World, kind: type[C], rows: Ints) -> list[C]:
    """The component of each of these rows, which must all have one. Do not change the list.

    Unlike `world.query`, it does not begin afresh when one of a crowd comes or goes.
    """
    if len(rows) <= _FEW:
        return [world.get(entity, kind) for entity in world.entity_at[rows].tolist()]
    indexes, table = world.memo(_no_indexes), world.table(kind)
    basis = table.edits, world.restores
    if kind not in indexes or indexes[kind].basis != basis:
        indexes[kind] = _Index(basis)
    indexes[kind].catch_up(table, world.entity_at)
    return indexes[kind].at(rows)
