"""How much of its time a frame has used, so that work which can wait goes into a light one."""

import time

_SPARE = 0.0022  # s into a frame, until which a job of a millisecond or so may be started
_LATE = 0.0003  # s behind the usual
_SLOW_FRAME = 0.02  # s


class Pace:
    def __init__(self) -> None:
        self.slack = 0.0  # s of work more that a frame can take unnoticed, where frames are slow
        self._began = 0.0
        self._usual: dict[str, float] = {}  # s into a frame, by the point reached

    def begin_frame(self, seconds_since_last: float) -> None:
        self._began = time.perf_counter()
        self.slack = max(seconds_since_last - _SLOW_FRAME, 0) / 2

    @property
    def has_time_to_spare(self) -> bool:
        """On a slow machine it never has, so whatever waits for this needs a deadline too."""
        return time.perf_counter() - self._began < _SPARE

    def is_late_at(self, point: str) -> bool:
        """Whether this frame has taken noticeably longer than most to come so far."""
        taken = time.perf_counter() - self._began
        excess = taken - self._usual.setdefault(point, 0.0)
        self._usual[point] += min(excess, _LATE) / 8
        return excess > _LATE and not self.slack
