"""The walls, floors and bosses of Orbit, Glacier and Foundry.

In every world a wall is bright and bevelled, and a floor with full grip is dark and flat.
"""

from tools.art.canvas import Canvas, Painter, ease, rgb
from tools.art.noise import cracks, scatter, wrapped
from tools.art.palette import (
    AMBER,
    CREAM,
    CYAN,
    GUNMETAL,
    INK,
    MAGENTA,
    NAVY,
    ORANGE,
    PLUM,
    RED,
    SILVER,
    STEEL,
    WHITE,
    WINE,
)
from tools.art.shapes import (
    EVERYWHERE,
    both_sides,
    circle,
    ellipse,
    hull,
    polygon,
    rect,
    square,
    stroke,
)
from tools.art.tiles import mottle, slab


def bevelled(c: Canvas, face: str, sides: tuple[str, str, str, str], rim: float) -> None:
    """A raised block. `sides` are the colours of its right, bottom, left and top."""
    body = square(63, 6)
    c.fill(body, face)
    for quarter, colour in enumerate(sides):
        c.fill((polygon([(0, 0), (70, -70), (70, 70)]) & body).turned(90 * quarter), colour)
    c.fill(square(63 - rim, 5), face)


def tile_hull(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#141a2a")
    bevelled(c, "#9ba6bd", ("#68738e", "#4d566f", "#bdc7da", "#dfe6f3"), 11)
    c.fill(square(30, 12), "#7f8aa4")
    c.fill(square(30, 12).edge(3), "#59637d")
    c.fill(rect(-16, -5, 16, 5, 5), CYAN, 0.85)
    c.fill(circle(41, 41, 4).around(4), "#68738e")


def tile_deck(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#141d2b")
    slab(c, square(62, 4), "#1c2a3c", 0.03)
    c.fill(circle(49, 49, 3.5).around(4), "#2b3e56")


def tile_berg(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#5c7fae")
    bevelled(c, "#dcebf8", ("#9dbbdf", "#7c9fce", "#ecf5fd", "#ffffff"), 14)
    mottle(c, 21, 6, 0.012)
    for x, y, reach in [(-14, -12, 17), (20, 22, 12)]:
        drift = ellipse(x, y, reach, reach / 2)
        c.fill(drift - drift.moved(0, -5), "#b3cce8", 0.8, 1)


def tile_frost(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#232f45")
    mottle(c, 22, 4, 0.007)
    for index, at in enumerate(scatter(23, 3)):
        c.fill(wrapped(circle(0, 0, 2 + index % 2), at), "#a9c4e6", 0.22)


def tile_iron(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#1d1716")
    bevelled(c, "#a3957f", ("#6f6253", "#544a40", "#c2b59e", "#e0d5be"), 12)
    mottle(c, 24, 7, 0.014)
    rivets = circle(36, 36, 7).around(4)
    c.fill(rivets.moved(2, 3), "#544a40")
    c.fill(rivets, "#e0d5be")


def tile_tread(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#1f1b1c")
    slab(c, square(63, 3), "#2b2627", 0.02)
    for x, y in [(-32, -32), (32, 32), (32, -32), (-32, 32)]:
        c.fill(stroke([(-11, 0), (11, 0)], 7).turned(45 if x == y else -45).moved(x, y), "#383132")


def tile_sea(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#0a1730")
    for at in scatter(26, 2):
        c.fill(wrapped(stroke([(-14, 2), (-5, -2), (5, 2), (14, -2)], 3), at), "#17305a")


def tile_soot(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#110c0d")
    for x, y, radius, alpha in [(-30, 26, 2.2, 0.4), (37, -35, 1.6, 0.28)]:
        c.fill(circle(x, y, radius), ORANGE, alpha, 2)


def ice_block(c: Canvas) -> None:
    block = square(58, 8)
    c.part(block, "#7fe3f0", depth=16)
    c.paint(ease(1.6 - cracks(c, 25, 2) / 4) * ease(-c.distance(block)), rgb(NAVY))
    c.shine(stroke([(-44, -24), (-24, -44)], 7), 0.8)


def mothership(c: Canvas) -> None:
    c.fill(ellipse(-51, 15, 11, 8).mirrored(), ORANGE, blur=3)
    c.fill(ellipse(-49, 15, 7, 4).mirrored(), CREAM, blur=2)
    wing = [(10, 0), (14, 30), (57, 38), (22, 56), (-22, 58), (-52, 44), (-38, 26), (-44, 0)]
    c.part(polygon(both_sides(wing)).grown(1), PLUM, 2.5, 8)
    c.fill(stroke([(-38, 43), (-20, 50), (18, 48)], 4).mirrored(), MAGENTA)
    c.part(rect(-14, 31, 24, 40, 4).mirrored(), STEEL, 2, 4)
    c.part(rect(20, -6, 60, 6, 3), SILVER, 2, 5)
    c.part(hull([(-46, 12), (-28, 30), (16, 30), (42, 12), (46, 1)]), "#b02f8f", 2.5, 12)
    c.part(circle(-3, 0, 20), GUNMETAL, 2, 5)
    c.glow(circle(-3, 0, 11), RED, 10, 1)
    c.part(circle(-3, 0, 12), AMBER, 0, 6)
    c.shine(ellipse(-6, -4, 5, 3), 0.9)


def smelter(c: Canvas) -> None:
    c.part(rect(36, -9, 60, 9, 3).turned(22.5).around(8), STEEL, 2.5, 6)
    c.part(circle(0, 0, 49), WINE, 2.5, 14)
    c.fill(circle(41, 0, 2.5).around(12), AMBER)
    c.part(rect(20, -10, 61, 10, 3), SILVER, 2.5, 7)
    c.part(circle(0, 0, 32), GUNMETAL, 2, 6)
    c.glow(circle(0, 0, 22), RED, 9, 1)
    c.fill(circle(0, 0, 23), ORANGE)
    c.fill(circle(0, 0, 14), CREAM, blur=14)
    for x in (-13, 0, 13):
        c.fill(rect(x - 2, -26, x + 2, 26) & circle(0, 0, 25), INK, 0.85)
    c.fill(circle(0, 0, 32).edge(1.5), WHITE, 0.2)


_ALL = [tile_hull, tile_deck, tile_berg, tile_frost, tile_iron, tile_tread]
_ALL += [tile_sea, tile_soot, ice_block, mothership, smelter]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
