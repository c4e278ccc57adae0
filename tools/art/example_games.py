"""The pictures of the example mods that are whole games."""

from tools.art.canvas import Canvas, Painter
from tools.art.palette import (
    AMBER,
    BLUE,
    BROWN,
    CHARCOAL,
    CREAM,
    CYAN,
    FROST,
    GREY,
    GUNMETAL,
    INK,
    ORANGE,
    SILVER,
    STEEL,
    WHITE,
    WOOD,
)
from tools.art.shapes import (
    arc,
    circle,
    diamond,
    ellipse,
    hull,
    polygon,
    rect,
    square,
    star,
    stroke,
)


def tower_base(c: Canvas) -> None:
    c.part(circle(0, 0, 50) | rect(40, -12, 58, 12, 3).around(8), SILVER, depth=10)
    c.fill(circle(0, 0, 38), STEEL)


def crossbow(c: Canvas) -> None:
    c.fill(stroke([(2, -42), (-22, 0), (2, 42)], 4), CREAM)
    c.part(rect(-36, -8, 36, 8, 4), BROWN, depth=5)
    c.part(stroke(arc(-16, 0, 46, -66, 66), 11), WOOD, depth=5)
    c.part(stroke([(-18, 0), (42, 0)], 4) | diamond(46, 0, 12, 7), WHITE, outline=3, depth=2)


def frost(c: Canvas) -> None:
    c.glow(circle(0, 0, 26), CYAN, 30)
    c.part(diamond(26, 0, 24, 11).around(6), CYAN, depth=7)
    c.part(circle(0, 0, 15), FROST, depth=6)
    c.shine(ellipse(-4, -5, 6, 4))


def cannon(c: Canvas) -> None:
    c.part(rect(-26, 16, 14, 34, 5).mirrored(), WOOD, depth=6)
    c.part(circle(-12, 0, 25) | rect(-10, -17, 48, 17, 4), GUNMETAL)
    c.part(rect(42, -20, 56, 20, 4), ORANGE, depth=5)
    c.shine(stroke([(-18, -9), (32, -7)], 5), 0.35)


def keep(c: Canvas) -> None:
    c.part(square(42, 4), SILVER, outline=2.5, depth=6)
    c.fill(square(31, 2), STEEL)
    turrets = (circle(0, 0, 15) | rect(12, -4, 19, 4).around(8)).moved(56, 0).around(4).turned(45)
    c.part(turrets, SILVER, outline=2.5, depth=5)
    c.fill(circle(56, 0, 9).around(4).turned(45), STEEL)
    c.part(circle(0, 0, 23), BLUE, outline=2.5, depth=16)
    c.part(star(5, 12, 5), AMBER, outline=1.5, depth=3)


def gold_coin(c: Canvas) -> None:
    c.part(circle(0, 0, 52), AMBER)
    c.fill(circle(0, 0, 38).edge(5), ORANGE)
    c.fill(star(5, 26, 11), CREAM)


def swinger(c: Canvas) -> None:
    """From the front, with one hand up for the rope."""
    c.part(stroke([(14, 22), (20, 46)], 15) | stroke([(-14, 22), (-20, 46)], 15), GUNMETAL, depth=5)
    c.part(
        stroke([(-28, 4), (-46, 18)], 13) | stroke([(28, 0), (40, -30), (6, -52)], 12),
        BLUE,
        depth=5,
    )
    c.part(circle(0, -2, 35), BLUE, outline=6)
    c.part(rect(-24, -18, 24, 8, 12), WHITE, outline=3, depth=4)
    c.fill(ellipse(-8, -5, 4, 7) | ellipse(12, -5, 4, 7), INK)
    c.part(circle(2, -52, 8), AMBER, outline=3, depth=4)


def hook_ring(c: Canvas) -> None:
    c.part(circle(0, 0, 40).edge(20), AMBER, outline=6, depth=8)
    c.shine(stroke(arc(0, 0, 41, 200, 260), 6))


def oil(c: Canvas) -> None:
    flask = circle(0, 18, 36) | rect(-12, -42, 12, 0, 3)
    c.part(rect(-15, -56, 15, -38, 4), WOOD, depth=5)
    c.part(flask, FROST, depth=8)
    c.fill(flask.grown(-5) & rect(-50, 4, 50, 60), ORANGE)
    c.shine(ellipse(-16, 10, 6, 12))


def stairs(c: Canvas) -> None:
    c.part(square(56, 6), GREY, depth=6)
    c.fill(square(46, 2), INK)
    for step, colour in enumerate((SILVER, GREY, STEEL, CHARCOAL)):
        c.fill(rect(-44 + 4 * step, 26 - 21 * step, 44 - 4 * step, 44 - 21 * step, 2), colour)


def _flame(c: Canvas, colour: str) -> None:
    tongue = hull([(48, 0), (44, 26), (6, 28), (-60, 0), (-60, 0)])
    c.glow(tongue, colour, 18)
    c.fill(tongue, colour)
    c.fill(tongue.scaled(0.6).moved(12, 0), CREAM, blur=4)


def flame(c: Canvas) -> None:
    _flame(c, ORANGE)


def blue_flame(c: Canvas) -> None:
    _flame(c, CYAN)


def sardine(c: Canvas) -> None:
    c.fill(ellipse(12, 0, 48, 15) | polygon([(-26, 0), (-60, -18), (-52, 0), (-60, 18)]), WHITE)
    c.fill(ellipse(10, 0, 36, 4), STEEL, 0.6)


def shark(c: Canvas) -> None:
    sway = 14 * c.wave()
    tail = hull([(10, 0), (10, 9), (-26, 3), (-42, 17), (-42, 17), (-36, 0)], passes=2)
    c.part(polygon([(26, 10), (2, 40), (6, 10)]).mirrored(), STEEL, outline=2.5, depth=5)
    trunk = hull([(62, 0), (50, 13), (18, 18), (-24, 9), (-28, 0)])
    c.part(trunk | tail.turned(sway).moved(-16, 0), GREY, outline=2.5, depth=11)
    c.part(diamond(2, 0, 16, 3.5), STEEL, outline=1.5, depth=2)
    c.fill(circle(45, 8, 2.2).mirrored(), INK)
    for x in (26, 30, 34):
        c.fill(stroke([(x, 9), (x - 2, 14)], 1.2).mirrored(), INK, 0.6)


STILLS: dict[str, list[Painter]] = {
    "tower_defence": [tower_base, crossbow, frost, cannon, keep, gold_coin],
    "grappling_hook": [swinger, hook_ring],
    "dungeon": [oil, stairs, flame, blue_flame],
    "boids": [sardine],
}
