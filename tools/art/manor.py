"""The furniture of an old house, and what stands in its grounds."""

from tools.art.canvas import Canvas, Painter, animated
from tools.art.palette import (
    AMBER,
    BROWN,
    CREAM,
    FOREST,
    FROST,
    GREY,
    GUNMETAL,
    INK,
    NAVY,
    ORANGE,
    PLUM,
    SILVER,
    STEEL,
    WHITE,
    WINE,
    WOOD,
)
from tools.art.shapes import circle, diamond, ellipse, polar, rect, square, star, stroke

_BRASS, _OAK = "#c9962f", "#4d2c1a"


def railing(c: Canvas) -> None:
    """Pale and unbroken, so that nobody takes it for a grate."""
    c.part(rect(-80, -44, 80, 44), GREY, 4, 10)
    c.part(rect(-80, -17, 80, 17), SILVER, 3, 6)
    for x in (-32, 32):
        c.part(circle(x, 0, 22), WHITE, 3, 9)


def pedestal(c: Canvas) -> None:
    c.part(square(58, 8), GREY, 4, 10)
    c.part(square(42, 5), SILVER, 3, 6)
    c.part(circle(0, 0, 27), WHITE, 3, 12)


def bookcase(c: Canvas) -> None:
    c.part(square(62, 4), BROWN, 4, 6)
    spines = (WINE, FOREST, _BRASS, NAVY, PLUM, WOOD, STEEL)
    for shelf, top in enumerate((-50, 5)):
        c.fill(rect(-52, top, 52, top + 45), _OAK)
        for place in range(6):
            left, gap = -50 + 17 * place, (place * 5 + shelf * 7) % 13
            colour = spines[(place * 2 + shelf * 3) % len(spines)]
            c.fill(rect(left, top + 3 + gap, left + 14, top + 45, 2), colour)
            c.fill(rect(left + 2, top + 32, left + 12, top + 35), CREAM, 0.7)


def _candle(c: Canvas, x: float, y: float, size: float) -> None:
    c.part(circle(x, y, 1.5 * size), _BRASS, 2.5, 4)
    c.fill(circle(x, y, size), CREAM)
    flame = circle(x, y, size * (0.55 + 0.12 * c.wave(x / 90 + y / 50)))
    c.glow(flame, AMBER, 1.6 * size)
    c.fill(flame, ORANGE)


@animated(4)
def candelabra(c: Canvas) -> None:
    c.part(circle(0, 0, 34), _OAK, 4, 8)
    c.part(rect(0, -5, 38, 5).around(5).turned(-90), _BRASS, 2.5, 3)
    for arm in range(5):
        _candle(c, *polar(38, 72 * arm - 90), 9)
    _candle(c, 0, 0, 10)


def chandelier(c: Canvas) -> None:
    """Seen a little from the side, as trees are, so that it is seen to hang."""
    c.glow(ellipse(0, 0, 22, 12), AMBER, 42, 0.5)
    arms = sorted((polar(1, 45 * arm + 22.5) for arm in range(8)), key=lambda way: way[1])
    for across, near in arms[:4]:
        _arm(c, 48 * across, 6 + 20 * near)
    for y in range(-58, -20, 8):
        c.part(ellipse(0, y, 2.6, 5).edge(1.6), _BRASS, 0.8, 1)
    stem = rect(-2, -24, 2, 36) | ellipse(0, -16, 6, 8) | ellipse(0, 6, 5, 8)
    c.part(stem | ellipse(0, 27, 12, 8), AMBER, 1.5, 5)
    c.part(diamond(0, 47, 5, 10), FROST, 1.2, 2)
    for across, near in arms[4:]:
        _arm(c, 48 * across, 6 + 20 * near)


def _arm(c: Canvas, x: float, y: float) -> None:
    """Of a chandelier, with a crystal under its candle."""
    curve = [(0, 24), (0.35 * x, 20 + 0.55 * y), (0.75 * x, y + 15), (0.95 * x, y + 9), (x, y)]
    c.part(stroke(curve, 3) | ellipse(x, y, 7, 3), _BRASS, 1.2, 1)
    c.part(diamond(x, y + 20, 3, 6), FROST, 0.8, 1)
    c.part(rect(x - 2.5, y - 14, x + 2.5, y - 1), CREAM, 1, 1)
    flame = ellipse(x, y - 20, 3, 5.5)
    c.glow(flame, AMBER, 15, 0.9)
    c.fill(flame, WHITE)


