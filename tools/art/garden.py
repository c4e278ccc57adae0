"""What grows, floats and buzzes in a garden."""

from functools import partial

from tools.art.canvas import Canvas, Painter, animated
from tools.art.creatures import glare
from tools.art.palette import (
    AMBER,
    BROWN,
    CREAM,
    CYAN,
    FOREST,
    FROST,
    INK,
    ORANGE,
    SILVER,
    WHITE,
)
from tools.art.shapes import circle, ellipse, polar, polygon, rect, star

_PINK, _WATER = "#ff9cc6", "#2f9fdc"


def flowers(c: Canvas, colour: str, heart: str) -> None:
    """They have no outline, so that nobody takes them for something to pick up."""
    c.fill(circle(3, 6, 42), "#14492f", 0.35, blur=14)
    c.fill(ellipse(32, 0, 27, 12).around(7).turned(12), FOREST)
    c.fill(ellipse(24, 0, 22, 9).around(7).turned(38), "#3f9a40")
    for x, y, size in ((-22, -16, 1.0), (23, -12, 0.85), (1, 23, 0.95)):
        petals = circle(13, 0, 9.5).around(5).turned(x * 3).scaled(size).moved(x, y)
        c.fill(petals.moved(1, 3), "#14492f", 0.5, blur=3)
        c.fill(petals, colour)
        c.fill(circle(x, y, 7 * size), heart)


def toadstools(c: Canvas) -> None:
    for x, y, size in ((-16, -8, 1.0), (30, 22, 0.62)):
        cap = ellipse(0, 4, 36, 38) & rect(-40, -40, 40, 6, 8)
        spots = circle(-16, -9, 6) | circle(4, -21, 6) | circle(18, -6, 5)
        c.fill(ellipse(2, 34, 26, 8).scaled(size).moved(x, y), "#14492f", 0.45, blur=4)
        c.fill(rect(-10, 0, 10, 35, 8).scaled(size).moved(x, y), CREAM)
        c.fill(cap.scaled(size).moved(x, y), "#c9763a")
        c.fill(spots.scaled(size).moved(x, y), CREAM)


def lily(c: Canvas) -> None:
    pad = circle(0, 0, 50) - polygon([(4, 4), (70, 30), (40, 64)])
    c.fill(pad.moved(3, 6), "#0d4488", 0.5, blur=5)
    c.fill(pad, FOREST)
    c.fill(pad.grown(-5), "#4cb552")
    c.fill(ellipse(17, 0, 17, 8).around(8).moved(-8, -8), _PINK)
    c.fill(ellipse(10, 0, 11, 6).around(6).turned(20).moved(-8, -8), WHITE)
    c.fill(circle(-8, -8, 7), AMBER)


@animated(8)
def duck(c: Canvas) -> None:
    c.fill(ellipse(-4, 0, 50 + 8 * c.phase, 36 + 12 * c.phase).edge(3), FROST, 0.7 * (1 - c.phase))
    tail = polygon([(-24, -16), (-52, 4 * c.wave()), (-24, 16)])
    c.part(ellipse(-8, 0, 36, 27) | tail, WHITE, 2.5, 9)
    c.fill(ellipse(-12, 15, 19, 7).mirrored(), SILVER)
    c.part(ellipse(45, 0, 13, 8), ORANGE, 2.5, 2)
    c.part(circle(24, 0, 17), WHITE, 2.5, 6)
    c.fill(circle(30, 9, 3.2).mirrored(), INK)


@animated(8)
def fountain(c: Canvas) -> None:
    c.part(circle(0, 0, 60), "#d9d2c0", 1.6, 4)
    c.fill(rect(48, -0.6, 60, 0.6).around(12), "#8f8878")
    c.part(circle(0, 0, 49), _WATER, 1.2, 7)
    for lead in (0.0, 0.5):
        age = (c.phase + lead) % 1
        c.fill(circle(0, 0, 21 + 26 * age).edge(1.6), FROST, 0.8 * (1 - age))
    c.part(circle(0, 0, 19), "#ece6d6", 1.4, 3)
    c.part(circle(0, 0, 13), CYAN, 1, 4)
    for lead in (0.0, 1 / 3, 2 / 3):
        age = (c.phase + lead) % 1
        c.fill(ellipse(5 + 30 * age, 0, 4, 2.2).around(8), WHITE, 1 - age**3)
    c.fill(circle(0, 0, 5), WHITE)


@animated(4)
def wasp(c: Canvas) -> None:
    belly = ellipse(-18, 0, 33, 25)
    c.part(polygon([(-44, -8), (-61, 0), (-44, 8)]), WHITE, 3, 2)
    c.part(belly, ORANGE, 4, 9)
    c.fill((rect(-38, -30, -29, 30) | rect(-19, -30, -9, 30)) & belly, INK)
    wings = ellipse(0, 31, 13, 26).turned(26 + 14 * c.wave()).moved(6, 0).mirrored()
    c.fill(wings, FROST, 0.8)
    c.fill(wings.edge(3), INK)
    c.part(circle(28, 0, 25), ORANGE, 4, 8)
    glare(c, 32, 12, 9)


def sun_lens(c: Canvas) -> None:
    c.part(star(12, 60, 42), ORANGE, 3.5, 5)
    c.part(circle(0, 0, 39), BROWN, 3.5, 3)
    c.part(circle(0, 0, 32), AMBER, 2, 10)
    c.glow(circle(0, 0, 10), CREAM, 22, 1)
    c.shine(ellipse(*polar(17, 225), 9, 6))


PAINTERS: dict[str, Painter] = {
    "flowers_pink": partial(flowers, colour=_PINK, heart=CREAM),
    "flowers_gold": partial(flowers, colour="#ffe36b", heart=ORANGE),
    "flowers_white": partial(flowers, colour=WHITE, heart=AMBER),
    "toadstools": toadstools,
    "lily": lily,
    "duck": duck,
    "fountain": fountain,
    "wasp": wasp,
    "sun_lens": sun_lens,
}
