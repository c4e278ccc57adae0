"""The car, the walker and the gunship, and what they fire."""

from tools.art.canvas import Canvas, Painter
from tools.art.palette import (
    AMBER,
    BLUE,
    CREAM,
    CYAN,
    FROST,
    GREEN,
    GUNMETAL,
    NAVY,
    ORANGE,
    RED,
    SILVER,
    STEEL,
    WHITE,
)
from tools.art.shapes import both_sides, circle, ellipse, hull, polygon, rect, stroke


def car(c: Canvas) -> None:
    c.part((rect(-46, 26, -18, 43, 5) | rect(19, 24, 44, 41, 5)).mirrored(), GUNMETAL, 3.5, 5)
    body = hull([(-56, 14), (-54, 35), (-22, 36), (-2, 29), (28, 35), (55, 29), (60, 10)])
    c.part(body, BLUE, depth=11)
    stripes = rect(-60, 2.5, 60, 9).mirrored()
    c.fill(stripes & body, WHITE)
    c.part(hull([(-36, 8), (-33, 21), (0, 24), (23, 24), (30, 8)]), NAVY, 2.5, 4)
    c.fill(hull([(7, 6), (5, 19), (21, 21), (27, 7)], 2), "#9feaff")
    c.shine(stroke([(14, -12), (19, -3)], 4), 0.9)
    roof = rect(-23, -18, 6, 18, 6)
    c.part(roof, BLUE, 0, 4)
    c.fill(stripes & roof, WHITE)
    c.fill(stroke([(47, 24), (53, 17)], 7).mirrored(), CREAM)
    c.part(rect(-60, -36, -48, 36, 3), CYAN, 3.5, 4)


def walker(c: Canvas) -> None:
    c.part(rect(-59, -25, -30, 25, 9), "#2d9a62", depth=8)
    arms = stroke([(-18, 43), (8, 39), (27, 17)], 20).mirrored()
    c.part(ellipse(-20, 0, 25, 56) | arms, "#4aa8ff", depth=10)
    c.part(circle(-17, 44, 15).mirrored(), CYAN, 3, 7)
    c.part(circle(28, 18, 10).mirrored(), "#ffd0a1", 3, 4)
    c.part(rect(0, -10, 52, 10, 3), SILVER, 4, 7)
    c.part(rect(46, -14, 60, 14, 4), AMBER, 3.5, 5)
    helmet = circle(-15, 0, 27)
    c.part(helmet, WHITE, 4, 11)
    c.fill(rect(-50, -5, 0, 5) & helmet, GREEN)
    c.part(helmet.grown(-2) - circle(-36, 0, 34), NAVY, 0, 2)
    c.fill(stroke([(2, -11), (6, -3)], 4), FROST)


def gunship(c: Canvas) -> None:
    flames = ellipse(-48, 16, 15, 7).mirrored()
    c.fill(flames, CYAN, blur=3)
    c.fill(flames.grown(-3), WHITE, blur=2)
    c.part(stroke([(-20, 42), (22, 42)], 8).mirrored(), SILVER, 3.5, 3)
    wings = polygon(both_sides([(26, 8), (-10, 44), (-30, 57), (-44, 57), (-30, 24), (-36, 0)]))
    c.part(wings.grown(2), BLUE, depth=9)
    c.fill(stroke([(-2, 25), (-31, 50)], 7).mirrored(), CYAN)
    c.part(rect(-45, 9, -16, 24, 4).mirrored(), STEEL, 3, 5)
    c.part(hull([(-44, 8), (-20, 19), (16, 20), (46, 9), (61, 1)]), WHITE, 4, 10)
    c.part(ellipse(14, 0, 20, 9), CYAN, 3, 6)
    c.shine(ellipse(19, -2, 9, 2.5), 0.9)
    c.fill(stroke([(-32, 0), (-16, 0)], 6), BLUE)


def bullet(c: Canvas) -> None:
    bolt = hull([(52, 14), (36, 32), (4, 28), (-54, 3)])
    c.glow(bolt, BLUE, 13, 1)
    c.fill(bolt, CYAN)
    c.fill(bolt.grown(-10), WHITE, blur=6)


def missile(c: Canvas) -> None:
    c.fill(hull([(-32, 12), (-44, 17), (-66, 1)]), ORANGE, blur=2)
    c.fill(ellipse(-42, 0, 13, 7), CREAM, blur=2)
    c.part(polygon(both_sides([(0, 14), (-26, 36), (-40, 36), (-32, 10)])), BLUE, depth=6)
    body = hull([(-36, 8), (-36, 18), (0, 19), (36, 20), (61, 2)])
    c.part(body, WHITE, depth=11)
    c.part(body & rect(28, -30, 70, 30), CYAN, 0, 8)
    c.fill(body & rect(14, -30, 21, 30), RED)
    c.part(stroke([(-34, 0), (-14, 0)], 5), BLUE, 2, 2)


PAINTERS: dict[str, Painter] = {
    paint.__name__: paint for paint in (car, walker, gunship, bullet, missile)
}
