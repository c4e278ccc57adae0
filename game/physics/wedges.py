"""The shape test for a slope.

A shape touches half a tile when its centre lies in a wedge: the rounded box that a whole tile
would make (see shapes.py), with one corner cut off at 45°. Everything here is worked out for a
slope that faces down and right, and mirrored for the other three.
"""

from math import sqrt

from game.physics.shapes import NEVER, Shape, added, covers, crossing, sign, time_to_disc
from game.physics.slopes import WHOLE, facing

Wedge = tuple[Shape, float, int]  # the box; the largest x + y in it, before rounding; the slope
_ROOT_2 = sqrt(2.0)
_ROUNDING = 1e-9  # px


def wedge_of(shape: Shape, tile_size: float, slope: int, margin: float) -> Wedge:
    box = added(shape, (tile_size / 2, tile_size / 2, 0.0), margin)
    return box, shape[0] + shape[1] + (0.0 if shape[2] > 0.0 else margin * _ROOT_2), slope


def touches_wall(
    shape: Shape, x: float, y: float, tile_size: float, wall: int, margin: float
) -> bool:
    """Whether a shape at (x, y) from a cell's centre comes within `margin` px of its wall."""
    wedge = wedge_of(shape, tile_size, wall, margin)
    if wall == WHOLE:
        return covers(wedge[0], x, y)
    across, down = facing(wall)
    return _gap(wedge, x * across, y * down) <= wedge[0][2]


def time_into_wedge(wedge: Wedge, x: float, y: float, dx: float, dy: float) -> float:
    """The share of the move (dx, dy) at which a point meets the wedge: 0 if in it, or NEVER."""
    (half_width, half_height, radius), cut, slope = wedge
    across, down = facing(slope)
    x, y, dx, dy = x * across, y * down, dx * across, dy * down
    enter_x, leave_x = crossing(x, dx, half_width + radius)
    enter_y, leave_y = crossing(y, dy, half_height + radius)
    # Along the diagonal, it spans from the corner that is left whole to the face.
    middle = (cut - half_width - half_height) / 2
    enter, leave = crossing(x + y - middle, dx + dy, cut - middle + radius * _ROOT_2)
    time = max(enter_x, enter_y, enter, 0.0)
    if time > min(leave_x, leave_y, leave, 1.0):
        return NEVER
    x, y = x + dx * time, y + dy * time
    if _gap(wedge, x, y) <= radius + _ROUNDING:
        return time
    from_x, from_y = _from_nearest(wedge, x, y)  # of the corners, where the true edge is an arc
    return time_to_disc(from_x, from_y, dx, dy, radius, time)


def outward_of_wedge(wedge: Wedge, x: float, y: float) -> tuple[float, float]:
    """The unit normal of the part of the wedge's edge that is nearest to a point."""
    (half_width, half_height, radius), cut, slope = wedge
    across, down = facing(slope)
    x, y = x * across, y * down
    out_x, out_y, out = abs(x) - half_width, abs(y) - half_height, (x + y - cut) / _ROOT_2
    gap = _gap(wedge, x, y)
    if radius > 0.0 and gap > max(out_x, out_y, out, 0.0) + _ROUNDING:
        from_x, from_y = _from_nearest(wedge, x, y)
        return across * from_x / gap, down * from_y / gap
    if out >= max(out_x, out_y):
        return across / _ROOT_2, down / _ROOT_2
    return (across * sign(x), 0.0) if out_x > out_y else (0.0, down * sign(y))


def _from_nearest(wedge: Wedge, x: float, y: float) -> tuple[float, float]:
    """The way to a mirrored point from the nearest one of the wedge before it is rounded."""
    (half_width, half_height, _), cut, _ = wedge
    near_x, near_y = min(max(x, -half_width), half_width), min(max(y, -half_height), half_height)
    if near_x + near_y > cut:
        near_x = min(max((x - y + cut) / 2, cut - half_height), half_width)
        near_y = cut - near_x
    return x - near_x, y - near_y


def _gap(wedge: Wedge, x: float, y: float) -> float:
    from_x, from_y = _from_nearest(wedge, x, y)
    return sqrt(from_x * from_x + from_y * from_y)
