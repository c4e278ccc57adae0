"""Turning frames of any length into whole ticks."""

LONGEST_FRAME = 0.1  # s; after a longer stall the game resumes, and does not rush to catch up


class TickClock:
    def __init__(self, dt: float) -> None:
        self._dt = dt  # s a tick
        self._owed = 0.0  # s

    def advance(self, seconds: float, speed: float = 1.0) -> int:
        """How many ticks fall in a frame of this length."""
        ticks, self._owed = divmod(self._owed + min(seconds, LONGEST_FRAME) * speed, self._dt)
        return int(ticks)

    @property
    def share(self) -> float:
        """How far it is from the last tick to the next, from 0 up to 1."""
        return self._owed / self._dt
