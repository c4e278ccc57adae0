"""What goes with changing form: a shed skin, and the things that ask for one form or another."""

from functools import partial

from tools.art.canvas import Canvas, Painter
from tools.art.palette import (
    AMBER,
    BLUE,
    BROWN,
    CYAN,
    FROST,
    GREEN,
    GUNMETAL,
    INK,
    MAGENTA,
    NAVY,
    PLUM,
    RED,
    SILVER,
    WHITE,
)
from tools.art.shapes import arc, circle, ellipse, polar, polygon, rect, square, stroke, union


def shed_skin(c: Canvas) -> None:
    """One link. They overlap by half, so its rim is what shows, as a row of scales."""
    link = ellipse(0, 0, 56, 52)
    c.fill(link.grown(6) - link.moved(-14, 0).grown(-4), NAVY, 0.55, blur=2)
    c.fill(link, BLUE, 0.75)
    c.fill(link.edge(7), FROST, 0.9)
    for y in (-24, 0, 24):
        c.fill(stroke(arc(-28 - 10 * (y == 0), y, 13, 100, 260), 5), WHITE, 0.75)


def grate(c: Canvas) -> None:
    c.fill(square(64), INK, 0.3)
    bars = union(rect(x - 4, -62, x + 4, 62) for x in (-21, 21))
    c.part(bars | bars.turned(90), SILVER, 3, 3)
    c.part(square(60, 3) - square(52, 4), SILVER, 3.5, 3)
    c.part(circle(54, 54, 6).around(4), CYAN, 2.5, 1)


def cracked_wall(c: Canvas) -> None:
    c.part(square(61, 5), "#c9a27c", 4, 9)
    for y in (-20, 20):
        c.fill(rect(-58, y - 1.5, 58, y + 1.5), BROWN, 0.6)
    for x, top in [(-20, -58), (28, -58), (-36, -20), (40, -20), (-20, 20), (28, 20)]:
        c.fill(rect(x - 1.5, top, x + 1.5, top + 39), BROWN, 0.6)
    cracks = union(
        stroke([(0, 0), polar(20, way + 16), polar(36, way - 10), polar(length, way + 5)], 5)
        for way, length in [(10, 56), (70, 58), (135, 70), (195, 56), (250, 58), (310, 70)]
    )
    c.glow(cracks, AMBER, 9, 0.9)
    c.fill(cracks | circle(0, 0, 10), INK)


def bullseye(c: Canvas, colour: str) -> None:
    c.part(circle(0, 0, 59), GUNMETAL, depth=5)
    for radius, ring in [(50, colour), (37, WHITE), (25, colour), (12, WHITE)]:
        c.fill(circle(0, 0, radius), ring)
    c.part(rect(44, -4, 60, 4).around(4), SILVER, 2.5, 1)


def no_morph(c: Canvas) -> None:
    c.fill(square(64), PLUM, 0.5)
    c.fill(circle(0, 0, 26).edge(7) | rect(-26, -3.5, 26, 3.5).turned(45), MAGENTA, 0.7)


def morph_token(c: Canvas) -> None:
    """The middle is left empty, for what it holds."""
    c.part(circle(0, 0, 52), NAVY, depth=6)
    head = polygon([polar(37, -14), polar(63, -14), polar(51, 10)])
    c.part((stroke(arc(0, 0, 50, -150, -12), 11) | head).around(2), CYAN, 3, 2)


PAINTERS: dict[str, Painter] = {
    "bullseye": partial(bullseye, colour=RED),
    "bullseye_on": partial(bullseye, colour=GREEN),
    **{each.__name__: each for each in (shed_skin, grate, cracked_wall, no_morph, morph_token)},
}
