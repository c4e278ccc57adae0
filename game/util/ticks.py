"""Seconds as ticks. Kernels can call these too."""

from math import ceil
from typing import Any, overload

from game.util.kernel_types import Flags, Floats

_ROUNDING = 1e-6  # ticks; 1.1 s at 50 a second comes to a hair more than 55


def ticks_in(seconds: float, tick_rate: float) -> int:
    """The fewest ticks that last this long: `world.ticks`, for a kernel."""
    return ceil(seconds * tick_rate - _ROUNDING)


@overload
def is_due(moment: float, now: float) -> bool: ...
@overload
def is_due(moment: Floats, now: float | Floats) -> Flags: ...
def is_due(moment: Any, now: Any) -> Any:
    """Whether a moment in ticks, or each of an array, has come, whatever rounding did."""
    return moment <= now + _ROUNDING
