"""What slides, floats and waddles on a glacier."""

from tools.art.canvas import Canvas, Painter, animated
from tools.art.creatures import HOT_PINK, glare
from tools.art.palette import BLUE, FOREST, FROST, GREY, GUNMETAL, NAVY, ORANGE, SILVER, WHITE
from tools.art.shapes import circle, ellipse, polygon, rect, smooth, square, star, stroke

_SHADE = "#a9c4ee"


def curling_stone(c: Canvas) -> None:
    c.part(circle(0, 0, 59), GREY, depth=20)
    c.part(circle(0, 0, 37), BLUE, 3, 8)
    c.part(rect(-29, -9, 29, 9, 9).turned(-35), WHITE, 3, 5)
    c.shine(stroke([(-44, -18), (-36, -33), (-20, -44)], 5), 0.6)


def curling_house(c: Canvas) -> None:
    c.fill(circle(0, 0, 62), BLUE, 0.8)
    c.fill(circle(0, 0, 48), WHITE)
    c.fill(circle(0, 0, 32), BLUE)
    c.fill(circle(0, 0, 12), WHITE)


def floe(c: Canvas) -> None:
    """It nearly fills the picture, since a raft bears whatever is within its square."""
    side = [(52, -61), (61, -54), (62, -30), (59, -12), (63, 8), (60, 30)]
    half = side + [(-y, x) for x, y in side]
    outline = half + [(-x, -y) for x, y in half]
    slab = polygon(smooth(outline, 1))
    c.fill(slab.grown(1), "#6fd6f0")
    c.fill(slab.grown(-2).moved(0, -1), _SHADE)
    c.fill(slab.grown(-5).moved(0, -3), WHITE, blur=1.5)
    for x, y in ((-26, -22), (22, 4), (-12, 30)):
        c.fill(ellipse(x, y, 18, 6) - ellipse(x - 2, y - 4, 19, 6), _SHADE, 0.6, blur=1.5)


def icicles(c: Canvas) -> None:
    c.fill(square(50, 24), NAVY, 0.45, blur=8)
    for x, y, size in ((-24, -6, 0.8), (26, -4, 0.85), (0, 8, 1.1), (-32, 28, 0.6), (32, 30, 0.6)):
        spike = polygon([(-20, 36), (0, -58), (20, 36), (0, 44)]).scaled(size).moved(x, y)
        c.part(spike, "#ff8ea8", 3, 7)
        c.shine(stroke([(-2, -28), (-9, 22)], 4).scaled(size).moved(x, y), 0.85)


@animated(4)
def penguin(c: Canvas) -> None:
    c.part(ellipse(-46, 13, 13, 8).turned(7 * c.wave()).mirrored(), ORANGE, 3, 3)
    c.part(ellipse(0, 36, 11, 22).turned(32 + 14 * c.wave()).mirrored(), GUNMETAL, 3, 4)
    c.part(ellipse(-6, 0, 40, 30), GUNMETAL, 3, 10)
    c.fill(ellipse(-10, 0, 27, 19), WHITE)
    c.part(polygon([(40, -11), (63, 0), (40, 11)]), ORANGE, 3, 3)
    c.part(circle(25, 0, 22), GUNMETAL, 3, 7)
    glare(c, 28, 10, 7)


def fish(c: Canvas) -> None:
    c.part(polygon([(-20, 0), (-58, -30), (-48, 0), (-58, 30)]), ORANGE, 4, 6)
    c.part(ellipse(10, 0, 48, 31), ORANGE, 4, 12)
    c.fill(ellipse(12, 14, 32, 10), WHITE, 0.75, blur=3)
    c.fill(circle(35, -8, 9), WHITE)
    c.fill(circle(37, -8, 5), NAVY)


def igloo(c: Canvas) -> None:
    c.fill(circle(3, 2, 52), NAVY, 0.3, blur=8)
    c.part(rect(-18, 20, 18, 59, 10), SILVER, 2, 6)
    c.fill(rect(-10, 47, 10, 58, 5), NAVY)
    c.part(circle(0, -7, 50), WHITE, 2, 26)
    for inner, outer, blocks in ((14, 31, 7), (31, 47, 11)):
        joints = rect(inner, -0.9, outer, 0.9).around(blocks) | circle(0, 0, inner).edge(1.8)
        c.fill(joints.moved(0, -7), _SHADE)


def snowman(c: Canvas) -> None:
    c.part(circle(0, 24, 37), WHITE, 3, 14)
    c.part(circle(0, -20, 26), WHITE, 3, 9)
    c.part(rect(-26, -3, 26, 8, 5), FOREST, 2.5, 4)
    c.part(rect(-17, -61, 17, -40, 3) | rect(-27, -44, 27, -36, 3), GUNMETAL, 2.5, 4)
    c.fill(circle(-10, -25, 4) | circle(9, -25, 4) | circle(0, 22, 4) | circle(0, 38, 4), NAVY)
    c.part(polygon([(-2, -20), (26, -13), (-2, -10)]), ORANGE, 1.5, 2)


def snowdrift(c: Canvas) -> None:
    for x, y, size in ((-14, -6, 40), (20, 14, 32)):
        c.fill(ellipse(x + 4, y + 8, size, size * 0.55), _SHADE, 0.8, blur=8)
        c.fill(ellipse(x, y, size, size * 0.55), WHITE, blur=4)
    c.fill(star(4, 9, 2.5).moved(-20, -12), FROST)


def ice_burr(c: Canvas) -> None:
    """A rolling ball of icicles."""
    c.part(star(9, 60, 30), HOT_PINK, 5, 4)
    c.part(circle(0, 0, 31), FROST, 5, 12)
    c.fill(star(4, 14, 4).moved(-8, -8), WHITE)


_ALL = [curling_stone, curling_house, floe, icicles, penguin, fish, igloo, snowman, snowdrift]
_ALL += [ice_burr]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _ALL}
