"""Trigonometry in degrees that gives the same bits on every machine.

Platforms' maths libraries differ in the last digit, which is enough to ruin a replay. These use
only + − × ÷ and sqrt, which IEEE 754 makes exact.
"""

from math import factorial, floor, nan, pi, sqrt

_RADIANS_PER_DEGREE = pi / 180
_MOST_DEGREES = 2.0**53  # beyond this, a float cannot tell one degree from the next
# Taylor coefficients, highest power first; enough terms for double precision after reduction.
_SINE = tuple((-1) ** n / factorial(2 * n + 1) for n in range(8, -1, -1))
_COSINE = tuple((-1) ** n / factorial(2 * n) for n in range(8, -1, -1))
_ARCTANGENT = tuple((-1) ** n / (2 * n + 1) for n in range(11, -1, -1))


def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def sin(degrees: float) -> float:
    """Of an angle in degrees, and the same on every machine."""
    if not abs(degrees) < _MOST_DEGREES:
        return nan
    shifted = degrees + 45.0
    quarter = floor(shifted / 90.0)  # compiled, `divmod` would take longer than all the rest
    angle = (shifted - 90.0 * quarter - 45.0) * _RADIANS_PER_DEGREE
    square = angle * angle
    value = _polynomial(_COSINE, square) if quarter % 2 else angle * _polynomial(_SINE, square)
    return 0.0 - value if quarter % 4 >= 2 else value


def cos(degrees: float) -> float:
    """Of an angle in degrees, and the same on every machine."""
    return sin(degrees + 90.0)


def direction(degrees: float) -> tuple[float, float]:
    """The unit vector of a heading."""
    return cos(degrees), sin(degrees)


def hypot(x: float, y: float) -> float:
    """The length of the vector (x, y)."""
    return sqrt(x * x + y * y)


def atan2(y: float, x: float) -> float:
    """The angle of the vector (x, y), from −180 to 180; 0 for the zero vector."""
    across, down = abs(x), abs(y)
    if down == 0:
        angle = 0.0
    elif down == across:
        angle = 45.0
    elif down < across:
        angle = _arctangent(down / across)
    else:
        angle = 90.0 - _arctangent(across / down)
    if x < 0:
        angle = 180.0 - angle
    return -angle if y < 0 else angle


def heading_of(x: float, y: float) -> float:
    """The heading of a vector, from 0 up to 360."""
    return (atan2(y, x) + 360.0) % 360.0


def _arctangent(slope: float) -> float:
    for _ in range(2):  # quartering the angle makes the series converge fast
        slope /= 1.0 + sqrt(1.0 + slope * slope)
    return 4.0 * slope * _polynomial(_ARCTANGENT, slope * slope) / _RADIANS_PER_DEGREE


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one heading to another: −180 up to 180, positive clockwise."""
    return (end - start + 180.0) % 360.0 - 180.0


def turn_towards(start: float, end: float, most: float) -> float:
    """The heading after turning the shorter way from `start` to `end`, by `most` at most."""
    return (start + min(max(turn_between(start, end), -most), most)) % 360.0
