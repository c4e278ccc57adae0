"""Enemies that warn before they strike, and a boss for each world."""

from tools.art.canvas import Canvas, Painter, animated
from tools.art.creatures import HOT_PINK, glare
from tools.art.enemies import turret_base
from tools.art.palette import (
    AMBER,
    BROWN,
    CREAM,
    FOREST,
    FROST,
    GREEN,
    GUNMETAL,
    INK,
    MAGENTA,
    ORANGE,
    PLUM,
    RED,
    SILVER,
    STEEL,
    WHITE,
    WINE,
)
from tools.art.shapes import circle, ellipse, hull, polar, polygon, rect, square, star, stroke

_THIN = 2.2  # an outline, on what is shown three times as large as a body


def mortar(c: Canvas) -> None:
    turret_base(c)
    c.part(circle(0, 0, 36), ORANGE, 4, 10)
    c.part(circle(0, 0, 25), SILVER, 3, 4)
    c.fill(circle(0, 0, 18), INK)
    c.glow(circle(0, 0, 5), RED, 12, 1)


def spitter(c: Canvas) -> None:
    c.part(rect(20, -8, 59, 8, 3).around(8), SILVER, 3.5, 4)
    c.part(circle(0, 0, 42), MAGENTA, 4, 14)
    c.fill(circle(29, 0, 5).around(8), PLUM)
    c.part(circle(0, 0, 14), AMBER, 3.5, 4)


def laser(c: Canvas) -> None:
    c.part(circle(-4, 0, 50), STEEL, depth=10)
    c.part(rect(-10, -20, 54, 20, 6), GUNMETAL, 4, 5)
    c.part(circle(-8, 0, 27), RED, 4, 12)
    c.part(rect(44, -12, 60, 12, 4), "#ffb3c0", 3, 3)
    c.shine(ellipse(-14, -9, 9, 5))


@animated(6)
def boar(c: Canvas) -> None:
    for side in (-1, 1):
        for hip, lead in ((12, 0.0), (-28, 0.5)):
            hoof = hip + 12 * c.wave(lead + side / 4), side * 44
            c.part(stroke([(hip, side * 20), hoof], 14), BROWN, 4, 2)
    c.part(ellipse(-12, 0, 45, 37), "#c8452c", 4, 12)
    for x in (-40, -22, -4):
        c.part(polygon([(x + 12, -10), (x - 10, 0), (x + 12, 10)]), WINE, 2.5, 2)
    c.part(polygon([(30, 14), (34, 34), (58, 30), (44, 24), (42, 14)]).mirrored(), CREAM, 3.5, 2)
    c.part(hull([(8, 20), (24, 27), (44, 15), (52, 0)]), ORANGE, 4, 7)
    c.part(ellipse(48, 0, 8, 13), "#ff9aa8", 3, 2)
    glare(c, 27, 13, 8)


@animated(8)
def boss_flower(c: Canvas) -> None:
    c.part(star(9, 61, 40).turned(4 * c.wave()), FOREST, _THIN, 4)
    c.fill(stroke([(0, -38), (0, -54)], 2).around(9).turned(4 * c.wave()), GREEN)
    for reach, colour, turn in ((33, WINE, 0.0), (26, HOT_PINK, 22.5)):
        for step in range(8):
            petal = ellipse(reach, 0, 17 + c.wave(step / 8), 11.5).turned(45 * step + turn)
            c.part(petal, colour, _THIN, 6)
    c.part(circle(0, 0, 25), ORANGE, _THIN, 9)
    mouth = ellipse(10, 0, 9 + 2 * c.wave(), 15)
    c.fill(mouth, "#22071f")
    c.fill(star(9, 30, 8).moved(10, 0).edge(3) & mouth, CREAM)
    glare(c, -9, 10, 6.5)


@animated(4)
def boss_truck(c: Canvas) -> None:
    for x in (-36, 20):
        c.part(rect(x - 17, 27, x + 17, 50, 6).mirrored(), "#2a2d36", _THIN, 3)
        for tread in range(4):
            at = x - 15 + 7.5 * (tread + c.phase)
            c.fill(rect(at - 1, 30, at + 1, 47).mirrored(), STEEL)
    c.part(polygon([(40, 32), (62, 25), (52, 16), (62, 7), (40, -8)]).mirrored(), SILVER, _THIN, 2)
    c.part(rect(-56, -30, 47, 30, 9), RED, _THIN, 9)
    c.fill(rect(-54, 4, 45, 10).mirrored(), AMBER)
    c.part(rect(-50, -22, -18, 22, 3), GUNMETAL, _THIN, 2)
    c.part(circle(-34, 11, 7).mirrored(), SILVER, _THIN, 3)
    c.glow(circle(-34, 11, 3).mirrored(), ORANGE, 5 + 2 * c.wave(), 1)
    c.part(rect(-12, -25, 20, 25, 7), WINE, _THIN, 5)
    glare(c, 12, 12, 8)


