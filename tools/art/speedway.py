"""What stands about a race track, and is painted on it."""

from tools.art.canvas import Canvas, Painter
from tools.art.palette import AMBER, CHARCOAL, CREAM, INK, ORANGE, RED, WHITE
from tools.art.shapes import circle, ellipse, polygon, rect, star, stroke


def cone(c: Canvas) -> None:
    c.part(rect(-48, 34, 48, 56, 8), ORANGE, 4, 5)
    body = polygon([(-32, 40), (-8, -54), (8, -54), (32, 40)])
    c.part(body, ORANGE, 4, 10)
    c.fill(body & rect(-40, -18, 40, 8), WHITE)


def skittle(c: Canvas) -> None:
    body = ellipse(0, 22, 33, 37) | rect(-14, -34, 14, 0) | circle(0, -38, 21)
    c.part(body, WHITE, 4, 12)
    c.fill(body & rect(-30, -19, 30, -7), RED)
    c.fill(circle(12, 20, 6) | circle(-12, 20, 6), INK)
    for side in (-1, 1):
        c.fill(stroke([(side * 21, 6), (side * 6, 13)], 5), INK)


def tyres(c: Canvas) -> None:
    for x, y, colour in ((-26, 22, CHARCOAL), (28, 24, RED), (0, -24, WHITE)):
        c.part(circle(x, y, 30) - circle(x, y, 13), colour, 3, 6)


def trophy(c: Canvas) -> None:
    c.part(circle(0, -22, 50).edge(9) & rect(-60, -44, 60, 6), AMBER, 3, 3)
    c.part(rect(-8, 0, 8, 44) | rect(-30, 40, 30, 56, 5), AMBER, 4, 5)
    c.part(ellipse(0, -36, 37, 54) & rect(-50, -52, 50, 30), AMBER, 4, 12)
    c.fill(star(5, 17, 7).turned(-90).moved(0, -22), CREAM)


def road_arrow(c: Canvas) -> None:
    head = polygon([(10, -30), (60, 0), (10, 30)])
    c.fill(rect(-60, -9, 12, 9) | head, WHITE)


_ALL = [cone, skittle, tyres, trophy, road_arrow]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
