"""Seconds as ticks. Kernels can call these too."""

from math import ceil

_ROUNDING = 1e-6  # ticks; 1.1 s at 50 a second comes to a hair more than 55


def ticks_in(seconds: float, tick_rate: float) -> int:
    """The fewest ticks that last this long: `world.ticks`, for a kernel."""
    return ceil(seconds * tick_rate - _ROUNDING)


def is_due(moment: float, now: float) -> bool:
    """Whether a moment has come, whatever rounding did. Both are in ticks, with their fractions."""
    return moment <= now + _ROUNDING
