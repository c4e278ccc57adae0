"""Keys, doors and switches: grey, to be tinted, and each in a plain form and with every emblem."""

from functools import partial

from tools.art.canvas import Canvas, Painter
from tools.art.palette import CHARCOAL, GREY, INK, SILVER, WHITE
from tools.art.shapes import Shape, circle, diamond, polar, polygon, rect, square, star, union

_EMBLEMS = {
    "": circle(0, 0, 24),
    "_triangle": polygon([polar(34, -90 + 120 * corner) for corner in range(3)]).moved(0, 4),
    "_diamond": diamond(0, 0, 27, 31),
    "_star": star(5, 33, 16),
}


def key(c: Canvas, emblem: Shape) -> None:
    blade = rect(-20, -8, 59, 8, 4) | rect(45, 0, 57, 30, 3) | rect(24, 0, 36, 24, 3)
    bow = emblem.grown(4).moved(-24, 0)
    c.part((bow | blade) - circle(-24, 2, 9), WHITE, depth=7)


def door(c: Canvas, emblem: Shape) -> None:
    c.part(square(60, 5), SILVER, 4, 7)
    c.part(rect(-48, -48, -4, 48, 3) | rect(4, -48, 48, 48, 3), GREY, 2.5, 8)
    c.part(emblem.scaled(1.35).grown(3), WHITE, 4, 6)
    c.fill(circle(0, -4, 10) | polygon([(0, -8), (8, 19), (-8, 19)]), INK)


def shutter(c: Canvas, emblem: Shape) -> None:
    """A door for a switch: bars, and no keyhole."""
    c.part(square(60, 5), SILVER, 4, 7)
    c.fill(square(51), INK)
    c.part(union(rect(x - 6, -52, x + 6, 52) for x in (-38, -13, 13, 38)), WHITE, 0, 4)
    c.part(emblem, WHITE, 7, 6)


def door_open(c: Canvas) -> None:
    c.fill(square(56, 4).edge(4), WHITE, 0.45)
    c.part(rect(44, 44, 60, 60, 3).around(4), WHITE, 3, 4)


def switch_off(c: Canvas, emblem: Shape) -> None:
    c.part(circle(0, 0, 59), SILVER, depth=8)
    c.fill(circle(0, 0, 47), CHARCOAL)
    c.part(emblem.scaled(1.1), SILVER, 3.5, 10)


def switch_on(c: Canvas, emblem: Shape) -> None:
    c.part(circle(0, 0, 59), WHITE, depth=3)
    c.fill(circle(0, 0, 48).edge(3), GREY)
    c.fill(emblem.scaled(0.9), CHARCOAL)


PAINTERS: dict[str, Painter] = {
    "door_open": door_open,
    **{
        paint.__name__ + suffix: partial(paint, emblem=emblem)
        for paint in (key, door, shutter, switch_off, switch_on)
        for suffix, emblem in _EMBLEMS.items()
    },
}
