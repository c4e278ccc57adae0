"""What stands in a space station, and what drifts round it."""

from tools.art.canvas import Canvas, Painter, animated
from tools.art.palette import AMBER, GUNMETAL, INK, ORANGE, SILVER, STEEL, WHITE
from tools.art.shapes import arc, circle, ellipse, polar, polygon, rect, stroke

_PLASMA = "#4dffc4"


@animated(6)
def reactor(c: Canvas) -> None:
    pipes = rect(30, -9, 61, 9, 3).around(4).turned(45)
    c.part(pipes, SILVER, 2.5, 6)
    housing = polygon([polar(53, 22.5 + 45 * corner) for corner in range(8)])
    c.part(housing, STEEL, 3, 8)
    band = circle(0, 0, 42).edge(7)
    c.fill(band, AMBER)
    c.fill(band & rect(30, -4, 50, 4).around(16), INK)
    c.part(circle(0, 0, 35), "#0b3a3c", 2.5, 10)
    c.glow(circle(0, 0, 12), _PLASMA, 30 + 3 * c.wave(), 1)
    c.fill(stroke(arc(0, 0, 28, 0, 65), 3).around(3).turned(120 * c.phase), _PLASMA)
    c.fill(ellipse(0, 0, 24, 9).edge(1.8).around(3).turned(-60 * c.phase), WHITE, 0.9)
    c.fill(circle(0, 0, 9 + c.wave()), WHITE, blur=5)
    c.part(rect(31, -8, 58, 8, 3).around(4), GUNMETAL, 2.5, 4)
    c.fill(rect(37, -3, 53, 3, 3).around(4), _PLASMA, 0.8 + 0.2 * c.wave())


def asteroid(c: Canvas) -> None:
    """Lopsided, so that no two look alike as they turn. Its warm seams say that it breaks."""
    radii = (59, 50, 57, 41, 52, 60, 47, 55, 43, 48, 56)
    corners = [polar(radius, 360 * at / len(radii) + radius) for at, radius in enumerate(radii)]
    lump = polygon(corners)
    c.part(lump, "#9a8078", depth=12)
    for first, shade, strength in ((0, INK, 0.3), (2, INK, 0.15), (5, WHITE, 0.22), (8, INK, 0.2)):
        c.fill(polygon([(-6, -4), *corners[first : first + 3]]) & lump, shade, strength)
    c.fill(ellipse(-24, -16, 10, 7) | ellipse(22, 26, 7, 5), INK, 0.45)
    seams = stroke([corners[3], (-14, 12), (2, 2), (8, -18), corners[8]], 5)
    seams = (seams | stroke([(2, 2), (22, 6), (34, -2)], 4)) & lump
    c.glow(seams & lump.grown(-6), ORANGE, 10, 0.9)
    c.fill(seams, AMBER)


PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in (reactor, asteroid)}