@animated(8)
def boss_armour(c: Canvas) -> None:
    c.part(hull([(-58 + 2 * c.wave(), 0), (-54, 36), (-14, 44), (0, 0)]), WINE, _THIN, 10)
    c.part(polygon([(8, 39), (54, 39), (63, 44), (54, 49), (8, 49)]), WHITE, _THIN, 3)
    c.part(rect(10, 32, 16, 56, 2), AMBER, _THIN, 2)
    c.part(ellipse(26, -38, 10, 22).turned(8), RED, _THIN, 6)
    c.part(ellipse(-6, 0, 24, 38), STEEL, _THIN, 9)
    c.part((circle(-4, 36, 15) | star(5, 21, 11).moved(-4, 36)).mirrored(), SILVER, _THIN, 7)
    c.part(ellipse(4, 0, 24, 20), SILVER, _THIN, 10)
    c.part(ellipse(-16, 0, 19, 6), HOT_PINK, _THIN, 4)
    c.fill(rect(13, -14, 21, 14, 3), INK)
    c.glow(circle(17, 7, 2).mirrored(), "#fff36b", 5, 1)


@animated(8)
def boss_ship(c: Canvas) -> None:
    c.glow(circle(-52, 20, 4).mirrored(), ORANGE, 8 + 2 * c.wave(), 1)
    wing = [(-46, 12), (-50, 44), (-18, 60), (48, 48), (4, 38), (10, 12)]
    c.part(polygon(wing).mirrored(), WINE, _THIN, 6)
    c.fill(stroke([(-38, 41), (-16, 51), (20, 47)], 4).mirrored(), ORANGE)
    c.part(rect(0, 20, 46, 28, 2).mirrored(), SILVER, _THIN, 3)
    c.part(hull([(-52, 8), (-36, 33), (14, 30), (46, 12), (60, 0)]), "#d82f6a", _THIN, 12)
    c.part(circle(-8, 0, 23), GUNMETAL, _THIN, 4)
    c.fill(circle(18, 0, 2.2).around(8).turned(45 * c.phase).moved(-8, 0), AMBER)
    c.part(circle(-8, 0, 12), MAGENTA, _THIN, 8)
    c.glow(circle(-8, 0, 3), WHITE, 7 + c.wave(), 1)
    c.part(ellipse(34, 0, 11, 6), AMBER, _THIN, 3)


@animated(6)
def boss_walrus(c: Canvas) -> None:
    c.part(ellipse(-50, 11, 13, 8).turned(6 * c.wave()).mirrored(), BROWN, _THIN, 3)
    c.part(ellipse(0, 42, 11, 19).turned(14 + 9 * c.wave()).mirrored(), BROWN, _THIN, 4)
    c.part(ellipse(-10, 0, 42, 36), "#c8603c", _THIN, 16)
    for x, y, size in ((-34, 0, 11), (-18, 15, 10), (-18, -15, 10), (-10, 0, 13)):
        c.part(star(5, size, size * 0.6).moved(x, y), FROST, _THIN, 4)
    c.part(polygon([(38, 6), (63, 14), (38, 18)]).mirrored(), CREAM, _THIN, 2)
    c.part(circle(21, 0, 23), "#e27a4a", _THIN, 10)
    c.part(circle(36, 8, 10).mirrored(), "#f6c79a", _THIN, 4)
    c.fill(ellipse(36, 0, 4, 6), INK)
    glare(c, 19, 11, 6)


@animated(8)
def boss_furnace(c: Canvas) -> None:
    cog = circle(0, 0, 52) | rect(46, -6, 61, 6, 2).around(12)
    c.part(cog.turned(30 * c.phase), STEEL, _THIN, 5)
    c.part(polygon([polar(46, 22.5 + 45 * step) for step in range(8)]), GUNMETAL, _THIN, 6)
    c.fill(circle(*polar(40, 22.5), 2.5).around(8), AMBER)
    c.part(circle(0, 0, 34), "#5a1414", _THIN, 3)
    c.glow(circle(0, 0, 19), "#ff5a1f", 13 + 2 * c.wave(), 1)
    c.fill(circle(0, 0, 15 + c.wave()), AMBER, blur=8)
    c.fill(rect(8, 2, 30, 6).mirrored() | rect(8, 12, 26, 16).mirrored(), INK)
    c.fill(square(3).moved(-26, 0), INK)
    glare(c, -9, 13, 9)


def ladle(c: Canvas) -> None:
    """Pale and heavily outlined, so that it stands out over lava."""
    c.part(star(8, 57, 40), WHITE, 7, 4)
    c.part(circle(0, 0, 40), GUNMETAL, 5, 8)
    c.part(circle(0, 0, 27), ORANGE, 4, 1)
    c.fill(circle(0, 0, 17), CREAM, blur=6)


_ALL = [mortar, spitter, laser, boar, ladle]
_ALL += [boss_flower, boss_truck, boss_armour, boss_ship, boss_walrus, boss_furnace]
PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
