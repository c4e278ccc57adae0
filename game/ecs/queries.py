"""Finding entities by their components: as objects for Python, or as rows for NumPy and kernels."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeVar, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.ecs.entities import Archetype, Rows
from game.ecs.store import ComponentStore
from game.ecs.table import ComponentTable

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Backups = dict[ComponentTable, NDArray[np.float64]]


class Columns(Protocol):
    """What `world.columns` gives: each field of the component is an array of floats, by row."""

    def __getattr__(self, field: str) -> NDArray[np.float64]: ...
    def __setattr__(self, field: str, values: ArrayLike) -> None: ...
    def __getitem__(self, index: Any) -> Any: ...
    def __setitem__(self, index: Any, values: Any) -> None: ...
    def __len__(self) -> int: ...


class Queries(ComponentStore):
    """An answer is kept until one of its tables gains or loses a member. Do not change one."""

    def __init__(self, companions: Mapping[type, Archetype]) -> None:
        super().__init__(companions)
        # Each answer has the sum of its tables' versions.
        self._matches: dict[Archetype, tuple[int, list[Any], object]] = {}
        self._matching_rows: dict[Archetype, tuple[int, Rows]] = {}
        # While a mod's code runs: how each table stood when `columns` first handed it out.
        self.backups: Backups | None = None

    def count(self, kind: type) -> int:
        """How many entities have this kind of component."""
        return len(self.tables[kind].members) if kind in self.tables else 0

    def entities_with(self, kind: type) -> list[int]:
        """The entities with this component, in the order in which they got it."""
        return list(self.tables[kind].members) if kind in self.tables else []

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
        version = 0
        for kind in kinds:
            table = self.tables.get(kind)
            if table is None or not table.members:
                return []
            version += table.version
        cached = self._matches.get(kinds)
        if cached is None or cached[0] != version:
            tables = [self.tables[kind] for kind in kinds]
            rarest = min(tables, key=lambda table: len(table.members))
            # Whole entities that come and go without the rarest kind leave the answer as it is.
            basis = rarest, rarest.version, [table.edits for table in tables]
            answer = cached[1] if cached and cached[2] == basis else self._match(rarest, tables)
            cached = self._matches[kinds] = version, answer, basis
        return cached[1]

    def _match(self, rarest: ComponentTable, tables: list[ComponentTable]) -> list[Any]:
        found: Iterable[int] = rarest.members
        for table in tables:
            found = filter(table.members.__contains__, found)
        return [(each, tuple([self.get(each, table.kind) for table in tables])) for each in found]

    def rows_with(self, *kinds: type) -> Rows:
        """The rows of the entities that have all these components, in rising order."""
        version = 0
        for kind in kinds:
            version += self.table(kind).version
        cached = self._matching_rows.get(kinds)
        if cached is None or cached[0] != version:
            cached = self._matching_rows[kinds] = version, self.mask_with(*kinds).nonzero()[0]
        return cached[1]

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

    def records(self, kind: type) -> NDArray[Any]:
        """The same as `columns`, as a plain array for a kernel."""
        table = self.table(kind)
        if not table.width:
            raise TypeError(f"{kind.__name__} has no columns; derive it from ColumnComponent")
        if self.backups is not None and table not in self.backups:
            self.backups[table] = table.numbers.copy()
        records: NDArray[Any] = table.records
        return records
