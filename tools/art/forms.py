"""What goes with changing form: a shed skin, and the things that ask for one form or another."""

from functools import partial
from itertools import pairwise

import numpy as np

from tools.art.canvas import Canvas, Painter, ease, rgb
from tools.art.doors import slab
from tools.art.palette import (
    AMBER,
    BLUE,
    BROWN,
    CYAN,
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
from tools.art.shapes import (
    Field,
    arc,
    circle,
    ellipse,
    hull,
    polar,
    polygon,
    rect,
    square,
    stroke,
    union,
)

_FILM = "#a5d2ff"


def _slough(c: Canvas, distance: Field) -> None:
    """A film of scales that the ground shows through, in a pale rim and a dark one."""
    inside = ease(0.5 - distance * 2)
    c.paint(inside * (0.58 + 0.3 * ease(1 + distance / 34)), rgb(_FILM))
    for y in (-52, -26, 0, 26, 52):
        for x in range(-128 + 32 * (y % 52 != 0), 128, 64):
            scale = stroke([(x - 10, y - 22), (x + 12, y - 13), (x + 22, y)], 6)
            scale |= stroke([(x - 10, y + 22), (x + 12, y + 13), (x + 22, y)], 6)
            c.paint(inside * ease(0.5 - c.distance(scale)) * 0.8, rgb(WHITE))
    c.paint(inside * ease(distance + 7), rgb(WHITE))
    c.paint(ease(0.5 - (np.abs(distance - 4) - 4) * 2), rgb(NAVY))


def shed_skin(c: Canvas) -> None:
    """One link. In play the links are joined into the ribbon."""
    _slough(c, c.distance(circle(0, 0, 53)))


def shed_skin_ribbon(c: Canvas) -> None:
    _slough(c, np.abs(c.y) - 53 + 0 * c.x)


def shed_skin_head(c: Canvas) -> None:
    """With holes for eyes, and split at the mouth, where the snake left it."""
    skull = hull([(-80, 0), (-80, 44), (-52, 42), (-14, 58), (28, 46), (57, 20), (56, 0)])
    skull -= polygon([(30, 0), (70, -16), (70, 16)])
    c.fill(skull.grown(7) - skull, NAVY)
    c.fill(skull, _FILM, 0.9)
    c.fill(skull - skull.grown(-6), WHITE)
    c.fade(ease((c.x + 44) / 36))  # into the neck
    eyes = ellipse(6, 23, 16, 12).mirrored()
    c.fill(eyes.grown(5), WHITE)
    c.fill(eyes, NAVY)


def husk_ring(c: Canvas) -> None:
    c.fill(circle(0, 0, 58).edge(11), INK, 0.4)
    c.fill(stroke(arc(0, 0, 58, 0, 24), 6).around(8), BLUE)


def grate(c: Canvas) -> None:
    c.fill(square(64), INK, 0.3)
    bars = union(rect(x - 4, -62, x + 4, 62) for x in (-21, 21))
    c.part(bars | bars.turned(90), SILVER, 3, 3)
    c.part(square(60, 3) - square(52, 4), SILVER, 3.5, 3)
    c.part(circle(54, 54, 6).around(4), CYAN, 2.5, 1)


def cracked_wall(c: Canvas) -> None:
    top = slab(c, "#c4a484")
    courses = [(-62, -26, (-62, -8, 62)), (-26, 9, (-62, -32, 28, 62)), (9, 44, (-62, 4, 62))]
    for upper, lower, joints in courses:
        for left, right in pairwise(joints):
            stone = rect(left, upper, right, lower, 6)
            c.fill(stone.edge(4) & top, BROWN, 0.55)
            c.fill(rect(left + 7, upper + 4, right - 7, upper + 8, 2) & top, WHITE, 0.3)
    crack = stroke([(16, -61), (2, -38), (16, -20), (-8, 0), (6, 20), (-10, 42), (-4, 61)], 7)
    crack |= stroke([(-8, 0), (-28, -10), (-44, 2)], 4.5) | stroke([(6, 20), (28, 14), (42, 28)], 4)
    c.fill(crack.moved(3, 2) & top, AMBER)
    c.fill(crack, INK)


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
    **{each.__name__: each for each in (shed_skin, shed_skin_ribbon, shed_skin_head, husk_ring)},
    **{each.__name__: each for each in (grate, cracked_wall, no_morph, morph_token)},
}
