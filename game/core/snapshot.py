"""Saving, restoring and hashing every entity of a world."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.dormant import Dormant, Held
from game.core.entities import Blueprint, Entities, Rows
from game.core.table import Table
from game.core.values import clone, describe


@dataclass(frozen=True)
class SavedKind:
    members: list[int]  # in query order
    present: NDArray[np.bool_]
    numbers: NDArray[np.float64]  # of a column component, by row
    components: list[Any]  # of any other, by member


@dataclass(frozen=True)
class SavedEntities:
    """Shares nothing that changes with a world, so it can be restored any number of times."""

    kinds: dict[type, SavedKind]
    entities: list[int]
    dead: list[int]
    last_id: int
    row_of: dict[int, int]
    entity_at: Rows
    free_rows: list[int]
    blueprint_of: dict[int, Blueprint]


def save_entities(store: Entities) -> SavedEntities:
    store.sync()
    context, kinds = store.context, {}
    for kind, table in store.tables.items():
        if members := list(context.members[kind]):
            plain = [] if table.width else [clone(context.components[e][kind]) for e in members]
            kinds[kind] = SavedKind(members, table.present.copy(), table.numbers.copy(), plain)
    return SavedEntities(
        kinds,
        list(context.components),
        list(context.dead),
        context.ids.last,
        store.row_of.copy(),
        store.entity_at.copy(),
        store.free_rows.copy(),
        store.blueprint_of.copy(),
    )


def restore_entities(store: Entities, saved: SavedEntities) -> None:
    """Components fetched before this keep the old tables, and no longer affect the world."""
    context = store.context
    held: dict[int, Held] = {entity: {} for entity in saved.entities}
    context.dead.clear()
    context.dead.update(dict.fromkeys(saved.dead))
    for members in context.members.values():
        members.clear()
    context.log.clear()
    context.ids.last = saved.last_id
    context.forget_queries()
    store.row_of = saved.row_of.copy()
    store.entity_at = saved.entity_at.copy()
    store.free_rows = saved.free_rows.copy()
    store.blueprint_of = saved.blueprint_of.copy()
    store.queries.clear()
    store.tables, store.moulds, store.unpoured = {}, {}, []
    for kind, each in saved.kinds.items():
        table = store.tables[kind] = Table(kind, len(each.present))
        table.present[:], table.numbers[:] = each.present, each.numbers
        context.members[kind].update(dict.fromkeys(each.members))
        for entity in each.members:
            held[entity][kind] = None
        for entity, component in zip(each.members, each.components, strict=False):
            held[entity][kind] = clone(component)
    everyone, tables, row_of = context.components, store.tables, store.row_of
    everyone.clear()
    for entity, components in held.items():
        dormant = everyone[entity] = Dormant(components)
        dormant.home = everyone, entity, tables, row_of.get(entity, -1), store.unpoured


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
            held = [context.components[entity][kind] for entity in context.members[kind]]
            yield json.dumps(describe(held)).encode()
