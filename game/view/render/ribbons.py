"""The loops that make a trail glide, and that join its segments into one creature."""

from typing import NamedTuple

from game.engine.quads import RIBBON, QuadRecords
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Record
from game.util.trig import direction, hypot, turn_between

STEPS = 4  # quads a segment; sprite.vert gives each an eighth of the picture
_TIP = 0.12  # of its full width
Joint = tuple[float, float, float]  # the way to it from a segment, and the width there


class Links(NamedTuple):
    """How to tell which things of a trail are joined."""

    longest: float  # px between two; more is a jump
    wrap_x: float  # the map's size if it wraps, or else 0
    wrap_y: float


def _way(links: Links, start: Record, x: float, y: float) -> tuple[float, float, bool]:
    """The shortest way from a quad to a point, and whether they are joined."""
    dx, dy = x - float(start.x), y - float(start.y)
    if links.wrap_x > 0.0:
        dx = (dx + links.wrap_x / 2) % links.wrap_x - links.wrap_x / 2
        dy = (dy + links.wrap_y / 2) % links.wrap_y - links.wrap_y / 2
    return dx, dy, max(abs(dx), abs(dy)) <= links.longest


@kernel
def glide(
    places: Ints, to_x: float, to_y: float, lag: float, links: Links, quads: QuadRecords
) -> None:
    """Slide each quad `lag` of the way to the next one, and the last towards (to_x, to_y)."""
    for index in range(len(places)):
        quad, x, y, turn = quads[places[index]], to_x, to_y, 0.0
        if index + 1 < len(places):
            behind = quads[places[index + 1]]
            x, y = float(behind.x), float(behind.y)
            turn = turn_between(float(quad.angle), float(behind.angle))
        dx, dy, is_joined = _way(links, quad, x, y)
        if is_joined:
            quad.x += dx * lag
            quad.y += dy * lag
            quad.angle += turn * lag


def _girth(to_tip: float, taper: float) -> float:
    """Its share of the full width. It stays plump until near the tip, as what it harms does."""
    share = min(max(to_tip / taper, 0.0), 1.0)
    return _TIP + (1.0 - _TIP) * share * (2.0 - share)


def _towards(links: Links, quad: Record, other: Record, side: float) -> Joint:
    """Half way to the thing ahead (`side` is 1) or behind (-1). At a jump it ends in a point."""
    dx, dy, is_joined = _way(links, quad, float(other.x), float(other.y))
    if is_joined:
        return dx / 2, dy / 2, (float(quad.width) + float(other.width)) / 2
    ahead_x, ahead_y = direction(float(quad.angle))
    reach = side * links.longest / 4
    return ahead_x * reach, ahead_y * reach, float(quad.width) * _TIP


def _front(places: Ints, head: int, links: Links, quads: QuadRecords, index: int) -> Joint:
    quad = quads[places[index]]
    if index > 0:
        return _towards(links, quad, quads[places[index - 1]], 1.0)
    x, y, _ = _towards(links, quad, quads[head], 1.0)
    return 2 * x, 2 * y, float(quad.width)


def _back(places: Ints, links: Links, quads: QuadRecords, index: int) -> Joint:
    quad = quads[places[index]]
    if index + 1 < len(places):
        return _towards(links, quad, quads[places[index + 1]], -1.0)
    ahead_x, ahead_y = direction(float(quad.angle))
    return -ahead_x * links.longest / 4, -ahead_y * links.longest / 4, float(quad.width)


@kernel
def weave(
    places: Ints,
    head: int,
    picture: int,
    tail: float,
    links: Links,
    quads: QuadRecords,
    ribbon: QuadRecords,
) -> None:
    """Fill `ribbon` with a curve through a trail, from the tail to the head, and hide the segments.

    Each segment gives the parabola between the middles of its two links. The taper goes by length,
    since segments may lie coiled on one spot, and takes at most `tail` widths.
    """
    count, leader, to_tip = len(places), quads[head], 0.0
    for index in range(count):
        front, back = _front(places, head, links, quads, index), _back(places, links, quads, index)
        to_tip += hypot(front[0], front[1]) + hypot(back[0], back[1])
    taper = min(tail * float(quads[places[0]].width), 0.75 * to_tip) + 1e-9
    for index in range(count):
        quad = quads[places[index]]
        front_x, front_y, front_width = _front(places, head, links, quads, index)
        back_x, back_y, back_width = _back(places, links, quads, index)
        length = hypot(front_x, front_y) + hypot(back_x, back_y)
        for step in range(STEPS + 1):
            t, slot = step / STEPS, (count - index) * STEPS - step
            u = 1.0 - t
            x = quad.x + u * u * front_x + t * t * back_x
            y = quad.y + u * u * front_y + t * t * back_y
            dx, dy = t * back_x - u * front_x, t * back_y - u * front_y
            width = u * u * front_width + 2 * u * t * quad.width + t * t * back_width
            half = width / 2 * _girth(to_tip - t * length, taper) / (hypot(dx, dy) + 1e-9)
            if step > 0:
                piece = ribbon[slot]
                piece.a, piece.b, piece.c, piece.d = x, y, -dy * half, dx * half
            if step < STEPS:
                piece = ribbon[slot - 1]
                piece.x, piece.y, piece.width, piece.height = x, y, -dy * half, dx * half
                piece.angle, piece.form = (index % 2 + t) / 2, RIBBON
                piece.picture, piece.colour, piece.paint = picture, quad.colour, quad.paint
                piece.opacity, piece.shadow = quad.opacity * leader.opacity, quad.shadow
                piece.flash = max(quad.flash, leader.flash)
        to_tip -= length
    for place in places:
        quads[place].width = 0.0
