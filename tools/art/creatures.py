"""Enemies on legs. All are warm in colour, and have points."""

from tools.art.canvas import BOLD, Canvas, Painter, animated
from tools.art.palette import AMBER, CREAM, INK, ORANGE, RED, WHITE, WINE
from tools.art.players import feet
from tools.art.shapes import circle, ellipse, hull, polygon, rect, star, stroke

HOT_PINK, BOOT = "#ff4a86", "#8a3a3a"


def glare(c: Canvas, x: float, y: float, radius: float) -> None:
    """A pair of eyes under a frown."""
    eye = circle(x, y, radius) - rect(-3 * radius, -40, -radius * 0.3, 40).turned(28).moved(x, y)
    c.part(eye.mirrored(), "#fff36b", 3, 1)
    c.fill((circle(x + radius * 0.4, y, radius * 0.42) & eye).mirrored(), INK)


@animated(6)
def chaser(c: Canvas) -> None:
    for side in (-1, 1):
        for pair, (hip, toe) in enumerate([(8, 24), (-12, -10), (-28, -42)]):
            swing = 10 * c.wave(pair / 2 + side / 4)
            joints = [(hip, 20), ((hip + toe) / 2 + swing / 2 + 4, 44), (toe + swing, 55)]
            c.part(stroke([(x, side * y) for x, y in joints], 8), "#ff8aa8", 4, 1)
    jaw = polygon([(30, 12), (34, 30), (52, 28), (60, 8), (48, 17)])
    c.part(jaw.turned(5 * c.wave()).mirrored(), CREAM, 4, 3)
    shell = ellipse(-17, 0, 33, 32) | star(9, 44, 26).turned(-90).moved(-15, 0)
    c.part(shell, HOT_PINK, 4.5, 5)
    for x in (-36, -20):
        c.part(polygon([(x + 10, -9), (x - 9, 0), (x + 10, 9)]), CREAM, 3, 2)
    c.part(ellipse(20, 0, 23, 28), "#e02a62", 4, 4)
    glare(c, 24, 13, 11)


@animated(4)
def swarmer(c: Canvas) -> None:
    """Few shapes, since it is shown small."""
    c.part(star(7, 55, 30).turned(90 + 10 * c.wave()), HOT_PINK, 7, 4)
    c.part(circle(10, 0, 19), "#fff36b", 6, 1)
    c.fill(circle(16, 0, 9), INK)


@animated(6)
def hound(c: Canvas) -> None:
    fur = "#ff7034"
    for side in (-1, 1):
        for hip, lead in ((10, 0.0), (-30, 0.5)):
            paw = hip + 15 * c.wave(lead + side / 12), side * 35
            c.part(stroke([(hip, side * 16), paw], 13), "#c8452c", 4, 2)
    c.part(stroke([(-36, 0), (-54, 9 * c.wave())], 10), fur, 5, 3)
    c.part(ellipse(-16, 0, 31, 23), fur, 4.5, 6)
    c.fill(
        polygon([(-40, 0), (-28, -8), (-28, -3), (-10, -10), (-10, 10), (-28, 3), (-28, 8)]), WINE
    )
    c.part(star(9, 36, 23).turned(-90).moved(8, 0), CREAM, 4.5, 4)
    c.part(polygon([(22, 12), (2, 34), (28, 25)]).mirrored(), WINE, 4, 2)
    c.part(hull([(6, 12), (18, 28), (38, 16), (57, 10), (58, 0)]), fur, 5, 7)
    c.fill(ellipse(54, 0, 6, 8), INK)
    glare(c, 29, 11, 8)


def trooper(c: Canvas, colour: str) -> None:
    c.part(ellipse(-16, 0, 30, 52).turned(7 * c.wave()), colour, BOLD - 1, 6)
    c.part(polygon([(-20, 18), (-2, 27), (14, 50), (-16, 42)]).mirrored(), CREAM, 4, 2)
    c.part(circle(-6, 0, 31), colour, 5, 7)
    c.shine(stroke([(-24, -10), (-16, -18)], 7), 0.7)
    c.fill(circle(-6, 0, 31) & rect(-1, -40, 40, 40), "#2a1220")
    glare(c, 9, 12, 11)


@animated(8)
def guard(c: Canvas) -> None:
    feet(c, BOOT)
    c.part(polygon([(36, -13), (60, 0), (36, 13)]), CREAM, 4, 2)
    c.part(circle(-22, 0, 66) & rect(26, -40, 64, 40), WHITE, 4.5, 4)
    trooper(c, "#ff9430")


@animated(8)
def gunner(c: Canvas) -> None:
    feet(c, BOOT)
    c.part(stroke([(-8, 34), (22, 28), (34, 8)], 15).mirrored(), RED, 4.5, 4)
    c.part(rect(0, -10, 54, 10, 2), WHITE, 4.5, 4)
    c.part(rect(47, -14, 59, 14, 3), AMBER, 4.5, 3)
    trooper(c, RED)


@animated(4)
def patroller(c: Canvas) -> None:
    blade = polygon([(28, -16), (58, 2), (34, 12)]).around(9).turned(40 * c.phase)
    c.part(blade, CREAM, 5, 5)
    c.part(circle(0, 0, 37), "#ff7029", 5, 15)
    c.part(circle(4, 0, 20), WHITE, 4.5, 4)
    c.fill(circle(10, 0, 12), WINE)
    c.fill(circle(11, 0, 7), INK)
    c.fill(circle(7, -5, 3), WHITE)


@animated(6)
def ember(c: Canvas) -> None:
    for radius, colour, way in ((56, RED, 1), (42, ORANGE, -1), (27, CREAM, 1)):
        tongues = star(7, radius + 3 * c.wave(radius / 40), radius * 0.62).grown(2)
        c.part(tongues.turned(way * c.phase * 360 / 7), colour, 3 * (colour == RED), 1)


_ALL = [chaser, swarmer, hound, guard, gunner, patroller, ember]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
