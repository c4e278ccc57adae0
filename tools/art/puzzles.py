"""What is pushed, ridden, sneaked past and hunted."""

from tools.art.canvas import BOLD, Canvas, Painter, animated
from tools.art.creatures import BOOT
from tools.art.palette import (
    AMBER,
    BROWN,
    CREAM,
    CYAN,
    FROST,
    GUNMETAL,
    INK,
    NAVY,
    PANEL,
    RED,
    SILVER,
    STEEL,
    WHITE,
    WINE,
    WOOD,
)
from tools.art.players import feet
from tools.art.shapes import (
    Shape,
    arc,
    circle,
    ellipse,
    polygon,
    rect,
    square,
    star,
    stroke,
    union,
)

TEAL = "#35b7b0"  # a crate that moves; one that breaks is bare wood


def push_crate(c: Canvas) -> None:
    c.part(square(59, 10), TEAL, 4.5, 9)
    c.part(square(44, 5), "#1f7f86", 3, 8)
    c.part(rect(40, 40, 59, 59, 7).around(4), SILVER, 3, 4)
    c.fill(circle(50, 50, 3).around(4), INK)
    c.part(polygon([(19, -15), (38, 0), (19, 15)]).around(4), CREAM, 2.5, 1)
    c.part(square(8, 3), CREAM, 2.5, 1)


def barrel(c: Canvas) -> None:
    c.part(circle(0, 0, 58), TEAL, 5, 12)
    lid = circle(0, 0, 43)
    c.part(lid, WOOD, 3.5, 9)
    for y in (-22, 0, 22):
        c.fill(rect(-50, y - 1.3, 50, y + 1.3) & lid, BROWN)
    c.part(circle(17, -11, 7), BROWN, 2, 2)
    c.fill(circle(51, 0, 3).around(8), FROST)


def _plate(c: Canvas, face: str, mark: str) -> None:
    c.part(square(58, 10), GUNMETAL, 4, 5)
    c.part(square(46, 6), face, 3, 10)
    c.fill((rect(16, 26, 34, 34, 2) | rect(26, 16, 34, 34, 2)).around(4), mark)
    c.fill(square(8, 3), mark)


def plate_off(c: Canvas) -> None:
    _plate(c, SILVER, STEEL)


def plate_on(c: Canvas) -> None:
    _plate(c, PANEL, WHITE)
    c.glow(square(52, 8).edge(3), WHITE, 9, 0.9)


def raft(c: Canvas) -> None:
    c.part(square(60, 12), GUNMETAL, 4, 5)
    rim = square(57, 10) - square(46, 4)
    c.fill(rim, AMBER)
    c.fill(union(rect(x, -99, x + 13, 99) for x in range(-91, 92, 26)).turned(45) & rim, INK)
    c.part(square(45, 4), "#a9b4c8", 2.5, 8)
    for x in (-26, 0, 26):
        for y in (-26, 0, 26):
            c.fill(rect(-8, -2, 8, 2, 2).turned(45 if (x + y) % 52 else -45).moved(x, y), STEEL)


def bridge(c: Canvas) -> None:
    c.fill(rect(-70, -60, 70, 60), INK)
    for index, left in enumerate(range(-64, 64, 32)):
        plank = rect(left + 2, -59, left + 30, 59, 3)
        c.part(plank, WOOD if index % 2 else "#d89c5c", 2, 5)
        c.fill(stroke([(left + 11, -28 + 14 * index), (left + 11, -6 + 14 * index)], 2), BROWN, 0.6)
    c.part(rect(-80, 47, 80, 57).mirrored(), BROWN, 3, 3)
    c.fill(union(circle(x, 52, 2.6) for x in range(-48, 64, 32)).mirrored(), CREAM)


def _sheet(c: Canvas) -> Shape:
    hem = union(circle(x, 42 + 6 * c.wave(x / 66), 13) for x in (-36, -12, 12, 36))
    return circle(0, -8, 49) | rect(-49, -8, 49, 38) | hem


