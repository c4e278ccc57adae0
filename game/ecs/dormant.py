"""Making an entity's components only when somebody asks for one.

Most of a swarm is only ever touched by kernels. Until it is asked for, such an entity is dormant:
it has rows, and a layout that it shares with its like. That makes it several times as cheap to
create, remove, save and restore.
"""

from collections.abc import Iterator
from typing import Any

from game.ecs.archetypes import Layout, Mould, pour_all
from game.ecs.table import Table
from game.util.values import clone

Held = dict[type, Any]  # one entity's components, as esper keeps them


class Holdings(dict[int, Held]):
    """esper's table of every entity's components. Those that it stores are the ones awake.

    The methods that esper calls take in the dormant too; `items` and `pop` do not.
    """

    def __init__(
        self, tables: dict[type, Table], row_of: dict[int, int], unpoured: list[Mould]
    ) -> None:
        # Every entity, in order of id. Its layout counts only while it is dormant.
        self.living: dict[int, Layout] = {}
        self._tables, self._row_of, self._unpoured = tables, row_of, unpoured

    def __missing__(self, entity: int) -> Held:
        layout, tables, row = self.living[entity], self._tables, self._row_of.get(entity, -1)
        pour_all(self._unpoured)
        held = {
            kind: tables[kind].component_at(row) if pattern is None else clone(pattern)
            for kind, pattern in layout.items()
        }
        return self.setdefault(entity, held)

    def layouts(self) -> dict[int, Layout]:
        """Every entity as it would lie dormant now."""
        tables = self._tables
        return self.living | {
            entity: {kind: None if tables[kind].width else clone(held[kind]) for kind in held}
            for entity, held in self.items()
        }

    def get(self, entity: int, default: Any = None) -> Any:
        return self[entity] if entity in self.living else default

    def __contains__(self, entity: object) -> bool:
        return entity in self.living

    def __iter__(self) -> Iterator[int]:
        return iter(self.living)

    def __setitem__(self, entity: int, held: Held) -> None:
        super().__setitem__(entity, held)
        self.living[entity] = {}

    def __delitem__(self, entity: int) -> None:
        del self.living[entity]
        self.pop(entity, None)

    def clear(self) -> None:
        super().clear()
        self.living.clear()
