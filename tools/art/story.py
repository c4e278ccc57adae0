"""What a level tells its story with: a sign, and a flag to come back to."""

from functools import partial

from tools.art.canvas import Canvas, Painter
from tools.art.palette import BROWN, CREAM, GREEN, GREY, GUNMETAL, INK, SILVER, WHITE, WOOD
from tools.art.shapes import circle, ellipse, polygon, rect, stroke


def sign(c: Canvas) -> None:
    c.fill(ellipse(0, 52, 26, 7), INK, 0.35, blur=2)
    c.part(rect(-7, -52, 7, 52, 3), BROWN, 4, 4)
    c.part(rect(-52, -42, 52, 22, 8), WOOD, 5, 8)
    for y, right in ((-25, 34), (-10, 34), (5, 10)):
        c.fill(stroke([(-34, y), (right, y)], 7), CREAM)


def save_point(c: Canvas, is_lit: bool) -> None:
    top = -50 if is_lit else -12
    c.part(ellipse(-18, 44, 30, 12), GUNMETAL, 4, 5)
    c.part(polygon([(-18, top), (50, top + 22), (-18, top + 44)]), GREEN if is_lit else GREY, 4, 8)
    c.part(rect(-23, -50, -13, 44, 4), SILVER, 4, 3)
    c.part(circle(-18, -50, 8), WHITE, 4, 3)


PAINTERS: dict[str, Painter] = {
    "sign": sign,
    "save_point": partial(save_point, is_lit=False),
    "save_point_lit": partial(save_point, is_lit=True),
}
