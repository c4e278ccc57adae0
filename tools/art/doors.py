"""Keys, doors, switches and portals: grey, to be tinted, and each with every emblem."""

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
    blade = rect(-20, -11, 59, 11, 5) | rect(44, 0, 59, 35, 3) | rect(20, 0, 35, 28, 3)
    bow = emblem.grown(7).moved(-22, 0)
    c.part((bow | blade) - circle(-22, 2, 9), WHITE, depth=4)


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


def plate(c: Canvas) -> None:
    c.part(square(57, 18), CHARCOAL, depth=8)
    c.fill(circle(44, 44, 5).around(4), SILVER)


def switch_off(c: Canvas, emblem: Shape) -> None:
    plate(c)
    c.part(circle(0, 0, 41), WHITE, 3.5, 18)
    c.fill(emblem.scaled(0.8).edge(7), CHARCOAL)


def switch_on(c: Canvas, emblem: Shape) -> None:
    plate(c)
    c.fill(circle(0, 0, 44), INK)
    c.glow(emblem, WHITE, 22, 1)
    c.fill(emblem, WHITE)


def bullseye_off(c: Canvas, emblem: Shape) -> None:
    c.part(circle(0, 0, 59), CHARCOAL, depth=5)
    c.fill(circle(0, 0, 47).edge(11) | circle(0, 0, 31), WHITE)
    c.fill(emblem.scaled(0.7), CHARCOAL)
    c.part(rect(44, -4, 60, 4).around(4), WHITE, 2.5, 1)


def bullseye_on(c: Canvas, emblem: Shape) -> None:
    c.part(circle(0, 0, 59), WHITE, depth=5)
    c.fill(circle(0, 0, 39), INK)
    c.glow(emblem, WHITE, 22, 1)
    c.fill(emblem, WHITE)


def portal(c: Canvas, emblem: Shape) -> None:
    c.glow(circle(0, 0, 52), WHITE, 12)
    c.fill(circle(0, 0, 53), "#70707c")
    c.fill(circle(0, 0, 26), INK, blur=30)
    outer = [polar(7 + step * 2.8, step * 13) for step in range(17)]
    inner = [polar(7 + step * 2.8, step * 15.6) for step in range(17)]
    c.fill(polygon(outer + inner[::-1]).grown(2.5).around(3), WHITE)
    c.part(circle(0, 0, 52).edge(10), WHITE, 0, 1)
    c.part(emblem.scaled(0.62), WHITE, 6, 1)


PAINTERS: dict[str, Painter] = {
    "door_open": door_open,
    **{
        paint.__name__ + suffix: partial(paint, emblem=emblem)
        for paint in (key, door, shutter, switch_off, switch_on, portal)
        for suffix, emblem in _EMBLEMS.items()
    },
    **{
        paint.__name__ + suffix: partial(paint, emblem=emblem)
        for paint in (bullseye_off, bullseye_on)
        for suffix, emblem in _EMBLEMS.items()
        if suffix
    },
}
