"""Things that hurt or get shot at."""

from tools.art.canvas import OUTLINE, Canvas, Painter, animated
from tools.art.palette import (
    AMBER,
    CREAM,
    GUNMETAL,
    INK,
    MAGENTA,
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
    polar,
    polygon,
    rect,
    square,
    star,
    stroke,
    union,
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


@animated(4)
def raider(c: Canvas) -> None:
    flame(c, -40, 0, 24, 12, ORANGE)
    wing = [(0, 10), (2, 30), (50, 40), (6, 57), (-30, 55), (-50, 34), (-28, 20), (-30, 0)]
    c.part(polygon(both_sides(wing)).grown(2), RED, depth=9)
    c.fill(stroke([(-31, 37), (-20, 45), (10, 44)], 7).mirrored(), WINE)
    c.part(hull([(-44, 10), (-24, 24), (14, 22), (44, 7), (60, 1)]), "#d82f6a", 4, 10)
    c.part(hull([(-12, 3), (-2, 13), (18, 9), (33, 1)]), AMBER, 3, 5)
    c.shine(ellipse(7, -2, 8, 2.5), 0.8)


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


@animated(8)
def nest(c: Canvas) -> None:
    c.part(star(7, 60, 36).turned(12.9), CREAM, 4, 4)
    c.part(circle(0, 0, 42) | circle(38, 0, 16).around(7), "#b0255f", depth=12)
    c.part(circle(41, 0, 7 + c.wave()).around(7), ORANGE, 2.5, 5)
    c.part(circle(0, 0, 32), "#ff3d8b", 3, 5)
    c.fill(circle(0, 0, 26), "#22071f")
    c.glow(circle(0, 0, 5), RED, 20, 1)
    c.fill(polygon([(27, -7), (12 + 4 * c.wave(), 0), (27, 7)]).around(7).turned(180), CREAM)


_SPIKE_HOLES = [(-29, -15), (29, -15), (-29, 42), (29, 42)]


def spikes(c: Canvas) -> None:
    _spike_plate(c)
    for x, y in _SPIKE_HOLES:
        spike = polygon([(-16, 0), (0, -42), (16, 0), (0, 8)]).moved(x, y)
        c.fill(polygon([(-12, 6), (34, 14), (14, -6)]).moved(x, y) & square(61), INK, 0.5, blur=4)
        c.part(spike, WHITE, 3.5, 1)
        c.fill(spike & rect(-64, -64, 64, y - 15), RED)
        c.fill(spike & rect(x, -64, 64, 64), INK, 0.32)


def spikes_down(c: Canvas) -> None:
    _spike_plate(c)
    c.fill(union(ellipse(x, y, 9, 5) for x, y in _SPIKE_HOLES), RED)


def _spike_plate(c: Canvas) -> None:
    """It fills its square, so that a field of spikes is one bed."""
    plate = square(62, 4)
    c.fill(square(66), INK, 0.8)
    c.part(plate, "#6e4450", 0, 7)
    c.fill(plate - plate.moved(3, 5), WHITE, 0.3)
    holes = union(ellipse(x, y, 20, 12) for x, y in _SPIKE_HOLES)
    c.fill(holes.grown(3), RED, 0.8)
    c.fill(holes, INK)


def missile_turret(c: Canvas) -> None:
    turret_base(c)
    rocket = hull([(-46, 13), (-44, 14), (30, 15), (48, 10), (62, 1)]).moved(0, 33).mirrored()
    c.part(rocket, WHITE, 3.5, 6)
    c.fill(rocket & rect(28, -64, 64, 64), RED)
    c.part(circle(-6, 0, 27), MAGENTA, 4, 13)
    c.part(circle(-2, 0, 10), AMBER, 3.5, 4)


_NAMED_AS_DRAWN = [enemy_bullet, rock, target, raider, turret, missile_turret, nest]
_NAMED_AS_DRAWN += [spikes, spikes_down]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _NAMED_AS_DRAWN}
