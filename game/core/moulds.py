"""Making many entities of one kind. Their columns are written together, when next needed."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np

from game.core.table import Table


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
        self.tables = {kind: table_of(kind) for kind in patterns}
        self.members = [members[kind] for kind in patterns]  # esper's sets
        self.layout = dict.fromkeys(patterns)
        copied = [(self.tables[kind], each) for kind, each in patterns.items() if kind not in given]
        self.plain = [(table.kind, each) for table, each in copied if not table.width]
        self._columns = [(table, np.array(each._cells)) for table, each in copied if table.width]
        self.rows: list[int] = []  # whose columns have yet to be written

    def pour(self) -> None:
        # One row is quicker to index by its number.
        rows = self.rows[0] if len(self.rows) == 1 else np.array(self.rows)
        for table, numbers in self._columns:
            table.numbers[rows], table.present[rows] = numbers, True
            table.changes += 1
        self.rows.clear()


def pour_all(waiting: list[Mould]) -> None:
    while waiting:
        waiting.pop().pour()
