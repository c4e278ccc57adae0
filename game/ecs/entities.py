"""Entities and their components: esper's tables, with NumPy rows kept in step."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.ecs.archetypes import Mould, pour_all
from game.ecs.dormant import Holdings
from game.ecs.esper_context import EsperContext
from game.ecs.table import Table, lengthened
from game.util import limits
from game.util.errors import LimitError

C = TypeVar("C")
Rows = NDArray[np.int64]
Columns: TypeAlias = np.recarray[Any, Any]
_FIRST_CAPACITY = 64
_MOST_MOULDS = 256
_NO_KINDS: frozenset[type] = frozenset()


@dataclass(frozen=True, eq=False)
class Blueprint:
    """A resolved prefab or spawn table. Its components are patterns, and never change."""

    prefab: str | None = None
    components: dict[type, Any] = field(default_factory=dict)

    def __deepcopy__(self, memo: object) -> "Blueprint":
        return self


NO_BLUEPRINT = Blueprint()


def _mould_key(blueprint: Blueprint, components: Iterable[Any]) -> object:
    key: object = blueprint
    for component in components:
        key = key, type(component)
    return key


class Entities:
    """The storage half of a World."""

    def __init__(self, companions: Mapping[type, tuple[type, ...]]) -> None:
        self.companions = companions  # the kinds that come along with a kind, unless present
        self.tables: dict[type, Table] = {}
        self.row_of: dict[int, int] = {}
        self.entity_at: Rows = np.zeros(_FIRST_CAPACITY, np.int64)  # by row; 0 in a free row
        self.free_rows: list[int] = []
        self.blueprint_of: dict[int, Blueprint] = {}
        self.queries: dict[tuple[type, ...], tuple[int, Rows]] = {}
        self.moulds: dict[object, Mould] = {}  # by blueprint and the kinds given
        self.unpoured: list[Mould] = []
        self.holdings = Holdings(self.tables, self.row_of, self.unpoured)
        self.living = self.holdings.living  # its keys are all entities, the doomed included
        self.context = EsperContext(self.holdings)
        # While a mod's system runs: how each table stood when `columns` first handed it out.
        self.lent: dict[Table, NDArray[np.float64]] | None = None

    def get(self, entity: int, kind: type[C]) -> C:
        """The entity's component of this kind, which it must have."""
        try:
            return self.holdings[entity][kind]  # type: ignore[no-any-return]
        except KeyError:
            raise KeyError(f"entity {entity} has no {kind.__name__}") from None

    def find(self, entity: int, kind: type[C]) -> C | None:
        """The entity's component of this kind, or None, also when the entity is gone."""
        return self.holdings[entity].get(kind) if entity in self.living else None

    def components_of(self, entity: int) -> dict[type, Any]:
        """All of them, sorted by name."""
        held = self.holdings[entity].items()
        return dict(sorted(held, key=lambda item: item[0].__name__))

    def has(self, entity: int, kind: type) -> bool:
        return entity in self.context.members[kind]

    def count(self, kind: type) -> int:
        """How many entities have this kind of component."""
        return len(self.context.members[kind])

    def is_alive(self, entity: int) -> bool:
        return entity in self.living and entity not in self.context.dead

    def prefab_of(self, entity: int) -> str | None:
        blueprint = self.blueprint_of.get(entity)
        return blueprint.prefab if blueprint else None

    def columns(self, kind: type) -> Columns:
        """A NumPy view of a column component, with one row an entity and a column a field.

        Only `rows_with(kind)` hold a component. Ask again after entities were added.
        """
        table = self.table(kind)
        if not table.width:
            raise TypeError(f"{kind.__name__} has no columns; derive it from ColumnComponent")
        self.lend(table)
        columns: Columns = table.records.view(np.recarray)
        return columns

    def lend(self, table: Table) -> None:
        if self.lent is not None and table not in self.lent:
            self.lent[table] = table.numbers.copy()

    def rows_with(self, *kinds: type) -> Rows:
        """The rows of the entities that have all these components, in rising order."""
        changes = 0
        for kind in kinds:
            changes += self.table(kind).changes
        cached = self.queries.get(kinds)
        if cached is None or cached[0] != changes:
            cached = self.queries[kinds] = changes, self.mask_with(*kinds).nonzero()[0]
        return cached[1]

    def mask_with(self, kind: type, *others: type) -> NDArray[np.bool_]:
        """For every row, whether its entity has all these components."""
        mask = self.table(kind).present.copy()
        for other in others:
            mask &= self.table(other).present
        return mask

    def table(self, kind: type) -> Table:
        if self.context.log or self.unpoured:
            self.sync()
        table = self.tables.get(kind)
        if table is None:
            table = self.tables[kind] = Table(kind, len(self.entity_at))
        return table

    def create(self, blueprint: Blueprint, components: Sequence[Any] = ()) -> int:
        """A new entity with `components`, and copies of the blueprint's other ones."""
        context = self.context
        if context.log:
            self.sync()
        mould = self.moulds.get(_mould_key(blueprint, components))
        if mould is None:
            own = {type(component): component for component in components}  # the last of a kind
            mould, components = self._new_mould(blueprint, own), list(own.values())
        entity = context.ids.last + 1
        row, context.ids.last = self._take_row(entity), entity
        for component in components:
            mould.tables[type(component)].attach(row, component)
        for members in mould.members:
            members[entity] = None
        if not mould.rows:
            self.unpoured.append(mould)
        mould.rows.append(row)
        self.living[entity], self.blueprint_of[entity] = mould.layout, blueprint
        if mould.kinds not in context.harmless:
            context.forget_queries_of(mould.kinds)
        if mould.starts_awake:
            self.holdings.get(entity)
        return entity

    def _new_mould(self, blueprint: Blueprint, given: Mapping[type, Any]) -> Mould:
        patterns = blueprint.components | dict.fromkeys(given)
        for kind in given:
            self._add_companions(patterns, kind)
        if len(self.moulds) >= _MOST_MOULDS:
            self.moulds.clear()
        mould = Mould(patterns, given, self.table, self.context.members)
        self.moulds[_mould_key(blueprint, given.values())] = mould
        return mould

    def remove(self, entities: Iterable[int]) -> None:
        """Take entities out at once. Those that are already gone are passed over."""
        self.sync()
        context, living = self.context, self.living
        gone = [entity for entity in dict.fromkeys(entities) if entity in living]
        # What an entity holds if it is awake, and else its layout.
        kinds = _NO_KINDS.union(*map(self.holdings.pop, gone, map(living.pop, gone)))
        index = self._free_rows(gone)
        rows = set(index.tolist())
        for kind in kinds:
            leave = context.members[kind].pop
            for entity in gone:
                leave(entity, None)
            self.tables[kind].detach(rows)
            self.tables[kind].mark(index, False)
        if kinds not in context.harmless:
            context.forget_queries_of(kinds)

    def sync(self) -> None:
        """Bring the rows in step with new entities, and with what plain esper calls changed."""
        context = self.context
        if self.unpoured:
            pour_all(self.unpoured)
        if not context.log:
            return
        changes = dict.fromkeys(context.log)
        context.log.clear()
        context.forget_queries()
        for entity, kind in list(changes):
            if entity in context.members[kind] and entity in self.living:
                for companion in self._add_companions(self.holdings[entity], kind):
                    context.members[companion][entity] = changes[entity, companion] = None
        # All departures come first: a handle may have moved from one entity to another.
        for entity, kind in changes:
            if entity in self.row_of and kind in self.tables:
                self.tables[kind].detach({self.row_of[entity]})
                self.tables[kind].mark(self.row_of[entity], False)
        for entity, kind in changes:
            held = self.holdings.get(entity)
            if held is None:
                context.members[kind].pop(entity, None)
                if entity in self.row_of:  # only at the first of its kinds
                    self._free_rows([entity])
            elif kind in held:
                row = self.row_of[entity] if entity in self.row_of else self._take_row(entity)
                table = self.table(kind)
                table.attach(row, held[kind])
                table.mark(row, True)
                held[kind] = table.component_at(row)

    def _add_companions(self, held: dict[type, Any], kind: type) -> list[type]:
        missing = [other for other in self.companions.get(kind, ()) if other not in held]
        for other in missing:
            held[other] = other()
        return missing

    def _take_row(self, entity: int) -> int:
        row = self.row_of[entity] = self.free_rows.pop() if self.free_rows else self._new_row()
        self.entity_at[row] = entity
        return row

    def _new_row(self) -> int:
        row = len(self.row_of)
        if row >= limits.ENTITIES:
            raise LimitError(f"the level passed the limit of {limits.ENTITIES:,} live entities")
        if row == len(self.entity_at):
            self.entity_at = lengthened(self.entity_at, row + row // 4)
            for table in self.tables.values():
                table.grow(len(self.entity_at))
        return row

    def _free_rows(self, entities: Collection[int]) -> Rows:
        row_of = self.row_of
        rows = [row_of.pop(entity) for entity in entities if entity in row_of]
        self.free_rows += rows
        self.entity_at[index := np.array(rows, np.int64)] = 0
        for entity in entities:
            self.blueprint_of.pop(entity, None)
        return index
