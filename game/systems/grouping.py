"""Putting things in groups and in order, so that a rule can deal with many at once."""

from collections.abc import Callable, Container, Hashable, Mapping
from itertools import compress, repeat
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import text_of
from game.engine.world import World
from game.physics.arrays import TOUCH, Touches
from game.physics.contacts import select_touches
from game.util.batches import batches_of
from game.util.kernel_types import Ints

_FEW = 32  # entities; a plain loop over these is the quicker
_Groups = dict[Any, list[int]]


class _Answers:
    """A world's latest, each after what it holds for."""

    def __init__(self, _: World) -> None:
        self.groups: dict[tuple[type, Any], tuple[object, object, _Groups]] = {}
        self.places: dict[type, tuple[int, Ints]] = {}
        self.components: dict[object, tuple[object, list[Any]]] = {}


def grouped(
    world: World, kind: type, by: str | Callable[[World, int], object]
) -> Mapping[Any, list[int]]:
    """The entities with a component, by one of its fields or by a function of world and entity.

    `grouped(world, Door, "name")["red"]` are the red doors, in the order in which they came. The
    answer is kept until the tick ends, one of them comes or goes, or `regroup`. Do not change it.
    """
    kept, table = world.memo(_Answers).groups, world.table(kind)
    moment = world.tick, world.time, table.version
    then, made_from, groups = kept.get((kind, by), (None, None, {}))
    if then != moment:
        # A column shows cheaply whether it has changed, so its groups can outlast the tick.
        is_column = isinstance(by, str) and table.width
        source = (table.version, table.records[by].tobytes()) if is_column else moment
        if source != made_from:
            groups = _group(world, kind, by)
        kept[kind, by] = moment, source, groups
    return groups


def _group(world: World, kind: type, by: str | Callable[[World, int], object]) -> _Groups:
    entities, table = world.entities_with(kind), world.table(kind)
    if callable(by):
        return _by_key(entities, [by(world, entity) for entity in entities])
    if not table.width:
        return _by_key(entities, [getattr(world.get(entity, kind), by) for entity in entities])
    by_number = _by_key(entities, table.records[by][world.rows_of(entities)].tolist())
    return {getattr(world.get(alike[0], kind), by): alike for alike in by_number.values()}


def _by_key(entities: list[int], keys: list[Any]) -> _Groups:
    groups: _Groups = {}
    for entity, key in zip(entities, keys, strict=True):
        groups.setdefault(key, []).append(entity)
    return groups


def regroup(world: World, kind: type, fields: Container[str]) -> None:
    """Call it after changing these fields of a component, so that `grouped` sees that at once."""
    kept = world.memo(_Answers).groups
    for key in [(of, by) for of, by in kept if of is kind and (callable(by) or by in fields)]:
        del kept[key]


def texts_at(world: World, kind: type, field: str, rows: Ints) -> NDArray[np.str_]:
    """A text field of a column component for each of these rows, as a key for `batches_of`."""
    codes = world.read(kind)[field][rows]
    distinct = sorted(set(codes.tolist()))
    return np.array([text_of(code) for code in distinct], np.str_)[np.searchsorted(distinct, codes)]


def query_where(world: World, field: str, *kinds: type) -> list[tuple[int, tuple[Any, ...]]]:
    """`world.query(*kinds)`, without those whose last component has that field empty or false.

    Where most of a crowd is idle, it is several times as quick as an `if` in the loop.
    """
    matches, read = world.query(*kinds), attrgetter(field)
    if len(matches) <= _FEW:
        return [match for match in matches if read(match[1][-1])]
    kept = world.memo(_Answers).components
    if kinds not in kept or kept[kinds][0] is not matches:
        kept[kinds] = matches, [components[-1] for _, components in matches]
    return list(compress(matches, map(read, kept[kinds][1])))


def in_order(world: World, kind: type, rows: Ints) -> Ints:
    """Rows with this component, in the order in which they got it, as `world.query` has them."""
    if len(rows) < 2:
        return rows
    kept, version = world.memo(_Answers).places, world.table(kind).version
    if kind not in kept or kept[kind][0] != version:
        places = np.zeros(len(world.entity_at), np.int64)
        places[world.rows_of(world.entities_with(kind))] = np.arange(world.count(kind))
        kept[kind] = version, places
    return rows[kept[kind][1][rows].argsort(kind="stable")]


def rows_having(world: World, entities: Ints, kind: type) -> Ints:
    """The row of each of these entities, or −1 if it is gone or lacks this component."""
    rows = np.fromiter(map(world.row_of.get, entities.tolist(), repeat(-1)), np.int64)
    return np.where(world.table(kind).present[rows], rows, -1)


def contacts_in_order(world: World, first: type, second: type, after: float = -1.0) -> Touches:
    """`world.timed_contacts` as an array: the `time`, and the rows `first` and `second`.

    With `after=0.0`, only those that began in this tick.
    """
    touches = world.contact_rows()
    if not len(touches) or not (is_wanted := touches["time"] > after).any():
        return Touches(touches[:0])
    touches = Touches(touches.compress(is_wanted))
    chosen = Touches(np.empty(2 * len(touches), TOUCH))
    masks = world.table(first).present, world.table(second).present
    if not (count := select_touches(touches, *masks, chosen)):
        return Touches(touches[:0])
    times, ones, others = (chosen[name][:count] for name in ("time", "first", "second"))
    entities, dead = world.entity_at, world.pending_removal
    until = np.where((entities > 0) & (entities <= world.newest_touched), np.inf, 0.0)
    for entity in dead.keys() & world.row_of.keys() if dead else ():
        until[world.row_of[entity]] = min(until[world.row_of[entity]], dead[entity])
    order = np.lexsort((entities[others], entities[ones], times))
    return Touches(chosen.take(order[(times < np.minimum(until[ones], until[others]))[order]]))


def alike_batches(world: World, entities: list[int], *kinds: type) -> list[list[int]]:
    """Entities in batches with one blueprint, one set of components, and equal ones of these kinds.

    Their order is as in `batches_of`.
    """
    if len(entities) == 1:
        return [entities]
    rows, makes = world.rows_of(entities), (world.blueprint_of, world.living)
    keys = [_numbered(list(map(each.__getitem__, entities))) for each in makes]
    for table in map(world.table, kinds):
        if table.width:
            numbers = table.records.take(rows).view(np.float64).reshape(-1, table.width)
            keys += list(numbers.T * table.present[rows])
        elif table.present[rows].any():
            keys.append(_numbered([repr(world.find(each, table.kind)) for each in entities]))
    return [world.entity_at[rows[batch]].tolist() for batch in batches_of(*keys)]


def _numbered(values: list[Hashable]) -> NDArray[Any]:
    """Equal ones get equal numbers, by when they first appear."""
    if values[1:] == values[:-1]:
        return np.zeros(len(values), np.int64)
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return np.fromiter(map(numbers.__getitem__, values), np.int64)