@animated(6)
def ghost(c: Canvas) -> None:
    c.part(_sheet(c), "#ff6f91", BOLD - 1, 12)
    c.shine(stroke([(-30, -28), (-17, -41)], 7), 0.6)
    for side in (-1, 1):
        eye = circle(side * 20, -6, 15) - rect(-30, -40, 30, -8).turned(-22 * side).moved(
            side * 20, -6
        )
        c.part(eye, "#fff36b", 3, 1)
        c.fill(circle(side * 17, -2, 6), INK)
    c.fill(ellipse(0, 25, 13, 7), WINE)


@animated(6)
def ghost_afraid(c: Canvas) -> None:
    c.part(_sheet(c), "#4f6bff", BOLD - 1, 12)
    for side in (-1, 1):
        c.part(circle(side * 19, -12, 12), WHITE, 3, 1)
        c.fill(circle(side * 19 + 3 * c.wave(), -12, 4), NAVY)
    c.fill(stroke([(x, 22 + (5 if x % 20 else -5)) for x in range(-30, 31, 10)], 6), WHITE)


def pellet(c: Canvas) -> None:
    c.glow(circle(0, 0, 34), AMBER, 28, 0.7)
    c.part(circle(0, 0, 34), CREAM, 9, 12)


@animated(6)
def power_pellet(c: Canvas) -> None:
    c.glow(circle(0, 0, 38), CYAN, 24, 0.9)
    c.part(circle(0, 0, 40 + 3 * c.wave()), CYAN, 5, 12)
    c.fill(star(4, 34, 11).turned(90 * c.phase), WHITE)


@animated(8)
def watchman(c: Canvas) -> None:
    """A man in livery and a peaked cap, who holds out a torch."""
    coat, skin, cap = "#e0404f", "#ffcfa0", "#3a3560"
    feet(c, BOOT)
    swing = 10 * c.wave()
    c.part(circle(12 + swing, -42, 9), WHITE, 4, 2)
    c.part(stroke([(-16, -40), (2 + swing, -43)], 19), coat, 4, 4)
    c.part(polygon([(24, 33), (42, 33), (56, 26), (56, 52), (42, 45), (24, 45)]), AMBER, 4, 3)
    c.glow(rect(52, 29, 56, 49), "#fff36b", 8, 1)
    c.fill(rect(50, 27, 57, 51, 2), WHITE)
    c.part(circle(24, 39, 9), WHITE, 4, 2)
    c.part(stroke([(-16, 40), (10, 41)], 19), coat, 4, 4)
    c.part(rect(-38, -50, 0, 50, 16), coat, 5, 7)
    c.part(rect(-30, 33, -9, 48, 5).mirrored(), AMBER, 2.5, 2)
    c.part(circle(4, 0, 26) | circle(31, 0, 7), skin, 4, 5)
    c.fill(circle(20, 11, 4.5).mirrored(), INK)
    c.part(circle(-12, 0, 25), INK, 2, 1)
    c.part(ellipse(-19, 0, 24, 27), cap, 3.5, 5)
    c.fill(ellipse(-19, 0, 24, 27) - ellipse(-26, 0, 24, 30), AMBER)
    c.shine(ellipse(-25, -9, 7, 5), 0.35)


def spy_camera(c: Canvas) -> None:
    c.part(circle(-16, 0, 38), GUNMETAL, 5, 8)
    c.part(polygon([(22, -14), (56, -27), (56, 27), (22, 14)]), STEEL, 5, 5)
    c.fill(rect(49, -22, 56, 22, 3), RED)
    c.part(rect(-46, -23, 30, 23, 9), WHITE, 5, 9)
    c.fill(rect(8, -23, 15, 23), RED)
    c.part(circle(-26, 0, 8), RED, 3, 2)


def effect_puzzled(c: Canvas) -> None:
    hook = stroke([*arc(0, -24, 22, 180, 420), (0, 4), (0, 10)], 19)
    c.part(hook | circle(0, 41, 11), WHITE, 10, 1)


_NAMED_AS_DRAWN = [
    *(push_crate, barrel, plate_off, plate_on, raft, bridge),
    *(ghost, ghost_afraid, pellet, power_pellet, watchman, spy_camera, effect_puzzled),
]

PAINTERS: dict[str, Painter] = {paint.__name__: paint for paint in _NAMED_AS_DRAWN}
