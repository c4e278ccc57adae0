"""Shapes as signed distance fields, so that outlines and shading follow from the geometry.

Units are output pixels from the centre of the image; x points right and y points down.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """A region, given by the distance to its edge: negative inside, positive outside."""

    distance: Callable[[Field, Field], Field]

    def __or__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)))

    def __and__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)))

    def __sub__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)))

    def grown(self, by: float) -> Shape:
        return Shape(lambda x, y: self.distance(x, y) - by)

    def edge(self, width: float) -> Shape:
        return Shape(lambda x, y: np.abs(self.distance(x, y)) - width / 2)

    def moved(self, dx: float, dy: float) -> Shape:
        return Shape(lambda x, y: self.distance(x - dx, y - dy))

    def scaled(self, factor: float) -> Shape:
        return Shape(lambda x, y: self.distance(x / factor, y / factor) * factor)

    def turned(self, degrees: float) -> Shape:
        """Rotate clockwise about the origin."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Shape(lambda x, y: self.distance(x * cos + y * sin, y * cos - x * sin))

    def mirrored(self) -> Shape:
        """Replace the upper half with a reflection of the lower half."""
        return Shape(lambda x, y: self.distance(x, np.abs(y)))

    def around(self, count: int) -> Shape:
        """Repeat at equal angles about the origin."""
        return union(self.turned(360 * step / count) for step in range(count))


EVERYWHERE = Shape(lambda x, y: x * 0 + y * 0 - 1000)


def union(shapes: Iterable[Shape]) -> Shape:
    return reduce(or_, shapes)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def circle(cx: float, cy: float, radius: float) -> Shape:
    return Shape(lambda x, y: np.hypot(x - cx, y - cy) - radius)


def ellipse(cx: float, cy: float, rx: float, ry: float) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        u, v = (x - cx) / rx, (y - cy) / ry
        level = np.hypot(u, v) + 1e-6
        result: Field = level * (level - 1) / (np.hypot(u / rx, v / ry) + 1e-6 / min(rx, ry))
        return result

    return Shape(distance)


def rect(left: float, top: float, right: float, bottom: float, corner: float = 0) -> Shape:
    def distance(x: Field, y: Field) -> Field:
        u = np.abs(x - (left + right) / 2) - (right - left) / 2 + corner
        v = np.abs(y - (top + bottom) / 2) - (bottom - top) / 2 + corner
        outside = np.hypot(np.maximum(u, 0), np.maximum(v, 0))
        result: Field = outside + np.minimum(np.maximum(u, v), 0) - corner
        return result

    return Shape(distance)


def square(half: float, corner: float = 0) -> Shape:
    return rect(-half, -half, half, half, corner)


def stroke(points: Sequence[Point], width: float) -> Shape:
    """A line through the points, with round ends and joins."""

    def distance(x: Field, y: Field) -> Field:
        nearest: Field = x * 0 + y * 0 + 1e9
        for (ax, ay), (bx, by) in pairwise(points):
            dx, dy = bx - ax, by - ay
            along = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            nearest = np.minimum(nearest, (x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2)
        return np.sqrt(nearest) - width / 2

    return Shape(distance)


def polygon(points: Sequence[Point]) -> Shape:
    closed = [*points, points[0]]

    def distance(x: Field, y: Field) -> Field:
        to_edge = stroke(closed, 0).distance(x, y)
        inside = np.zeros(to_edge.shape, dtype=bool)
        for (ax, ay), (bx, by) in pairwise(closed):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        return np.where(inside, -to_edge, to_edge)

    return Shape(distance)


def both_sides(half: Sequence[Point]) -> list[Point]:
    """Complete an outline that is symmetric about the x axis."""
    return [*half, *((x, -y) for x, y in reversed(half) if y != 0)]


def smooth(points: Sequence[Point], passes: int = 3) -> list[Point]:
    """Round a closed outline by cutting its corners; repeat a point to keep it sharp."""
    result = list(points)
    for _ in range(passes):
        result = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise([*result, result[0]])
            for share in (0.25, 0.75)
        ]
    return result


def hull(half: Sequence[Point], passes: int = 3) -> Shape:
    """A rounded, symmetric body, from the outline of its lower half."""
    return polygon(smooth(both_sides(half), passes))


def arc(cx: float, cy: float, radius: float, start: float, end: float) -> list[Point]:
    """Points clockwise from `start` to `end`, in degrees from the x axis."""
    steps = max(2, round(abs(end - start) / 12))
    offsets = (polar(radius, start + (end - start) * step / steps) for step in range(steps + 1))
    return [(cx + x, cy + y) for x, y in offsets]


def star(tips: int, outer: float, inner: float) -> Shape:
    """A star with one tip pointing up."""
    radii = [outer, inner] * tips
    return polygon([polar(radius, 180 * step / tips - 90) for step, radius in enumerate(radii)])


def diamond(cx: float, cy: float, rx: float, ry: float) -> Shape:
    return polygon([(cx - rx, cy), (cx, cy - ry), (cx + rx, cy), (cx, cy + ry)])


def chevron(cx: float, reach: float, width: float) -> Shape:
    """A right-pointing chevron, `reach` either side of the x axis."""
    depth = reach * 0.4
    return stroke([(cx - depth, -reach), (cx + depth, 0), (cx - depth, reach)], width)
