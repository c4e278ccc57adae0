"""Parts of a level that stay put."""

from tools.art.canvas import Canvas, Painter
from tools.art.palette import (
    AMBER,
    BROWN,
    CREAM,
    CYAN,
    FOREST,
    FROST,
    GREEN,
    GUNMETAL,
    INK,
    LIME,
    NAVY,
    PANEL,
    RED,
    STEEL,
    WHITE,
    WOOD,
)
from tools.art.shapes import (
    arc,
    chevron,
    circle,
    polygon,
    rect,
    square,
    stroke,
)


def hatch_frame(c: Canvas, lamp: str) -> None:
    c.part(square(59, 16), STEEL, depth=8)
    c.part(circle(44, 44, 6).around(4), lamp, 2.5, 1)


def exit_open(c: Canvas) -> None:
    hatch_frame(c, LIME)
    c.glow(circle(0, 0, 46), GREEN, 17, 1)
    c.part(circle(0, 0, 46), FOREST, 3)
    for radius, colour in [(43, GREEN), (32, LIME), (19, WHITE)]:
        c.fill(circle(0, 0, radius), colour, blur=8)
    c.fill(circle(0, 0, 45).edge(4), LIME)


def exit_closed(c: Canvas) -> None:
    hatch_frame(c, RED)
    lid = circle(0, 0, 46)
    c.part(lid, GUNMETAL, 3)
    c.fill(stroke([(14, 0), (36, 34)], 3).around(6) & lid, INK)
    c.part(circle(0, 0, 19), RED, 3, 7)
    c.fill(rect(-12, -4, 12, 4, 2), WHITE)


def checkpoint(c: Canvas) -> None:
    c.fill(circle(0, 0, 63), INK, 0.3)
    c.fill(circle(0, 0, 60), CYAN, 0.16)
    c.fill(circle(0, 0, 47).edge(2.5), CYAN, 0.5)
    c.fill(stroke(arc(0, 0, 59, -14, 14), 7).around(8), CYAN, 0.9)
    c.fill(stroke([(-15, -27), (-15, 29)], 6), FROST, 0.85)
    c.fill(polygon([(-9, -28), (29, -12), (-9, 4)]), FROST, 0.85)


def finish(c: Canvas) -> None:
    c.fill(square(70), PANEL)
    for top in range(-64, 64, 32):
        for left in range(-64 + top % 64, 64, 64):
            c.fill(rect(left, top, left + 32, top + 32), WHITE)


def booster(c: Canvas) -> None:
    c.part(square(59, 14), NAVY, depth=10)
    c.fill(square(55, 11).edge(3), CYAN, 0.6)
    for x, colour in [(-29, "#2e8fe0"), (0, CYAN), (29, WHITE)]:
        c.fill(chevron(x, 33, 13), colour)


def crate(c: Canvas) -> None:
    c.part(square(60, 5), WOOD, 4, 6)
    c.part(square(43), "#a56a37", 3, 10)
    for x in (-22, 0, 22):
        c.fill(rect(x - 1.2, -43, x + 1.2, 43), BROWN)
    for degrees in (45, -45):
        c.part(rect(-70, -9, 70, 9).turned(degrees) & square(43), "#dfa562", 2.5, 4)
    c.part(circle(51, 51, 3).around(4), CREAM, 1.5, 1)


def body_pad(c: Canvas) -> None:
    """The middle is left empty, for the picture of the body that it offers."""
    c.part(circle(0, 0, 59), NAVY)
    tip = polygon([(38, -3), (64, -3), (51, 16)]).turned(-22)
    arrow = stroke(arc(0, 0, 51, -170, -26), 8) | tip
    c.fill(arrow, CYAN)
    c.fill(arrow.turned(180), AMBER)


_NAMED_AS_DRAWN = [exit_closed, checkpoint, finish, booster, crate, body_pad]

PAINTERS: dict[str, Painter] = {
    "exit": exit_open,
    **{paint.__name__: paint for paint in _NAMED_AS_DRAWN},
}
