"""What a level tells its story with: a sign, and a flag to come back to."""

from functools import partial

from tools.art.canvas import Canvas, Painter
from tools.art.palette import AMBER, BROWN, CREAM, CYAN, GREEN, INK, SILVER, WHITE, WOOD
from tools.art.shapes import circle, ellipse, polygon, rect, star, stroke


def sign(c: Canvas) -> None:
    c.fill(ellipse(0, 52, 26, 7), INK, 0.35, blur=2)
    c.part(rect(-7, -52, 7, 52, 3), BROWN, 4, 4)
    c.part(rect(-52, -42, 52, 22, 8), WOOD, 5, 8)
    for y, right in ((-25, 34), (-10, 34), (5, 10)):
        c.fill(stroke([(-34, y), (right, y)], 7), CREAM)


def save_point(c: Canvas, is_lit: bool) -> None:
    """The flag is at half mast until it is reached."""
    top, colour = (-52, GREEN) if is_lit else (-26, CYAN)
    c.part(ellipse(-14, 40, 38, 17), SILVER, 4, 6)
    c.fill(ellipse(-14, 39, 26, 10), colour)
    hem = [(-14, 0), (6, -4), (28, 5), (56, 2), (42, 22), (56, 44), (28, 47), (6, 38), (-14, 42)]
    flag = polygon(hem).moved(0, top)
    c.part(flag, colour, 4, 5)
    c.fill(flag & rect(10, -64, 26, 64), INK, 0.12, blur=6)
    c.fill(star(5, 15, 7).moved(16, top + 22), WHITE)
    c.part(rect(-19, -50, -9, 40, 4), WHITE, 4, 3)
    c.part(circle(-14, -51, 8), AMBER, 4, 3)


PAINTERS: dict[str, Painter] = {
    "sign": sign,
    "save_point": partial(save_point, is_lit=False),
    "save_point_lit": partial(save_point, is_lit=True),
}
