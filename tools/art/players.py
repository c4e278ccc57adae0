"""The car, the walker and the gunship, and what they fire."""

from tools.art.canvas import Canvas, Painter, animated
from tools.art.palette import (
    BLUE,
    CREAM,
    NAVY,
    ORANGE,
    SILVER,
    WHITE,
)
from tools.art.shapes import both_sides, circle, ellipse, hull, polygon, rect, stroke, union


def flame(c: Canvas, x: float, y: float, length: float, width: float, colour: str) -> None:
    """A jet to the left of (x, y), and its mirror image, which flickers."""
    length *= 0.8 + 0.2 * c.wave(0.25) + 0.12 * c.wave(c.phase)
    jet = hull([(4, width * 0.6), (-length * 0.3, width * 1.2), (-length, 0.5)]).moved(x, y)
    jet = jet.mirrored() if y else jet
    c.glow(jet, colour, 6, 0.8)
    c.fill(jet, colour, blur=2)
    c.fill(jet.grown(-width * 0.42), WHITE, blur=3)


def feet(c: Canvas, colour: str) -> None:
    for side in (-1, 1):
        c.part(ellipse(side * 30 * c.wave() - 2, side * 19, 23, 13), colour, 5, 6)


@animated(3)
def car(c: Canvas) -> None:
    tyres = (rect(-48, 26, -16, 47, 6) | rect(18, 24, 47, 44, 6)).mirrored()
    c.part(tyres, "#2b2b30", 4.5, 3)
    treads = union(rect(x, -50, x + 4, 50) for x in range(-60, 50, 12)).moved(12 * c.phase, 0)
    c.fill(treads & tyres, "#85858c")
    body = hull([(-54, 14), (-52, 34), (-22, 35), (-2, 27), (28, 33), (54, 28), (58, 10)])
    c.part(body, BLUE, 5, 5)
    stripe = rect(-60, -5, 60, 5)
    c.fill(stripe & body, WHITE)
    c.part(hull([(-30, 8), (-28, 17), (0, 19), (22, 21), (30, 8)]), "#15161f", 0, 4)
    c.fill(hull([(8, 6), (6, 18), (21, 20), (28, 7)], 2), "#b9c6d2")
    c.shine(stroke([(14, -12), (19, -3)], 4), 0.9)
    roof = rect(-22, -19, 7, 19, 5)
    c.part(roof, BLUE, 0, 3)
    c.fill(stripe & roof, WHITE)
    c.fill(stroke([(45, 23), (51, 16)], 8).mirrored(), CREAM)
    c.part(rect(-59, -37, -47, 37, 3), WHITE, 4.5, 3)


@animated(8)
def walker(c: Canvas) -> None:
    feet(c, WHITE)
    c.part(rect(-57, -22, -20, 22, 10), WHITE, 5, 5)
    for side in (-1, 1):
        hand = 22 - side * 24 * c.wave(), side * 45
        c.part(stroke([(-6, side * 41), hand], 21), BLUE, 5, 4)
        c.part(circle(*hand, 11), WHITE, 5, 4)
    c.part(ellipse(-10, 0, 33, 54).turned(9 * c.wave()), BLUE, 5.5, 5)
    helmet = circle(8, 0, 30)
    c.part(helmet, WHITE, 4.5, 5)
    c.fill(rect(-50, -7, 18, 7) & helmet, BLUE)
    c.fill(helmet.grown(-1) - circle(-20, 0, 41), "#15161f")
    c.fill(stroke([(26, -13), (30, -4)], 5), WHITE, 0.9)


@animated(4)
def gunship(c: Canvas) -> None:
    flame(c, -38, 17, 26, 9, "#6fc0ff")
    c.part(stroke([(-16, 41), (30, 41)], 9).mirrored(), WHITE, 5, 3)
    wings = polygon(both_sides([(34, 8), (-2, 44), (-24, 55), (-38, 55), (-24, 24), (-28, 0)]))
    c.part(wings.grown(2), BLUE, 5, 4)
    c.fill(stroke([(2, 30), (-25, 48)], 7).mirrored(), WHITE)
    c.part(rect(-38, 10, -14, 24, 4).mirrored(), SILVER, 4, 5)
    c.part(hull([(-36, 8), (-16, 19), (16, 21), (45, 10), (59, 1)]), WHITE, 4.5, 5)
    c.part(ellipse(14, 0, 21, 10), BLUE, 3.5, 6)
    c.shine(ellipse(19, -2, 9, 2.5), 0.9)


def bullet(c: Canvas) -> None:
    bolt = hull([(52, 14), (36, 32), (4, 28), (-54, 3)])
    c.glow(bolt, NAVY, 12, 1)
    c.fill(bolt.grown(2), BLUE)
    c.fill(bolt.grown(-10), WHITE, blur=6)


@animated(4)
def missile(c: Canvas) -> None:
    flame(c, -34, 0, 30, 14, ORANGE)
    c.part(polygon(both_sides([(0, 14), (-26, 36), (-40, 36), (-32, 10)])), BLUE, depth=6)
    body = hull([(-36, 8), (-36, 18), (0, 19), (36, 20), (61, 2)])
    c.part(body, WHITE, depth=11)
    c.part(body & rect(24, -30, 70, 30), BLUE, 0, 8)
    c.part(stroke([(-34, 0), (-14, 0)], 5), BLUE, 2, 2)


PAINTERS: dict[str, Painter] = {
    paint.__name__: paint for paint in (car, walker, gunship, bullet, missile)
}
