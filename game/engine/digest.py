"""Hashing a world's state, so that two runs can be compared.

Looks, bookkeeping and entities' ids are left out, and a value counts only where it differs from
its default. So the digest of a run outlives new pictures, new fields and a change of storage.
"""

import dataclasses
import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.ecs.entities import Rows
from game.ecs.fields import fields_of, is_look
from game.ecs.queries import Queries
from game.level.play import PLACING, Play, hash_of

_DATA = (int, float, str, list, tuple, dict, set, deque, np.ndarray, np.generic)
_Field = tuple[str, float, NDArray[np.float64]]  # its name, its default, and a number an entity


def digest_of(
    play: Play,
    entities: Queries,
    moment: object,
    resources: Iterable[Any],
    processors: Mapping[str, Mapping[str, Any]],
) -> str:
    """`processors` has each one's attributes. Open files and the like among them do not count."""
    attributes = [
        (system, name, play.of(value))
        for system, state in processors.items()
        for name, value in state.items()
        if isinstance(value, _DATA) or dataclasses.is_dataclass(value)
    ]
    # Merely reading a resource creates it, so one at its default counts as absent.
    shared = [
        hash_of(values) for each in resources if (values := play.of(each)) != play.of(type(each)())
    ]
    return hash_of([moment, play.ground, attributes, sorted(shared), _of_all(play, entities)])[:32]


def _of_all(play: Play, entities: Queries) -> str:
    """Each entity is a row of numbers, and the rows are sorted, so that no id matters."""
    kinds = [kind for kind in list(entities.tables) if entities.count(kind) and not is_look(kind)]
    masks = [entities.mask_with(kind) for kind in kinds if kind not in PLACING]
    if not masks:
        return ""
    rows = np.any(masks, axis=0).nonzero()[0]
    kinds.sort(key=lambda kind: (kind.__name__, kind.__module__))
    named = [each for kind in kinds for each in _columns_of(play, entities, kind, rows)]
    names, columns = zip(*named, strict=True)
    numbers = np.column_stack(columns).astype("<f8") + 0.0  # −0.0 + 0.0 is 0.0
    in_order = np.sort(numbers.view(f"V{numbers[0].nbytes}").ravel())
    return hashlib.sha256(" ".join(names).encode() + in_order.tobytes()).hexdigest()


def _columns_of(
    play: Play, entities: Queries, kind: type, rows: Rows
) -> Iterator[tuple[str, NDArray[Any]]]:
    present = entities.mask_with(kind)[rows]
    if not present.any():
        return
    yield kind.__name__, present
    read = _column_fields if entities.table(kind).width else _plain_fields
    for name, default, own in sorted(read(play, entities, kind, rows[present])):
        if (own != default).any():
            values = np.full(len(rows), float(default))
            values[present] = own
            yield f"{kind.__name__}.{name}", values


def _column_fields(play: Play, entities: Queries, kind: type, rows: Rows) -> Iterator[_Field]:
    records = entities.table(kind).records
    for name, field in fields_of(kind).items():
        if field.about.role != "play":
            continue
        if isinstance(field.default, int | float):
            yield name, field.default, records[name][rows]
        else:
            _, firsts, places = np.unique(
                records[name][rows], return_index=True, return_inverse=True
            )
            alike: list[Any] = [
                entities.get(each, kind) for each in entities.entity_at[rows[firsts]].tolist()
            ]
            yield name, 0.0, np.array([_code(play.of(each), name) for each in alike])[places]


def _plain_fields(play: Play, entities: Queries, kind: type, rows: Rows) -> Iterator[_Field]:
    """It gives what `_column_fields` would, were the kind to keep its numbers in columns."""
    plays = [play.of(entities.get(each, kind)) for each in entities.entity_at[rows].tolist()]
    if not dataclasses.is_dataclass(kind):
        yield "", 0.0, np.array([_code({"": each}, "") for each in plays])
        return
    for name in {name for each in plays for name in each}:
        default = fields_of(kind)[name].default
        numbers = [each.get(name, default) for each in plays]
        if all(isinstance(each, int | float) and abs(each) < 1e300 for each in (default, *numbers)):
            yield name, default, np.array(numbers, np.float64)
        else:
            yield name, 0.0, np.array([_code(each, name) for each in plays])


def _code(play: Mapping[str, Any], name: str) -> float:
    """0 for a field at its default, and otherwise as much of a hash as a float holds."""
    return float(int(hash_of(play[name])[:13], 16)) if name in play else 0.0
