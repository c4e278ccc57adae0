"""Hands go on playing for a moment after a box appears, and that must choose nothing in it."""

_REACTION = 0.6  # s from the box's appearing
_LULL = 0.35  # s without a press, after which the next one is meant for the box
_LONGEST = 2.0  # s; whoever is still pressing by then means it


class Settling:
    """Times are seconds since the box appeared."""

    def __init__(self) -> None:
        self._now = self._settled_at = 0.0

    def expect_stray_presses(self) -> None:
        self._now, self._settled_at = 0.0, _REACTION

    def advance(self, seconds: float) -> None:
        self._now += seconds

    def is_stray(self) -> bool:
        """Asked of each press of a key or button that is used for playing."""
        if self._now >= self._settled_at:
            return False
        self._settled_at = min(max(self._settled_at, self._now + _LULL), _LONGEST)
        return True
