"""Things to collect. They are drawn upright."""

from tools.art.canvas import Canvas, Painter
from tools.art.palette import AMBER, BLUE, BROWN, CREAM, CYAN, GREEN, RED, WHITE
from tools.art.shapes import Point, Shape, arc, circle, hull, polygon, rect, star, stroke


def upright(half: list[Point]) -> Shape:
    """A rounded body from the (y, x) outline of one side, symmetric left to right."""
    return hull(half).turned(90)


def fruit(c: Canvas, colour: str) -> None:
    c.part(stroke([(0, -26), (-2, -44), (-8, -55)], 7), BROWN, 3.5, 2)
    outline: list[Point] = [(-24, 0), (-44, 22), (-26, 56), (18, 56), (64, 26), (54, 0)]
    c.part(upright(outline), colour, depth=22)
    leaf = circle(0, 13, 23) & circle(0, -13, 23)
    c.part(leaf.turned(-24).moved(21, -47), GREEN, 3.5, 6)
    c.shine(stroke(arc(-4, 6, 34, 182, 226), 9), 0.75)


def apple(c: Canvas) -> None:
    fruit(c, RED)


def golden_apple(c: Canvas) -> None:
    fruit(c, "#ffd23c")
    c.fill(star(5, 22, 10).grown(1).moved(2, 14), CREAM)
    for x, y, reach in [(43, 36, 18), (-43, -42, 18), (50, -22, 11)]:
        c.part(star(4, reach, reach * 0.36).moved(x, y), WHITE, 2.5, 1)


HEART = polygon([*arc(-26, -20, 31, 138, 327), *arc(26, -20, 31, 213, 402), (0, 52)]).grown(2)


def heart(c: Canvas) -> None:
    c.part(HEART, "#ff5d75", depth=20)
    c.shine(stroke(arc(-26, -20, 19, 185, 270), 8), 0.8)


def heart_token(c: Canvas) -> None:
    c.part(circle(0, 0, 59), WHITE, depth=6)
    c.part(HEART.scaled(0.72).moved(0, 4), "#ff5d75", 3, 9)
    c.shine(stroke(arc(-18, -10, 13, 185, 270), 6), 0.8)


def powerup(c: Canvas) -> None:
    c.part(circle(0, 0, 59), AMBER, depth=8)
    c.part(circle(0, 0, 46), "#7a4dee", 3)
    bolt = polygon([(12, -42), (-25, 7), (-4, 7), (-12, 42), (25, -9), (4, -9)])
    c.part(bolt.grown(2), "#fff07a", 3, 3)


def shield(c: Canvas) -> None:
    outline: list[Point] = [(-59, 0), (-59, 1), (-44, 26), (-44, 51), (-43, 51), (20, 50), (60, 1)]
    plate = upright(outline)
    c.part(plate, WHITE, depth=7)
    face = plate.grown(-11)
    c.part(face, CYAN, 2.5, 8)
    c.fill(face & rect(0, -64, 64, 64), BLUE, 0.75)
    c.fill(star(4, 27, 10).moved(0, -3), WHITE)


def secret(c: Canvas) -> None:
    gem = polygon([(-32, -44), (32, -44), (57, -12), (0, 56), (-57, -12)])
    c.part(gem.grown(2), "#ff6ac8", depth=10)
    c.fill(polygon([(-22, -12), (22, -12), (0, 52)]), "#ffa6e0")
    c.fill(polygon([(-22, -12), (0, -42), (22, -12)]), "#ffe0f4")
    c.fill(polygon([(24, -12), (55, -12), (3, 50)]), "#c93c9c", 0.7)
    c.part(star(4, 17, 6).moved(-40, -42), WHITE, 2.5, 1)


PAINTERS: dict[str, Painter] = {
    paint.__name__: paint
    for paint in (apple, golden_apple, heart, heart_token, powerup, shield, secret)
}
