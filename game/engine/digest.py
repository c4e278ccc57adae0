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

from game.ecs.columns import ColumnComponent
from game.ecs.fields import fields_of, is_look
from game.ecs.queries import Queries
from game.level.play import PLACING, Play, hash_of

_DATA = (int, float, str, list, tuple, dict, set, deque, np.ndarray, np.generic)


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
    play: Play, entities: Queries, kind: type, rows: NDArray[np.int64]
) -> Iterator[tuple[str, NDArray[Any]]]:
    present = entities.mask_with(kind)[rows]
    if not present.any():
        return
    if issubclass(kind, ColumnComponent):
        yield kind.__name__, present
        records = entities.table(kind).records
        fields = fields_of(kind)
        for name, default in sorted(zip(fields, kind._defaults, strict=True)):
            values = np.where(present, records[name][rows], default)
            if fields[name].about.role == "play" and (values != default).any():
                yield f"{kind.__name__}.{name}", values
    else:
        codes = np.zeros(len(rows))
        codes[present] = [
            int(hash_of(play.of(entities.get(entity, kind)))[:13], 16)  # as much as a float holds
            for entity in entities.entity_at[rows[present]].tolist()
        ]
        yield kind.__name__, codes
