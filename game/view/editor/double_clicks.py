"""The second half of a double click must not land on whatever the first half brought up."""

import time
from math import dist

from game.view.window import GameWindow

_INTERVAL, _WOBBLE = 0.5, 4  # s and px, at most, between the two


class DoubleClickGuard:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._armed_at, self._until = self._pointer, 0.0

    @property
    def _pointer(self) -> tuple[float, float]:
        mouse = self._window.mouse
        return (mouse["x"], mouse["y"]) if mouse else (0, 0)

    def arm(self) -> None:
        """Something else has just come under the pointer."""
        self._armed_at, self._until = self._pointer, time.monotonic() + _INTERVAL

    @property
    def blocks_a_click(self) -> bool:
        return time.monotonic() < self._until and dist(self._pointer, self._armed_at) <= _WOBBLE
