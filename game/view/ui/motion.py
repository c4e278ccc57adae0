"""Easing. With reduced motion, everything is at once where it is going."""

from dataclasses import dataclass
from math import exp


@dataclass
class Clock:
    """The interface's time, which goes on while a level is paused."""

    now: float = 0.0  # s
    is_calm: bool = False

    def share(self, since: float, seconds: float, after: float = 0.0) -> float:
        """From 0 to 1, through a movement that begins a while after some moment."""
        if self.is_calm:
            return 1.0
        return min(max((self.now - since - after) / seconds, 0.0), 1.0)

    @property
    def idle(self) -> float:
        """The time, for what moves only to look alive."""
        return 0.0 if self.is_calm else self.now


class Glide:
    """A number that eases towards wherever it should be."""

    def __init__(self, rate: float = 18.0, start: float | None = None) -> None:
        """`rate` is in 1/s. Without a `start`, it starts at its first target."""
        self._rate, self._value = rate, start
        self._followed_at: float | None = None

    def follow(self, target: float, clock: Clock) -> float:
        seconds = 0.0 if self._followed_at is None else clock.now - self._followed_at
        gap = 0.0 if self._value is None or clock.is_calm else self._value - target
        gap *= exp(-self._rate * seconds)
        self._value, self._followed_at = target + (gap if abs(gap) > 2e-3 else 0.0), clock.now
        return self._value


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


def overshoot(share: float) -> float:
    """It goes a tenth too far, and comes back."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2
