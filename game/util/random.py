"""The world's random numbers."""

from bisect import bisect
from collections.abc import Iterable, MutableSequence, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import fsum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
_WORD = (1 << 64) - 1
_STRIDE = 0x9E3779B97F4A7C15


def _mixed(word: Any) -> Any:
    """Of a number of 64 bits, or an array of them."""
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _WORD
    return word ^ (word >> 31)


@dataclass
class Random:
    """The world's own random numbers, which are saved with it and alike on every machine."""

    state: int = 0

    def _next_word(self) -> int:
        self.state = (self.state + _STRIDE) & _WORD
        return _mixed(self.state)  # type: ignore[no-any-return]

    def _next_words(self, count: int) -> NDArray[np.uint64]:
        states = np.arange(1, count + 1, dtype=np.uint64) * _STRIDE + (self.state & _WORD)
        self.skip(len(states))
        return _mixed(states)  # type: ignore[no-any-return]

    def random(self) -> float:
        """From 0 up to, but never, 1."""
        return (self._next_word() >> 11) / (1 << 53)

    def randoms(self, count: int) -> NDArray[np.float64]:
        """An array of what so many calls of `random` would give."""
        return (self._next_words(count) >> 11) / (1 << 53)

    def randranges(self, stops: NDArray[np.int64]) -> NDArray[np.int64]:
        """An array of what `randrange` would give for each of these, from 1 to 2³²."""
        words, sizes = self._next_words(len(stops)), stops.astype(np.uint64)
        # The top half of each product of 128 bits, for which NumPy has no type.
        carries = ((words & 0xFFFFFFFF) * sizes) >> 32
        return np.asarray(((words >> 32) * sizes + carries) >> 32, np.int64)

    def skip(self, count: int) -> None:
        """Go on as if so many numbers had been drawn."""
        self.state = (self.state + count * _STRIDE) & _WORD

    def uniform(self, low: float, high: float) -> float:
        """A number between the two."""
        return low + (high - low) * self.random()

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """One of `range(start, stop, step)`."""
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def randint(self, low: int, high: int) -> int:
        """Both ends are possible."""
        return self.randrange(low, high + 1)

    def choice(self, options: Sequence[T]) -> T:
        """One of them."""
        return options[(self._next_word() * len(options)) >> 64]

    def choices(
        self, options: Sequence[T], weights: Iterable[float] | None = None, k: int = 1
    ) -> list[T]:
        """`k` of them, each drawn from them all."""
        ends = list(accumulate([1.0] * len(options) if weights is None else weights))
        return [options[bisect(ends, self.random() * ends[-1], hi=len(ends) - 1)] for _ in range(k)]

    def sample(self, options: Iterable[T], k: int) -> list[T]:
        """`k` of them, none twice."""
        left = list(options)
        return [left.pop(self.randrange(len(left))) for _ in range(k)]

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Nearly normal, from twelve uniform numbers: the exact way needs a logarithm."""
        return mu + sigma * (fsum(self.random() for _ in range(12)) - 6.0)

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Put a list in a random order."""
        for last in range(len(items) - 1, 0, -1):
            other = self.randint(0, last)
            items[last], items[other] = items[other], items[last]
