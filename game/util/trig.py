"""Trigonometry in degrees that gives the same bits on every machine.

Platforms' maths libraries differ in the last digit, which is enough to ruin a replay. These use
only + − × ÷ and sqrt, which IEEE 754 makes exact. The forms for arrays take the same steps.
"""

from collections.abc import Callable
from functools import lru_cache
from math import factorial, floor, nan, pi, sqrt
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from game.util.kernel_types import Floats

F = TypeVar("F", bound=Callable[..., Any])
Numbers = TypeVar("Numbers", float, Floats)
_RADIANS_PER_DEGREE = pi / 180
_MOST_DEGREES = 2.0**53  # beyond this, a float cannot tell one degree from the next
# Taylor coefficients, highest power first; enough terms for double precision after reduction.
_SINE = tuple((-1) ** n / factorial(2 * n + 1) for n in range(8, -1, -1))
_COSINE = tuple((-1) ** n / factorial(2 * n) for n in range(8, -1, -1))
_ARCTANGENT = tuple((-1) ** n / (2 * n + 1) for n in range(11, -1, -1))


def _in_kernels(plain: Callable[..., float]) -> Callable[[F], F]:
    """A kernel is compiled with the form for plain numbers, having no use for the choice."""

    def mark(function: F) -> F:
        vars(function)["kernel_function"] = plain
        return function

    return mark


def _polynomial(coefficients: tuple[float, ...], x: Any) -> Any:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def _sine(degrees: float) -> float:
    if not abs(degrees) < _MOST_DEGREES:
        return nan
    shifted = degrees + 45.0
    quarter = floor(shifted / 90.0)  # compiled, `divmod` would take longer than all the rest
    angle = (shifted - 90.0 * quarter - 45.0) * _RADIANS_PER_DEGREE
    square = angle * angle
    value: float = (
        _polynomial(_COSINE, square) if quarter % 2 else angle * _polynomial(_SINE, square)
    )
    return 0.0 - value if quarter % 4 >= 2 else value


# In Python the series takes 2 µs, and most bodies keep their heading from tick to tick.
_recent_sine = lru_cache(maxsize=256, typed=True)(_sine)


def _sines(degrees: Floats) -> Floats:
    is_angle = np.abs(degrees) < _MOST_DEGREES
    shifted = np.where(is_angle, degrees, 0.0) + 45.0
    quarters = np.floor(shifted / 90.0).astype(np.int64)
    angles = (shifted - 90.0 * quarters - 45.0) * _RADIANS_PER_DEGREE
    squares = angles * angles
    values = np.where(
        quarters & 1, _polynomial(_COSINE, squares), angles * _polynomial(_SINE, squares)
    )
    return np.where(is_angle, np.where(quarters & 2, 0.0 - values, values), nan)


@_in_kernels(_sine)
def sin(degrees: Numbers) -> Numbers:
    """Of degrees, or an array of them. Unlike `math`'s, it has the same bits on every machine."""
    return _sines(_floats(degrees)) if isinstance(degrees, np.ndarray) else _recent_sine(degrees)


def _cosine(degrees: float) -> float:
    return _sine(degrees + 90.0)


@_in_kernels(_cosine)
def cos(degrees: Numbers) -> Numbers:
    """Of degrees, or an array of them."""
    return (
        _sines(_floats(degrees) + 90.0)
        if isinstance(degrees, np.ndarray)
        else _recent_sine(degrees + 90.0)
    )


def direction(degrees: Numbers) -> tuple[Numbers, Numbers]:
    """The unit vector of a heading; for an array, the arrays of x and y."""
    return cos(degrees), sin(degrees)


def _length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


@_in_kernels(_length)
def hypot(x: Numbers, y: Numbers) -> Numbers:
    """The length of the vector (x, y). It takes arrays too."""
    if isinstance(x, np.ndarray) or isinstance(y, np.ndarray):
        return _floats(np.sqrt(np.square(_floats(x)) + np.square(_floats(y))))
    return sqrt(x * x + y * y)


def _angle(y: float, x: float) -> float:
    across, down = abs(x), abs(y)
    # One series for both octants: compiled, a wrong guess between two costs as much again.
    low, high = (down, across) if down < across else (across, down)
    acute = _arctangent(low / high, sqrt) if down else 0.0
    angle = acute if down < across or down == 0 else 45.0 if down == across else 90.0 - acute
    if x < 0:
        angle = 180.0 - angle
    return -angle if y < 0 else angle


def _angles(y: Floats, x: Floats) -> Floats:
    across, down = np.abs(x), np.abs(y)
    with np.errstate(invalid="ignore"):  # 0 / 0, whose answer is not used
        acute = _arctangent(np.minimum(across, down) / np.maximum(across, down), np.sqrt)
    angles = np.select([down == 0, down == across, down < across], [0.0, 45.0, acute], 90.0 - acute)
    angles = np.where(x < 0, 180.0 - angles, angles)
    return np.where(y < 0, -angles, angles)


@_in_kernels(_angle)
def atan2(y: Numbers, x: Numbers) -> Numbers:
    """The angle of the vector (x, y), from −180 to 180, or 0 for (0, 0). It takes arrays too."""
    if isinstance(y, np.ndarray) or isinstance(x, np.ndarray):
        return _angles(_floats(y), _floats(x))
    return _angle(y, x)


def _within_a_turn(degrees: float) -> float:
    """Compiled, `%` takes as long as an arctangent. The short cuts give the same bits."""
    if not (-360.0 < degrees < 720.0 and degrees):
        return degrees % 360.0
    return degrees + (360.0 if degrees < 0.0 else -360.0 if degrees >= 360.0 else 0.0)


@_in_kernels(_within_a_turn)
def _wrapped(degrees: Numbers) -> Numbers:
    return degrees % 360.0


def heading_of(x: Numbers, y: Numbers) -> Numbers:
    """The heading of a vector, from 0 up to 360. It takes arrays too."""
    turned = atan2(y, x) + 360.0
    return turned - 360.0 * (turned >= 360.0)


def _arctangent(slope: Numbers, root: Callable[[Any], Any]) -> Numbers:
    for _ in range(2):  # quartering the angle makes the series converge fast
        slope = slope / (1.0 + root(1.0 + slope * slope))
    angle: Numbers = 4.0 * slope * _polynomial(_ARCTANGENT, slope * slope) / _RADIANS_PER_DEGREE
    return angle


def _floats(numbers: ArrayLike) -> Floats:
    return np.asarray(numbers, np.float64)


def turn_between(start: Numbers, end: Numbers) -> Numbers:
    """The shorter turn from one heading to another: −180 up to 180, positive clockwise."""
    return _wrapped(end - start + 180.0) - 180.0


def turn_towards(start: float, end: float, most: float) -> float:
    """The heading after turning the shorter way from `start` to `end`, by `most` at most."""
    return _wrapped(start + min(max(turn_between(start, end), -most), most))
