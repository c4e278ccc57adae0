"""Saving and restoring every entity of a world."""

from dataclasses import dataclass
from functools import cached_property
from sys import getsizeof
from typing import Any

from game.ecs.entities import Archetype, Blueprint, Rows
from game.ecs.store import ComponentStore
from game.ecs.table import SavedTable


@dataclass(frozen=True)
class SavedEntities:
    """Shares nothing that changes with a world, so it can be restored any number of times."""

    tables: dict[type, SavedTable]
    living: dict[int, Archetype]
    pending_removal: dict[int, float]
    last_entity: int
    blueprint_of: dict[int, Blueprint]
    row_of: dict[int, int]
    entity_at: Rows
    free_rows: list[int]
    event_handlers: dict[str, set[Any]]

    @cached_property
    def size(self) -> int:
        """In bytes, roughly. A column is as long as the most entities that the world has held."""
        parts = [
            it for each in self.tables.values() for it in (each.flags, each.by_entity, each.cells)
        ]
        return sum(map(getsizeof, [*parts, self.living, self.blueprint_of, self.row_of]))


def save_entities(store: ComponentStore) -> SavedEntities:
    return SavedEntities(
        {kind: table.save() for kind, table in store.tables.items() if table.count},
        store.living.copy(),
        store.pending_removal.copy(),
        store.last_entity,
        store.blueprint_of.copy(),
        store.row_of.copy(),
        store.entity_at.copy(),
        store.free_rows.copy(),
        {name: handlers.copy() for name, handlers in store.event_handlers.items()},
    )


def restore_entities(store: ComponentStore, saved: SavedEntities) -> None:
    store.revision += 1
    store.layout += 1
    store.restores += 1
    store.living = saved.living.copy()
    store.last_entity = saved.last_entity
    store.blueprint_of = saved.blueprint_of.copy()
    store.row_of = saved.row_of.copy()
    store.entity_at = saved.entity_at.copy()
    store.free_rows = saved.free_rows.copy()
    capacity = len(saved.entity_at)
    for kind, table in store.tables.items():
        if (table.count or len(table.flags) != capacity) and kind not in saved.tables:
            table.clear(capacity)
    for kind, saved_table in saved.tables.items():
        store.table(kind).restore(saved_table)
    # These two are refilled where they are, because esper holds them too.
    store.pending_removal.clear()
    store.pending_removal.update(saved.pending_removal)
    store.event_handlers.clear()
    store.event_handlers.update({name: each.copy() for name, each in saved.event_handlers.items()})
