"""The ice block, and the bosses of Orbit and Foundry."""

from tools.art.canvas import Canvas, Painter, animated, ease, rgb
from tools.art.noise import cracks
from tools.art.palette import (
    AMBER,
    CREAM,
    GUNMETAL,
    INK,
    NAVY,
    ORANGE,
    RED,
    SILVER,
    STEEL,
    WHITE,
    WINE,
)
from tools.art.players import flame
from tools.art.shapes import (
    both_sides,
    circle,
    ellipse,
    hull,
    polygon,
    rect,
    square,
    stroke,
)


def ice_block(c: Canvas) -> None:
    block = square(58, 8)
    c.part(block, "#7fe3f0", depth=16)
    c.paint(ease(1.6 - cracks(c, 25, 2) / 4) * ease(-c.distance(block)), rgb(NAVY))
    c.shine(stroke([(-44, -24), (-24, -44)], 7), 0.8)


@animated(4)
def mothership(c: Canvas) -> None:
    flame(c, -42, 15, 21, 7, ORANGE)
    wing = [(10, 0), (14, 30), (57, 38), (22, 56), (-22, 58), (-52, 44), (-38, 26), (-44, 0)]
    c.part(polygon(both_sides(wing)).grown(1), "#a3205c", 2.5, 8)
    c.fill(stroke([(-38, 43), (-20, 50), (18, 48)], 4).mirrored(), AMBER)
    c.part(rect(-14, 31, 24, 40, 4).mirrored(), STEEL, 2, 4)
    c.part(rect(20, -6, 60, 6, 3), SILVER, 2, 5)
    c.part(hull([(-46, 12), (-28, 30), (16, 30), (42, 12), (46, 1)]), "#f0367f", 2.5, 12)
    c.part(circle(-3, 0, 20), GUNMETAL, 2, 5)
    c.glow(circle(-3, 0, 11), RED, 10, 1)
    c.part(circle(-3, 0, 12), AMBER, 0, 6)
    c.shine(ellipse(-6, -4, 5, 3), 0.9)


@animated(8)
def smelter(c: Canvas) -> None:
    c.part(rect(36, -9, 60, 9, 3).turned(22.5 + 45 * c.phase).around(8), STEEL, 2.5, 6)
    c.part(circle(0, 0, 49), WINE, 2.5, 14)
    c.fill(circle(41, 0, 2.5).around(12), AMBER)
    c.part(rect(20, -10, 61, 10, 3), SILVER, 2.5, 7)
    c.part(circle(0, 0, 32), GUNMETAL, 2, 6)
    c.glow(circle(0, 0, 22), RED, 9, 1)
    c.fill(circle(0, 0, 23), ORANGE)
    c.fill(circle(0, 0, 14 + 3 * c.wave()), CREAM, blur=14)
    for x in (-13, 0, 13):
        c.fill(rect(x - 2, -26, x + 2, 26) & circle(0, 0, 25), INK, 0.85)
    c.fill(circle(0, 0, 32).edge(1.5), WHITE, 0.2)


_ALL = [ice_block, mothership, smelter]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
