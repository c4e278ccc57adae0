"""The snake. Its markings repeat at the spacing of its segments, so they join up in a chain."""

import numpy as np

from tools.art.canvas import OUTLINE, Canvas, Painter, ease, rgb, shade
from tools.art.palette import AMBER, FOREST, GREEN, INK, LIME, RED, WHITE
from tools.art.shapes import Shape, circle, diamond, ellipse, hull, stroke

RADIUS = 63.5
SPACING = 96  # px between the centres of neighbours: 75% of a segment's width


def markings(c: Canvas, body: Shape) -> None:
    inside = body.grown(-0.5)
    for x in (-SPACING, 0, SPACING):
        c.fill(diamond(x, 0, 48, 32).grown(4) & inside, FOREST)
        c.fill(diamond(x, 0, 23, 15).grown(2) & inside, LIME)


def snake_body(c: Canvas) -> None:
    disc = circle(0, 0, RADIUS)
    distance = c.distance(disc)
    covered = ease(0.5 - distance * 2)
    # Only the flanks get an outline and shading: a full ring would cut the chain into beads.
    c.paint(covered, shade(GREEN, np.abs(c.y) - RADIUS + OUTLINE, 30))
    markings(c, disc)
    flanks = ease((np.abs(c.y) - 34) / 8)
    c.paint(covered * ease(0.5 + (distance + OUTLINE) * 2) * flanks, rgb(INK))


def snake_tail(c: Canvas) -> None:
    tail = hull([(64, 0), (58, 40), (24, 60), (-10, 38), (-36, 14), (-61, 2), (-61, 0)])
    distance = c.distance(tail)
    c.paint(ease(0.5 - (distance - OUTLINE) * 2) * ease((54 - c.x) / 8), rgb(INK))
    flank = np.maximum(np.abs(c.y) - RADIUS + OUTLINE, distance - np.maximum(c.x - 20, 0))
    c.paint(ease(0.5 - distance * 2), shade(GREEN, flank, 24))
    c.fill(diamond(22, 0, 36, 24).grown(4) | diamond(-26, 0, 16, 6).grown(2), FOREST)
    c.fill(diamond(22, 0, 17, 11).grown(2), LIME)


def snake_head(c: Canvas) -> None:
    c.part(stroke([(40, 0), (53, 0), (59, 7)], 5).mirrored(), RED, 2, 1)
    skull = hull([(-62, 0), (-60, 40), (-30, 64), (6, 56), (40, 32), (50, 12)])
    distance = c.distance(skull)
    c.paint(ease(0.5 - (distance - OUTLINE) * 2) * ease((c.x + 58) / 8), rgb(INK))
    c.paint(ease(0.5 - distance * 2), shade(GREEN, distance - np.maximum(-c.x - 34, 0), 22))
    c.fill(diamond(-32, 0, 26, 19).grown(3), FOREST)
    c.fill(diamond(-32, 0, 12, 8).grown(2), LIME)
    c.part(ellipse(0, 28, 19, 17).mirrored(), WHITE, 3.5, 3)
    c.fill(circle(5, 27, 12).mirrored(), AMBER)
    c.fill(ellipse(6, 27, 11, 8).mirrored(), INK)
    c.fill(circle(9, 24, 3).mirrored(), WHITE)
    c.fill(ellipse(36, 10, 3.5, 2.5).mirrored(), "#14522f")


def trail_dot(c: Canvas) -> None:
    c.glow(circle(0, 0, 34), GREEN, 30, 0.9)
    c.part(circle(0, 0, 39), "#8cf58a", 0)
    c.fill(circle(0, 0, 20), WHITE, 0.9, 20)


PAINTERS: dict[str, Painter] = {
    paint.__name__: paint for paint in (snake_head, snake_body, snake_tail, trail_dot)
}
