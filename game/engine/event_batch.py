"""Thousands of events of one class, at the price of a few arrays."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray


class EventBatch(Sequence[Any]):
    """It stands in for a tick's list of them. An event is made only when it is asked for."""

    def __init__(self, kind: type, fields: Mapping[str, NDArray[Any]]) -> None:
        shapes = {values.shape for values in fields.values()}
        if [len(shape) for shape in shapes] != [1]:
            raise ValueError(f"give flat arrays of one length, not of the shapes {sorted(shapes)}")
        self.kind, self.fields, self._count = kind, fields, int(shapes.pop()[0])
        self.later: list[Any] = []  # those that were emitted after the arrays
        self.append = self.later.append

    def __len__(self) -> int:
        return self._count + len(self.later)

    def __iter__(self) -> Iterator[Any]:
        for values in zip(*(column.tolist() for column in self.fields.values()), strict=True):
            yield self.kind(**dict(zip(self.fields, values, strict=True)))
        yield from self.later

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        if place >= self._count:
            return self.later[place - self._count]
        return self.kind(**{name: values.item(place) for name, values in self.fields.items()})
