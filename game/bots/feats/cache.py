"""What the search has worked out, and how much work it has done."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

_MOST_KEPT = 300
T = TypeVar("T")


@dataclass
class Cache:
    """`work` is in ticks: those simulated, and as many as its thinking took the time of."""

    work: float = 0.0
    kept: dict[Hashable, Any] = field(default_factory=dict)

    def recall(self, key: Hashable, work: float, find: Callable[[], T]) -> T:
        if key not in self.kept:
            if len(self.kept) > _MOST_KEPT:
                self.kept.clear()
            self.kept[key], self.work = find(), self.work + work
        found: T = self.kept[key]
        return found
