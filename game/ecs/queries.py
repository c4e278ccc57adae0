"""Finding entities by their components: as objects for Python, or as rows for NumPy and kernels."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import compress
from operator import attrgetter
from typing import Any, Protocol, Self, TypeVar, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.ecs.column_table import ColumnTable
from game.ecs.entities import Archetype, Rows
from game.ecs.store import ComponentStore

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Backups = dict[ColumnTable, NDArray[np.float64]]
_MOST_DERIVED = 500  # a mod can make up functions without end


class Columns(Protocol):
    """What `world.columns` gives: each field of the component is an array of floats, by row."""

    def __getattr__(self, field: str) -> NDArray[np.float64]: ...
    def __setattr__(self, field: str, values: ArrayLike) -> None: ...
    def __getitem__(self, index: Any) -> Any: ...
    def __setitem__(self, index: Any, values: Any) -> None: ...
    def __len__(self) -> int: ...


@dataclass(slots=True)
class _Kept:
    """An answer, and what tells whether it still holds."""

    answer: Any
    revision: int  # of the store, when it was last found to hold
    basis: Any = None  # how the tables stood that it depends on
    edits: int = 0  # of the store


class Queries(ComponentStore):
    """An answer is kept until one of its tables gains or loses a member. Do not change one."""

    def __init__(self, companions: Mapping[type, Archetype]) -> None:
        super().__init__(companions)
        self._matches: dict[Archetype, _Kept] = {}
        self._matching_rows: dict[Archetype, _Kept] = {}
        self._derived: dict[object, _Kept] = {}
        self._memos: dict[object, tuple[object, Any]] = {}  # each answer after its basis
        # While a mod's code runs: how each table stood when `columns` first handed it out.
        self.backups: Backups | None = None

    def count(self, kind: type) -> int:
        """How many entities have this kind of component."""
        return self.tables[kind].count if kind in self.tables else 0

    def entities_with(self, kind: type) -> list[int]:
        """The entities with this component, in the order in which they got it."""
        return self.tables[kind].in_order(self.entity_at) if self.occupied[kind] else []

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, tuple[A, B, C]]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /
    ) -> list[tuple[int, tuple[A, B, C, D]]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /
    ) -> list[tuple[int, tuple[A, B, C, D, E]]]: ...
    @overload
    def query(self, *kinds: type) -> list[tuple[int, tuple[Any, ...]]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """Each entity that has all these kinds, with a tuple of those components.

        They come in the order in which they got the rarest kind. The loop may spawn, add and
        remove as it likes: the list stays as it was.
        """
        kept = self._matches.get(kinds)
        if kept is None or (kept.revision != self.revision and not self._is_lone_match(kept)):
            if not self.occupied[kinds[0]]:
                return []
            kept = self._matches[kinds] = self._match(kinds, kept)
        return kept.answer  # type: ignore[no-any-return]

    def _is_lone_match(self, kept: _Kept) -> bool:
        """Whether an answer of one entity, such as the player, stands. If so, it is marked."""
        if len(kept.answer) != 1 or kept.edits != self.edits:
            return False
        rarest, version, _ = kept.basis
        if is_unchanged := rarest.version == version:
            kept.revision = self.revision
        return bool(is_unchanged)

    def _match(self, kinds: Archetype, kept: _Kept | None) -> _Kept:
        if not all(map(self.occupied.__getitem__, kinds)):
            return _Kept([], self.revision)
        tables = list(map(self.tables.__getitem__, kinds))
        rarest = min(tables, key=attrgetter("count"))
        # Whole entities that come and go without the rarest kind leave the answer as it is.
        basis = rarest, rarest.version, [table.edits for table in tables]
        if kept and kept.basis == basis:
            return _Kept(kept.answer, self.revision, basis, self.edits)
        found = rarest.in_order(self.entity_at)
        rows = list(map(self.row_of.__getitem__, found))
        for table in tables:
            if not all(has_it := list(map(table.flags.__getitem__, rows))):
                found, rows = list(compress(found, has_it)), list(compress(rows, has_it))
        components = zip(*[map(table.component, found, rows) for table in tables], strict=True)
        return _Kept(list(zip(found, components, strict=True)), self.revision, basis, self.edits)

    def rows_with(self, *kinds: type) -> Rows:
        """The rows of the entities that have all these components, in rising order."""
        kept = self._matching_rows.get(kinds)
        if kept is None or kept.revision != self.revision:
            versions = [self.table(kind).version for kind in kinds]
            if kept is None or kept.basis != versions:
                rows = self.mask_with(*kinds).nonzero()[0]
                kept = self._matching_rows[kinds] = _Kept(rows, self.revision, versions)
            kept.revision = self.revision
        return kept.answer  # type: ignore[no-any-return]

    def derived(self, function: Callable[[Self], A]) -> A:
        """What `function(world)` gives, kept until any entity gains or loses a component.

        It suits masks, rows and the arrays that a kernel takes, but nothing that depends on a
        field's value. Give it a function of your module, and not a new lambda each time.
        """
        kept = self._derived.get(function)
        if kept is None or kept.revision != self.revision:
            if len(self._derived) >= _MOST_DERIVED:
                self._derived.clear()
            kept = self._derived[function] = _Kept(function(self), self.revision)
            kept.basis = [table.kind for table in self.backups or ()]
        elif self.backups is not None:
            for kind in kept.basis:  # the answer may hold their arrays, for another system to spoil
                self.records(kind)
        return kept.answer  # type: ignore[no-any-return]

    def memo(self, function: Callable[[Self], A], basis: object = None) -> A:
        """What `function(world)` gave, for as long as it is asked for with an equal `basis`.

        It is for what only saves work, such as an index: it is neither saved nor restored.
        """
        memo = self._memos.get(function)
        if memo is None or memo[0] != basis:
            memo = self._memos[function] = basis, function(self)
        return memo[1]

    def rows_of(self, entities: Iterable[int]) -> Rows:
        """The row of each of these entities, which must all be there."""
        return np.fromiter(map(self.row_of.__getitem__, entities), np.int64)

    def mask_with(self, kind: type, *others: type) -> NDArray[np.bool_]:
        """For every row, whether its entity has all these components."""
        mask = self.table(kind).present.copy()
        for other in others:
            mask &= self.table(other).present
        return mask

    def columns(self, kind: type) -> Columns:
        """A NumPy view of a column component, with one row an entity and a column a field.

        Only `rows_with(kind)` hold a component. Ask again after entities were added.
        """
        return cast(Columns, self.records(kind).view(np.recarray))

    def read(self, kind: type) -> NDArray[Any]:
        """The same as `records`, but only to read: `world.read(Health)["points"]`.

        A mod's system that asks for a column that it could spoil has it copied in every tick.
        """
        return self._column_table(kind).read_only

    def records(self, kind: type) -> NDArray[Any]:
        """The same as `columns`, as a plain array for a kernel."""
        table = self._column_table(kind)
        if self.backups is not None and table not in self.backups:
            self.backups[table] = table.numbers.copy()
        records: NDArray[Any] = table.records
        return records

    def _column_table(self, kind: type) -> ColumnTable:
        table = self.table(kind)
        if not table.width:
            raise TypeError(f"{kind.__name__} has no columns; derive it from ColumnComponent")
        return table  # type: ignore[return-value]
