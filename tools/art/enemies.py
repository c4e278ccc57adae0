"""Things that hurt or get shot at."""

from tools.art.canvas import OUTLINE, Canvas, Painter
from tools.art.palette import (
    AMBER,
    CREAM,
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
from tools.art.shapes import (
    both_sides,
    circle,
    ellipse,
    hull,
    polar,
    polygon,
    rect,
    square,
    star,
    stroke,
)


def enemy_bullet(c: Canvas) -> None:
    # Magenta and tailed, so that nobody takes it for an apple.
    tails = polygon(both_sides([(6, 33), (-42, 30), (-25, 16), (-57, 0)]))
    comet = circle(14, 0, 35) | tails
    c.glow(comet, MAGENTA, 14, 1)
    c.part(comet, "#ff4f9a", 3.5, 8)
    c.fill(circle(16, 0, 20), WHITE, blur=10)


def rock(c: Canvas) -> None:
    ball = circle(0, 0, 64 - OUTLINE)
    c.part(ball, "#a08f86", depth=26)
    craters = [(-20, -20, 17), (25, 14, 13), (-14, 31, 9), (22, -31, 7), (-41, 11, 5), (45, -9, 4)]
    for x, y, radius in craters:
        pit = circle(x, y, radius)
        c.fill(pit.grown(3), "#cbbcb0", 0.7)
        c.fill(pit, "#5c5157")
        c.fill(pit & pit.moved(radius / 4, radius / 4), "#7b6e6e")


def target(c: Canvas) -> None:
    c.part(square(52, 14), ORANGE)
    c.part(rect(35, 35, 59, 59, 7).around(4), GUNMETAL, 4, 5)
    c.fill(circle(47, 47, 5).around(4), AMBER)
    c.part(circle(0, 0, 42), WHITE, 3.5, 4)
    for radius, colour in [(32, RED), (21, WHITE), (11, RED)]:
        c.fill(circle(0, 0, radius), colour)


def raider(c: Canvas) -> None:
    c.fill(ellipse(-48, 0, 15, 11), ORANGE, blur=3)
    c.fill(ellipse(-46, 0, 10, 6), CREAM, blur=2)
    wing = [(0, 10), (2, 30), (50, 40), (6, 57), (-30, 55), (-50, 34), (-28, 20), (-30, 0)]
    c.part(polygon(both_sides(wing)).grown(2), RED, depth=9)
    c.fill(stroke([(-31, 37), (-20, 45), (10, 44)], 7).mirrored(), WINE)
    c.part(hull([(-44, 10), (-24, 24), (14, 22), (44, 7), (60, 1)]), "#d82f6a", 4, 10)
    c.part(hull([(-12, 3), (-2, 13), (18, 9), (33, 1)]), AMBER, 3, 5)
    c.shine(ellipse(7, -2, 8, 2.5), 0.8)


def chaser(c: Canvas) -> None:
    legs = stroke([(6, 26), (14, 47), (28, 54)], 7) | stroke([(-14, 26), (-14, 56)], 7)
    legs |= stroke([(-30, 24), (-40, 46), (-53, 51)], 7)
    c.part(legs.mirrored(), "#b23fa8", 3.5, 3)
    c.part(polygon([(34, 14), (38, 28), (54, 24), (60, 7), (50, 15)]).mirrored(), CREAM, 3.5, 3)
    c.part(ellipse(24, 0, 23, 27), "#a231a5", depth=8)
    shell = ellipse(-19, 0, 40, 39)
    c.part(shell, MAGENTA, depth=17)
    c.fill(rect(-62, -2, 22, 2), INK)
    c.fill((circle(-34, 17, 7) | circle(-8, 21, 8)).mirrored(), PLUM)
    c.shine(stroke([(-26, 7), (4, 7)], 3).mirrored(), 0.45)
    c.part(circle(33, 12, 8).mirrored(), CREAM, 2.5, 1)
    c.fill(circle(36, 11, 4).mirrored(), INK)


def patroller(c: Canvas) -> None:
    c.part(star(10, 59, 34).turned(90), CREAM, 4, 6)
    c.part(circle(0, 0, 38), "#ff7029", 4, 17)
    c.part(circle(4, 0, 19), WHITE, 4, 4)
    c.fill(circle(10, 0, 11), WINE)
    c.fill(circle(11, 0, 6), INK)
    c.fill(circle(7, -5, 3), WHITE)


def turret_base(c: Canvas) -> None:
    c.part(polygon([polar(60, 22.5 + 45 * step) for step in range(8)]), STEEL, depth=9)
    c.fill(circle(*polar(47, 45), 4.5).around(4), AMBER)
    c.fill(circle(0, 0, 41), GUNMETAL)


def turret(c: Canvas) -> None:
    turret_base(c)
    c.part(rect(0, 5, 54, 18, 2).mirrored(), SILVER, 3.5, 5)
    c.part(rect(48, 4, 60, 20, 3).mirrored(), ORANGE, 3, 4)
    c.part(circle(-4, 0, 32), RED, 4, 15)
    c.part(circle(-4, 0, 11), AMBER, 3.5, 4)


def nest(c: Canvas) -> None:
    c.part(circle(0, 0, 47) | circle(42, 0, 17).around(7), "#9a2f96", depth=12)
    c.part(circle(44, 0, 8).around(7), ORANGE, 2.5, 5)
    c.part(circle(0, 0, 32), MAGENTA, 3, 5)
    c.fill(circle(0, 0, 26), "#22071f")
    c.glow(circle(0, 0, 5), RED, 20, 1)
    c.fill(polygon([(27, -7), (12, 0), (27, 7)]).around(7).turned(180), CREAM)


def spikes(c: Canvas) -> None:
    c.part(square(59, 9), WINE, depth=8)
    for x, y in [(-28, -28), (28, -28), (-28, 28), (28, 28)]:
        point = star(4, 25, 11).turned(45) | star(4, 25, 11)
        c.part(point.moved(x, y), SILVER, 3, 2)
        c.fill((point & polygon([(0, 0), (40, 0), (40, 16.5)]).around(8)).moved(x, y), STEEL)
        c.fill(circle(x, y, 3), WHITE)


def spikes_down(c: Canvas) -> None:
    c.part(square(59, 9), GUNMETAL, depth=8)
    c.fill(square(54, 6).edge(4), WINE)
    c.part(circle(28, 28, 10).around(4), INK, 0, 2)
    c.fill(circle(28, 28, 4).around(4), STEEL)


def missile_turret(c: Canvas) -> None:
    turret_base(c)
    rocket = hull([(-46, 13), (-44, 14), (30, 15), (48, 10), (62, 1)]).moved(0, 33).mirrored()
    c.part(rocket, WHITE, 3.5, 6)
    c.fill(rocket & rect(28, -64, 64, 64), RED)
    c.part(circle(-6, 0, 27), MAGENTA, 4, 13)
    c.part(circle(-2, 0, 10), AMBER, 3.5, 4)


def trooper(c: Canvas, colour: str) -> None:
    c.part(ellipse(-10, 0, 29, 54), colour, depth=12)
    c.part(circle(-6, 0, 30), GUNMETAL, 4, 10)
    c.fill(circle(-6, 0, 26) & rect(6, -30, 30, 30), AMBER)


def guard(c: Canvas) -> None:
    c.part(polygon([(34, -13), (61, 0), (34, 13)]), CREAM, 3.5, 3)
    trooper(c, ORANGE)
    c.part(circle(-26, 0, 69) & rect(26, -42, 64, 42), SILVER, 3.5, 6)


def gunner(c: Canvas) -> None:
    c.part(rect(0, -9, 54, 9, 2), SILVER, 3.5, 5)
    c.part(rect(46, -12, 60, 12, 3), ORANGE, 3, 4)
    trooper(c, RED)


_NAMED_AS_DRAWN = [enemy_bullet, rock, target, raider, chaser, patroller, guard, gunner, turret]
_NAMED_AS_DRAWN += [missile_turret, nest, spikes, spikes_down]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _NAMED_AS_DRAWN}
