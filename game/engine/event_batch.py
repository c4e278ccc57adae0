"""Thousands of events of one class, at the price of a few arrays."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.util.batches import runs_of


class EventBatch(Sequence[Any]):
    """Those that were emitted together. An event is made only when it is asked for."""

    def __init__(self, kind: type, fields: Mapping[str, NDArray[Any]]) -> None:
        shapes = {values.shape for values in fields.values()}
        if [len(shape) for shape in shapes] != [1]:
            raise ValueError(f"give flat arrays of one length, not of the shapes {sorted(shapes)}")
        self.kind, self.fields, self._count = kind, fields, int(shapes.pop()[0])

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        for values in zip(*(column.tolist() for column in self.fields.values()), strict=True):
            yield self.kind(**dict(zip(self.fields, values, strict=True)))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self.part(index))
        return self.kind(**{name: values.item(index) for name, values in self.fields.items()})

    def part(self, which: slice | NDArray[Any]) -> "EventBatch":
        return EventBatch(self.kind, {name: values[which] for name, values in self.fields.items()})

    def runs(self, alike: Sequence[str]) -> list["EventBatch"]:
        """It is cut wherever one of these fields changes."""
        keys = [self.fields[name] for name in self.fields.keys() & alike]
        return [self.part(run) for run in runs_of(np.zeros(self._count), *keys)]


class EventLog(Sequence[Any]):
    """It stands in for a tick's list of them, once some have come as a batch."""

    def __init__(self, earlier: list[Any]) -> None:
        self.parts: list[Any] = [earlier]  # lists, with a batch between every two

    def append(self, event: Any) -> None:
        self.parts[-1].append(event)

    def extend(self, batch: EventBatch) -> None:
        self.parts += [batch, []]

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.parts)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        parts = iter(self.parts)
        while place >= len(part := next(parts)):
            place -= len(part)
        return part[place]


def column_of(events: Sequence[Any], field: str) -> NDArray[Any]:
    if isinstance(events, EventLog):
        return np.concatenate([column_of(part, field) for part in events.parts if part])
    if isinstance(events, EventBatch) and field in events.fields:
        return events.fields[field]
    return np.array([getattr(each, field) for each in events])
