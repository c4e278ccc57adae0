"""The snake. In play its body is the ribbon; the segments' pictures stand for it elsewhere."""

import numpy as np

from tools.art.canvas import Canvas, Painter, animated, ease, mix, rgb
from tools.art.palette import BLUE, INK, NAVY, RED, WHITE
from tools.art.shapes import Field, circle, diamond, ellipse, hull, rect, stroke

RIM = 8.0  # px of outline
SPOT = "#fff0a0"


def skin(c: Canvas, distance: Field, depth: float, rim: Field | float = 1.0) -> None:
    """Lit along the spine, and darker towards the flanks."""
    c.paint(ease(0.5 - (distance - RIM) * 2) * rim, rgb(INK))
    flank = mix(rgb(BLUE), rgb(BLUE) * 0.78, ease(1.15 + distance / depth))
    c.paint(ease(0.5 - distance * 2), mix(flank, rgb(WHITE), 0.2 * ease(-distance / 22 - 1.3)))


def spot(c: Canvas, x: float, length: float, width: float) -> None:
    c.fill(diamond(x, 0, length, width).grown(11), NAVY, 0.3)
    c.fill(diamond(x, 0, length * 0.5, width * 0.5).grown(8), SPOT)


def snake_body_ribbon(c: Canvas) -> None:
    skin(c, np.abs(c.y) - 53 + 0 * c.x, 26)
    spot(c, 0, 24, 22)


def snake_body(c: Canvas) -> None:
    skin(c, c.distance(circle(0, 0, 55)), 26)
    spot(c, 0, 26, 22)


def snake_tail(c: Canvas) -> None:
    skin(c, c.distance(hull([(56, 0), (54, 40), (20, 54), (-10, 34), (-36, 12), (-55, 1)])), 22)
    spot(c, 14, 22, 16)


@animated(24)
def snake_head(c: Canvas) -> None:
    skull = c.distance(
        hull([(-80, 0), (-80, 42), (-52, 40), (-18, 58), (24, 48), (55, 24), (53, 0)])
    )
    skin(c, skull, 24)
    c.fade(ease((c.x + 62) / 22))  # into the neck
    c.fill(ellipse(42, 11, 4, 3).mirrored(), NAVY)
    eyes = ellipse(2, 26, 23, 21).mirrored()
    if c.phase > 0.95:
        c.part(eyes, BLUE, 4.5, 8)
        c.fill(stroke([(10, 9), (10, 45)], 5).mirrored(), INK)
    else:
        c.part(eyes, WHITE, 4.5, 3)
        c.fill(circle(9, 24, 12).mirrored(), INK)
        c.fill(circle(12, 20, 4).mirrored(), WHITE)


def snake_tongue(c: Canvas) -> None:
    c.part(stroke([(-52, 0), (18, 0), (48, 22)], 15).mirrored(), RED, 7, 1)


def trail_dot(c: Canvas) -> None:
    c.glow(circle(0, 0, 40), BLUE, 24, 0.9)
    c.part(circle(0, 0, 42), BLUE, 6)
    c.fill(circle(0, 0, 18), WHITE, 0.9, 20)


def trail_dot_ribbon(c: Canvas) -> None:
    skin(c, np.abs(c.y) - 50 + 0 * c.x, 16)
    c.fill(rect(-99, -11, 99, 11), WHITE, 0.95, blur=22)


_ALL = [snake_head, snake_body, snake_body_ribbon, snake_tail, snake_tongue, trail_dot]
_ALL += [trail_dot_ribbon]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
