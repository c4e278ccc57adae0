"""The one shape test.

A disc and a box are both a box with rounded corners: half a width, half a height and a radius.
Two such shapes touch when one's centre lies in the shape made by adding up their three numbers,
so every question about them is a question about a moving point and one rounded box.
"""

from math import sqrt

from game.util.kernel_types import Record

Shape = tuple[float, float, float]
NEVER = 2.0  # later than any share of a move
TOUCH_MARGIN = 1e-6  # px; shapes this close touch, whatever rounding did


def shape_of(collider: Record) -> Shape:
    if collider.radius > 0.0:
        return 0.0, 0.0, collider.radius
    return abs(collider.width) / 2, abs(collider.height) / 2, 0.0


def added(one: Shape, other: Shape, margin: float) -> Shape:
    half_width, half_height, radius = one[0] + other[0], one[1] + other[1], one[2] + other[2]
    if radius > 0.0:
        return half_width, half_height, radius + margin
    return half_width + margin, half_height + margin, 0.0


def sign(value: float) -> float:
    return -1.0 if value < 0.0 else 1.0


def covers(shape: Shape, x: float, y: float) -> bool:
    """Whether a point, measured from the shape's centre, is in it or on its edge."""
    out_x, out_y = max(abs(x) - shape[0], 0.0), max(abs(y) - shape[1], 0.0)
    return out_x * out_x + out_y * out_y <= shape[2] * shape[2]


def outward(shape: Shape, x: float, y: float) -> tuple[float, float]:
    """The unit normal of the part of the shape's edge that is nearest to a point."""
    out_x, out_y = abs(x) - shape[0], abs(y) - shape[1]
    if shape[2] > 0.0 and out_x > 0.0 and out_y > 0.0:
        distance = sqrt(out_x * out_x + out_y * out_y)
        if distance > 0.0:
            return sign(x) * out_x / distance, sign(y) * out_y / distance
    return (sign(x), 0.0) if out_x > out_y else (0.0, sign(y))


def crossing(start: float, step: float, half: float) -> tuple[float, float]:
    """When a point that moves on one axis enters and leaves the span from −half to half."""
    if abs(step) < 1e-100:
        return (0.0, NEVER) if abs(start) <= half else (NEVER, 0.0)
    return (-sign(step) * half - start) / step, (sign(step) * half - start) / step


def time_of_entry(shape: Shape, x: float, y: float, dx: float, dy: float) -> float:
    """The share of the move (dx, dy) at which a point meets the shape: 0 if in it, or NEVER."""
    if covers(shape, x, y):
        return 0.0
    half_width, half_height, radius = shape
    enter_x, leave_x = crossing(x, dx, half_width + radius)
    enter_y, leave_y = crossing(y, dy, half_height + radius)
    time = max(enter_x, enter_y, 0.0)
    if time > min(leave_x, leave_y, 1.0):
        return NEVER
    hit_x, hit_y = x + dx * time, y + dy * time
    if radius <= 0.0 or abs(hit_x) <= half_width or abs(hit_y) <= half_height:
        return time
    # It entered the bounding box at a corner, where the true edge is an arc.
    from_x, from_y = hit_x - sign(hit_x) * half_width, hit_y - sign(hit_y) * half_height
    return time_to_disc(from_x, from_y, dx, dy, radius, time)


def time_to_disc(
    from_x: float, from_y: float, dx: float, dy: float, radius: float, time: float
) -> float:
    """When a point that is outside a disc at `time`, so far from its centre, meets it; or NEVER."""
    closing, squared_step = -(from_x * dx + from_y * dy), dx * dx + dy * dy
    clearance = from_x * from_x + from_y * from_y - radius * radius
    discriminant = closing * closing - squared_step * clearance
    if closing <= 0.0 or discriminant < 0.0 or squared_step == 0.0:
        return NEVER
    time += max((closing - sqrt(discriminant)) / squared_step, 0.0)
    return time if time <= 1.0 else NEVER
