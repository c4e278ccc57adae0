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


def slab(c: Canvas, colour: str) -> Shape:
    """A block that fills its tile, with a lit top and a darker face, as walls have. Its top."""
    top = rect(-62, -62, 62, 44, 4)
    c.fill(square(66), INK)
    c.fill(square(62, 4), colour)
    c.fill(square(62, 4), INK, 0.5)
    c.part(top, colour, 0, 7)
    c.fill(top - top.moved(3, 5), WHITE, 0.55)
    return top


def door(c: Canvas, emblem: Shape) -> None:
    slab(c, SILVER)
    c.part(rect(-50, -50, -3, 33, 3) | rect(3, -50, 50, 33, 3), GREY, 2, 8)
    c.part(emblem.scaled(1.25).grown(3).moved(0, -9), WHITE, 4, 6)
    c.fill(circle(0, -13, 9) | polygon([(0, -17), (7, 8), (-7, 8)]), INK)


def shutter(c: Canvas, emblem: Shape) -> None:
    """A door for a switch: ribs, and no keyhole."""
    slab(c, SILVER)
    c.fill(rect(-50, -50, 50, 33, 5), CHARCOAL, 0.75)
    c.part(union(rect(x - 8, -50, x + 8, 33, 3) for x in (-36, -12, 12, 36)), GREY, 0, 5)
    c.fill(union(rect(x - 2, 46, x + 2, 62) for x in (-24, 0, 24)), INK, 0.5)
    c.part(emblem.moved(0, -9), WHITE, 5, 4)


def door_open(c: Canvas) -> None:
    """The sill that it has sunk into. It is faint, so that it is plainly no obstacle."""
    pit = square(52, 10)
    c.fill(pit, WHITE, 0.16)
    c.fill(pit.grown(5) - pit, WHITE, 0.5)
    c.fill(pit - pit.moved(6, 8), INK, 0.35, blur=3)


def track(c: Canvas, degrees: float, posts: tuple[int, ...]) -> None:
    """An open door that lies one way. `posts` are its ends that have one: -1 and 1."""
    rails, groove = (rect(-80, -half, 80, half).turned(degrees) for half in (17, 8))
    c.fill(rails, WHITE, 0.24)
    c.fill(groove, INK, 0.1)
    c.fill(groove - groove.moved(5, 5), INK, 0.25)
    for end in posts:
        post = rect(-11, -30, 11, 30, 6).moved(49 * end, 0).turned(degrees)
        c.part(post, GREY, 4, 1)
        c.part(post & post.moved(0, -9), WHITE, 0, 5)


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
        f"track_{way}{suffix}": partial(track, degrees=degrees, posts=posts)
        for way, degrees in (("across", 0), ("down", 90))
        for suffix, posts in (("", ()), ("_start", (-1,)), ("_end", (1,)), ("_both", (-1, 1)))
    },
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
