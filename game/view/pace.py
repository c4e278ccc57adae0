"""How much of its time a frame has used, so that work which can wait goes into a light one."""

import time
from collections.abc import Callable

_SPARE = 0.0022  # s into any frame, until which a job of a millisecond or so may be started
_FULL = 0.0033  # s into any frame, by which a job of a known length should be done
_LATE = 0.0003  # s behind the usual
_DRIFT = 0.03  # the share by which the usual time moves towards each frame's
_SLOW_FRAME = 0.02  # s
_RECENCY = 0.3  # the weight of a job's latest time among those before


class Pace:
    def __init__(self) -> None:
        self.slack = 0.0  # s of work more that a frame can take unnoticed, where frames are slow
        self._began, self._spare_until = 0.0, _SPARE
        self._usual: dict[str, float] = {}  # the median s into a frame, by the point reached

    def begin_frame(self, seconds_since_last: float) -> None:
        self._began = time.perf_counter()
        self.slack = max(seconds_since_last - _SLOW_FRAME, 0) / 2

    def end_drawing(self) -> None:
        """Where every frame is heavy, the lighter half still have time to spare."""
        self._spare_until = max(self._usual_at("end"), _SPARE)

    def has_time_to_spare(self, allowance: float = 0.0) -> bool:
        """That may not come for a long while, so whatever waits for it needs a deadline too."""
        return self._taken < self._spare_until + allowance

    def has_time_for(self, job: "Stopwatch") -> bool:
        return self._taken + job.seconds < _FULL

    def is_late_at(self, point: str) -> bool:
        """Whether this frame has taken noticeably longer than most to come so far."""
        return self._taken > self._usual_at(point) + _LATE and not self.slack

    @property
    def _taken(self) -> float:
        return time.perf_counter() - self._began

    def _usual_at(self, point: str) -> float:
        """This frame counts towards it."""
        usual = self._usual.get(point, _SPARE)
        usual *= 1 + _DRIFT if self._taken > usual else 1 - _DRIFT
        self._usual[point] = min(usual, _SLOW_FRAME)
        return usual


class Stopwatch:
    """How long a job has lately taken. One slow run counts for little."""

    def __init__(self) -> None:
        self.seconds = 0.001

    def run(self, job: Callable[[], object]) -> None:
        began = time.perf_counter()
        job()
        taken = min(time.perf_counter() - began, 2 * self.seconds)
        self.seconds += (taken - self.seconds) * _RECENCY
