"""Making many entities of one kind. Their columns are written together, when next needed."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np

from game.ecs.table import Table
from game.util.values import clone

# An entity's kinds of component, each with a pattern to copy, or None where its table has it.
Layout = Mapping[type, Any]


class Mould:
    """All that can be worked out once for entities that have the same components."""

    def __init__(
        self,
        patterns: Mapping[type, Any],
        given: Collection[type],
        table_of: Callable[[type], Table],
        members: Mapping[type, dict[int, None]],
    ) -> None:
        """Each entity brings its own components of the `given` kinds, and copies the rest."""
        self.kinds = frozenset(patterns)
        self.tables = tables = {kind: table_of(kind) for kind in patterns}
        self.members = [members[kind] for kind in patterns]  # esper's sets
        copied = {kind: each for kind, each in patterns.items() if kind not in given}
        # One copy is made now, so that a pattern that cannot be copied fails at the spawn.
        plain = {kind: clone(each) for kind, each in copied.items() if not tables[kind].width}
        self.layout: Layout = dict.fromkeys(patterns) | plain
        # A layout is shared, so it cannot stand for a dataclass that is one entity's own.
        self.starts_awake = not all(tables[kind].width for kind in given)
        self._columns = [
            (tables[kind], np.void(bytes(each._cells)))
            for kind, each in copied.items()
            if kind not in plain
        ]
        self.rows: list[int] = []  # whose columns have yet to be written

    def pour(self) -> None:
        # One row is quicker to index by its number.
        rows = self.rows[0] if len(self.rows) == 1 else np.array(self.rows)
        for table in self.tables.values():
            table.mark(rows, True)
        for table, numbers in self._columns:
            table.as_bytes[rows] = numbers
        self.rows.clear()


def pour_all(waiting: list[Mould]) -> None:
    while waiting:
        waiting.pop().pour()