def armchair(c: Canvas) -> None:
    c.part(rect(-40, -42, 50, 42, 14), "#3f7d5c", 4, 14)
    c.part(rect(-44, 30, 44, 56, 13).mirrored(), "#2c5f45", 4, 8)
    c.part(rect(-56, -48, -22, 48, 16), "#2c5f45", 4, 10)
    c.fill(circle(-39, 0, 3) | circle(-39, 24, 3).mirrored(), _BRASS)


def tea_table(c: Canvas) -> None:
    c.part(circle(0, 0, 58), BROWN, 4, 10)
    c.fill(circle(0, 0, 30) | circle(31, 0, 8).around(12), CREAM)
    c.part(circle(-6, -4, 15) | stroke([(0, -4), (19, -14)], 7), WHITE, 2.5, 6)
    c.part(circle(17, 19, 8), WHITE, 2.5, 2)
    c.fill(circle(-6, -4, 5) | circle(17, 19, 4), WINE)


def fern(c: Canvas) -> None:
    c.part(circle(0, 0, 36), "#a8573a", 4, 8)
    c.part(ellipse(32, 0, 28, 10).around(7), FOREST, 2.5, 5)
    c.part(ellipse(20, 0, 20, 8).around(5).turned(20), "#4cb552", 2, 4)


def tombstone(c: Canvas) -> None:
    c.part(rect(-52, 32, 52, 56, 6), STEEL, 4, 6)
    c.part(circle(0, -16, 40) | rect(-40, -16, 40, 40), GREY, 4, 12)
    for y, half in ((-20, 16), (-3, 24), (14, 20)):
        c.fill(rect(-half, y - 3, half, y + 3, 3), GUNMETAL)
    c.fill(circle(-32, 36, 10) | circle(-18, 41, 8), FOREST)


def cobweb(c: Canvas) -> None:
    """It hangs in a top left corner."""
    for spoke in range(5):
        c.fill(stroke([(0, 0), polar(112, 22.5 * spoke)], 2).moved(-60, -60), WHITE, 0.55)
    for reach in (30, 54, 78, 100):
        thread = [polar(reach * (0.9 if step % 2 else 1), 11.25 * step) for step in range(9)]
        c.fill(stroke(thread, 1.8).moved(-60, -60), WHITE, 0.5)


def goblet(c: Canvas) -> None:
    bowl = ellipse(0, -34, 38, 48) & rect(-50, -46, 50, 20)
    c.part(bowl | rect(-7, 0, 7, 44) | ellipse(0, 47, 28, 10), SILVER, 4.5, 9)
    c.part(ellipse(0, -45, 37, 10), STEEL, 3.5, 3)
    c.shine(ellipse(-18, -18, 5, 12))
    c.fill(star(4, 22, 5).moved(34, -20), WHITE)


def bell(c: Canvas) -> None:
    c.part(rect(-52, 26, 52, 46, 8), _OAK, 4, 5)
    c.part(rect(-5, -42, 5, -20) | ellipse(0, -42, 14, 7), _BRASS, 3.5, 3)
    c.part(ellipse(0, 26, 44, 52) & rect(-50, -40, 50, 28), AMBER, 4, 12)
    c.shine(ellipse(-18, 0, 6, 12))


def glitterball(c: Canvas) -> None:
    ball = circle(0, 0, 56)
    c.part(ball, SILVER, 4, 22)
    for reach in (0.1, 22, 42):
        c.fill((ellipse(0, 0, reach + 1, 55).edge(2) & ball).around(4), STEEL)
    c.fill(star(4, 26, 5).moved(-20, -22) | star(4, 15, 4).moved(24, 16), WHITE)
    c.fill(ball.edge(3), INK)


PAINTERS: dict[str, Painter] = {
    paint.__name__: paint
    for paint in (
        *(railing, pedestal, bookcase, candelabra, chandelier, armchair, tea_table),
        *(fern, tombstone, cobweb, goblet, bell, glitterball),
    )
}
