"""Saving, restoring and hashing every entity of a world."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.archetypes import Layout
from game.ecs.entities import Blueprint, Entities, Rows
from game.ecs.table import Table
from game.util.values import describe


@dataclass(frozen=True)
class SavedKind:
    members: dict[int, None]  # in query order
    present: NDArray[np.bool_]
    numbers: NDArray[np.float64]  # of a column component, by row


@dataclass(frozen=True)
class SavedEntities:
    """Shares nothing that changes with a world, so it can be restored any number of times."""

    kinds: dict[type, SavedKind]
    layouts: dict[int, Layout]
    dead: dict[int, float]
    last_id: int
    row_of: dict[int, int]
    entity_at: Rows
    free_rows: list[int]
    blueprint_of: dict[int, Blueprint]


def save_entities(store: Entities) -> SavedEntities:
    store.sync()
    context = store.context
    kinds = {
        kind: SavedKind(members.copy(), table.present.copy(), table.numbers.copy())
        for kind, table in store.tables.items()
        if (members := context.members[kind])
    }
    return SavedEntities(
        kinds,
        store.holdings.layouts(),
        context.dead.copy(),
        context.ids.last,
        store.row_of.copy(),
        store.entity_at.copy(),
        store.free_rows.copy(),
        store.blueprint_of.copy(),
    )


def restore_entities(store: Entities, saved: SavedEntities) -> None:
    """Every entity comes back dormant. Components fetched before no longer affect the world."""
    context = store.context
    context.enter()
    context.forget_queries()
    store.queries, store.moulds = {}, {}
    # The rest is emptied and filled where it is, because esper or the holdings share it.
    shared: list[Any] = [store.holdings, store.tables, store.row_of, store.unpoured]
    for each in (*shared, *context.members.values(), context.dead, context.log):
        each.clear()
    store.living.update(saved.layouts)
    store.row_of.update(saved.row_of)
    context.dead.update(saved.dead)
    context.ids.last = saved.last_id
    store.entity_at = saved.entity_at.copy()
    store.free_rows = saved.free_rows.copy()
    store.blueprint_of = saved.blueprint_of.copy()
    for kind, saved_kind in saved.kinds.items():
        table = store.tables[kind] = Table(kind, len(saved_kind.present))
        table.present[:], table.numbers[:] = saved_kind.present, saved_kind.numbers
        context.members[kind].update(saved_kind.members)


def entity_bytes(store: Entities) -> Iterator[bytes]:
    """Everything about the entities, in a form that is the same on every machine."""
    store.sync()
    context = store.context
    yield str(context.ids.last).encode()
    for kind in sorted(store.tables, key=lambda kind: (kind.__name__, kind.__module__)):
        table, rows = store.tables[kind], store.rows_with(kind)
        if not len(rows):
            continue
        yield kind.__name__.encode()
        yield store.entity_at[rows].astype("<i8").tobytes()
        if table.width:
            yield (table.numbers[rows] + 0.0).astype("<f8").tobytes()  # −0.0 + 0.0 is 0.0
        else:
            held = [store.holdings[entity][kind] for entity in context.members[kind]]
            yield json.dumps(describe(held)).encode()
