"""Entities and their components: making, changing and removing them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from game.ecs.column_table import ColumnTable, RowPatterns, fill_row, fill_rows
from game.ecs.columns import ColumnComponent, checked_columns
from game.ecs.entities import Archetype, Blueprint, PendingRemoval, Rows
from game.ecs.table import ComponentTable, Occupied, PlainTable, lengthened
from game.util import limits
from game.util.errors import LimitError
from game.util.values import clone

C = TypeVar("C")
FieldArrays = Mapping[type, Mapping[str, ArrayLike]]  # {Position: {"x": xs, "y": ys}}
# What a spawn has, and the parts of it that are not given.
_Plan = tuple[Archetype, RowPatterns, list[tuple[PlainTable, Any]]]
_FIRST_CAPACITY = 64  # rows
_MOST_PLANS = 500  # a game can make up blueprints without end


class ComponentStore:
    """One table for each kind of component."""

    def __init__(self, companions: Mapping[type, Archetype]) -> None:
        self.companions = companions  # the kinds that come along with a kind, unless present
        self.tables: dict[type, ComponentTable] = {}
        self.occupied: dict[type, Occupied] = defaultdict(list)  # also of a kind with no table yet
        self.living: dict[int, Archetype] = {}  # oldest first, with those pending removal
        self.pending_removal = PendingRemoval()
        self.last_entity = 0
        self.edits = 0  # rises whenever an entity that is there gains or loses a component
        self.revision = 0  # rises with those, and whenever an entity comes or goes
        self.layout = 0  # rises whenever more rows come into use, or the arrays are replaced
        self.restores = 0
        self.blueprint_of: dict[int, Blueprint] = {}  #: What each entity was made from.
        self.row_of: dict[int, int] = {}  #: Each entity's row: `world.row_of[entity]`.
        #: Each row's entity, or 0: `world.entity_at[rows]`.
        self.entity_at: Rows = np.zeros(_FIRST_CAPACITY, np.int64)
        self.free_rows: list[int] = []
        self.event_handlers: dict[str, set[Any]] = {}  # as `esper.set_handler` leaves them
        self._plans: dict[object, _Plan] = {}  # by a blueprint and the kinds given

    def table(self, kind: type) -> ComponentTable:
        try:
            return self.tables[kind]
        except KeyError:
            has_columns = issubclass(kind, ColumnComponent) and kind._defaults
            make: Any = ColumnTable if has_columns else PlainTable
            self.tables[kind] = make(kind, len(self.entity_at), self.occupied[kind])
            return self.tables[kind]

    def get(self, entity: int, kind: type[C]) -> C:
        """The entity's component of this kind, which it must have."""
        try:
            return self.tables[kind].objects[entity]  # type: ignore[no-any-return]
        except KeyError:
            component = self.find(entity, kind)
        if component is not None:
            return component
        if entity not in self.living and entity in range(1, self.last_entity + 1):
            raise KeyError(
                f"entity {entity} has been removed, and its {kind.__name__} with it. Read it "
                'in Phase.RULES, in a system with before="remove_dead", or in mod.on_removal'
            )
        raise KeyError(f"entity {entity} has no {kind.__name__}")

    def find(self, entity: int, kind: type[C]) -> C | None:
        """The entity's component of this kind, or None, also when the entity is gone."""
        table = self.tables.get(kind)
        if table is None:
            return None
        if entity in table.objects:
            return table.objects[entity]  # type: ignore[no-any-return]
        row = self.row_of.get(entity)
        return table.component(entity, row) if row is not None and table.flags[row] else None

    def has(self, entity: int, kind: type) -> bool:
        """Whether the entity has a component of this kind."""
        table = self.tables.get(kind)
        return table is not None and entity in self.row_of and table.flags[self.row_of[entity]] == 1

    def kinds_of(self, entity: int) -> Archetype:
        """The classes of an entity's components. It is far cheaper than `components_of`."""
        return self.living[entity]

    def components_of(self, entity: int) -> dict[type, Any]:
        """All of an entity's components, by class."""
        kinds = sorted(self.living[entity], key=lambda kind: kind.__name__)
        return {kind: self.get(entity, kind) for kind in kinds}

    def is_alive(self, entity: int) -> bool:
        """Whether it is there, and has not been destroyed."""
        return entity in self.living and entity not in self.pending_removal

    def prefab_of(self, entity: int) -> str | None:
        """The name of the prefab that it was made from, if any."""
        blueprint = self.blueprint_of.get(entity)
        return blueprint.prefab if blueprint else None

    def create(self, blueprint: Blueprint, components: Collection[Any] = ()) -> int:
        """A new entity with `components`, and copies of the blueprint's other ones."""
        key = (blueprint, *map(type, components)) if components else blueprint
        plan = self._plans.get(key) or self._make_plan(key, blueprint, components)
        archetype, column_patterns, plain_patterns = plan
        row = self.free_rows.pop() if self.free_rows else self._new_row()
        self.revision += 1
        entity = self.last_entity = self.last_entity + 1
        self.row_of[entity], self.entity_at[row] = row, entity
        self.living[entity], self.blueprint_of[entity] = archetype, blueprint
        fill_row(row, column_patterns)
        for table, pattern in plain_patterns:
            table.insert_copy(entity, row, pattern)
        for component in components:
            self.tables[type(component)].insert(entity, row, component)
        return entity

    def _make_plan(
        self,
        key: object,
        blueprint: Blueprint,
        components: Collection[Any],
        set_kinds: Archetype = (),
    ) -> _Plan:
        """`set_kinds` are those whose fields the caller will set."""
        if len(self._plans) >= _MOST_PLANS:
            self._plans.clear()
        given = dict.fromkeys(map(_kind_of, components))
        defaults = {kind: kind() for kind in set_kinds if kind not in blueprint.components}
        parts = self._with_companions(blueprint.components | defaults | given, [*given, *set_kinds])
        tables = [table for table in map(self.table, parts) if table.kind not in given]
        columns = [(it, parts[it.kind]._cells) for it in tables if isinstance(it, ColumnTable)]
        plain = [(it, parts[it.kind]) for it in tables if isinstance(it, PlainTable)]
        return self._plans.setdefault(key, (tuple(parts), columns, plain))

    def create_many(
        self, blueprint: Blueprint, fields: FieldArrays, components: Collection[Any] = ()
    ) -> range:
        """One entity for each item of the arrays, with copies of `components` and of the
        blueprint's other ones, in which the arrays' values then take their places.
        """
        count, columns = checked_columns(fields)
        key = blueprint, tuple(fields), *map(type, components)
        plan = self._plans.get(key) or self._make_plan(key, blueprint, components, tuple(fields))
        archetype, column_patterns, plain_patterns = plan
        given = {type(component): clone(component) for component in components}
        entities = range(self.last_entity + 1, self.last_entity + 1 + count)
        newcomers, taken = list(entities), self._take_rows(count)
        self.last_entity += count
        self.revision += 1
        row_of, living, blueprint_of = self.row_of, self.living, self.blueprint_of
        for entity, row in zip(newcomers, taken, strict=True):
            row_of[entity], living[entity], blueprint_of[entity] = row, archetype, blueprint
        rows = np.fromiter(taken, np.int64, count)
        self.entity_at[rows] = np.fromiter(newcomers, np.int64, count)
        fill_rows(rows, column_patterns)
        for table, pattern in plain_patterns:
            table.insert_copies(newcomers, rows, pattern)
        for kind, pattern in given.items():
            self.tables[kind].insert_copies(newcomers, rows, pattern)
        for kind, name, values in columns:
            self.tables[kind].records[name][rows] = values
        return entities

    def add(self, entity: int, component: Any, kind: type | None = None) -> None:
        """Give an entity a component, in place of any other of that kind."""
        own_kind = _kind_of(component)
        kind = kind or own_kind
        if entity not in self.living:
            raise KeyError(f"there is no entity {entity} to give a {kind.__name__} to")
        self.table(kind).insert(entity, self.row_of[entity], component)
        self._count_edit(kind)
        if kind not in self.living[entity]:
            self.living[entity] += (kind,)
            self.tables[kind].note_latecomer(entity, self.last_entity)
        for companion in self.companions.get(kind, ()):
            if companion not in self.living[entity]:
                self.add(entity, companion())

    def remove_component(self, entity: int, kind: type[C]) -> C:
        """Take a component from an entity, which must have it."""
        component = self.get(entity, kind)
        self.tables[kind].remove({entity}, self.row_of[entity])
        self._count_edit(kind)
        self.living[entity] = tuple(each for each in self.living[entity] if each is not kind)
        return component

    def _count_edit(self, kind: type) -> None:
        self.edits += 1
        self.revision += 1
        self.tables[kind].edits += 1

    def destroy(self, entity: int, at: float = 0.0) -> None:
        """Remove an entity in SPAWN, without a death. From `at`, a Contact's time, it touches
        nothing.
        """
        if entity in self.living:
            self.pending_removal.add(entity, at)

    def destroy_many(self, entities: Iterable[int], at: float = 0.0) -> None:
        """As `destroy`, for a list or an array."""
        living, dead = self.living, self.pending_removal
        times = {each: at for each in map(int, entities) if each in living}
        for each in times.keys() & dead.keys() if at else ():
            times[each] = min(at, dead[each])
        dead.update(times)

    def remove(self, entities: Iterable[int]) -> None:
        """Take entities out at once. Those that are already gone are passed over."""
        living, row_of, blueprint_of, free = self.living, self.row_of, self.blueprint_of, []
        by_archetype: dict[Archetype, dict[int, int]] = defaultdict(dict)  # each with its row
        latest: Archetype | None = None
        for entity in list(entities):
            if (archetype := living.pop(entity, None)) is not None:
                if archetype is not latest:  # most come in runs, and hashing one is slow
                    latest, gone = archetype, by_archetype[archetype]
                del blueprint_of[entity]
                gone[entity] = row = row_of.pop(entity)
                free.append(row)
        self.free_rows += free
        for archetype, gone in by_archetype.items():
            rows, leavers = np.fromiter(gone.values(), np.int64, len(gone)), gone.keys()
            self.entity_at[rows] = 0
            self.revision += 1
            for kind in archetype:
                self.tables[kind].remove(leavers, rows)

    def _with_companions(self, parts: dict[type, Any], new: Iterable[type]) -> dict[type, Any]:
        for kind in new:
            for companion in self.companions.get(kind, ()):
                if companion not in parts:
                    parts[companion] = companion()
        return parts

    def _new_row(self) -> int:
        """For when none is free."""
        self._make_room(1)
        return len(self.row_of)

    def _take_rows(self, count: int) -> list[int]:
        """Rows fill from 0 up, and the one that was freed last is the first to be used again."""
        self._make_room(count)
        left = max(len(self.free_rows) - count, 0)
        rows = self.free_rows[left:][::-1]
        del self.free_rows[left:]
        return [*rows, *range(len(self.row_of) + len(rows), len(self.row_of) + count)]

    def _make_room(self, newcomers: int) -> None:
        needed = len(self.row_of) + newcomers
        if needed > limits.ENTITIES:
            raise LimitError(f"the level passed the limit of {limits.ENTITIES:,} live entities")
        if newcomers > len(self.free_rows):
            self.layout += 1
        if needed > (capacity := len(self.entity_at)):
            # A burst gets little to spare, since NumPy code and saving work on every row.
            capacity = max(capacity + capacity // 4, needed + needed // 16)
            self.entity_at = lengthened(self.entity_at, capacity)
            for table in self.tables.values():
                table.grow(capacity)


def _kind_of(component: object) -> type:
    if isinstance(component, type):
        name = component.__name__
        raise TypeError(f"{name} is a class; write {name}() for a component of that kind")
    return type(component)
