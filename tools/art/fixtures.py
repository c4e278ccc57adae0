"""Parts of a level that stay put."""

from tools.art.canvas import Canvas, Painter, animated
from tools.art.palette import (
    AMBER,
    BROWN,
    CREAM,
    CYAN,
    FOREST,
    GREEN,
    GUNMETAL,
    INK,
    LIME,
    NAVY,
    PANEL,
    RED,
    SILVER,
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
    c.fill(circle(0, 0, 62), NAVY, 0.55)
    c.part(circle(0, 0, 55).edge(9), CYAN, 3, 1)
    c.part(
        stroke([(-17, -30), (-17, 32)], 7) | polygon([(-17, -32), (32, -12), (-17, 8)]), WHITE, 3, 1
    )


def finish(c: Canvas) -> None:
    c.fill(square(70), PANEL)
    for top in range(-64, 64, 32):
        for left in range(-64 + top % 64, 64, 64):
            c.fill(rect(left, top, left + 32, top + 32), WHITE)


@animated(6)
def booster(c: Canvas) -> None:
    c.part(square(59, 14), NAVY, depth=10)
    c.fill(square(55, 11).edge(3), CYAN, 0.6)
    for step in range(-2, 2):
        x = (step + c.phase) * 36
        c.fill(chevron(x, 33, 15) & square(51), CYAN)
        c.fill(chevron(x, 33, 15) & square(51), WHITE, max(1 - abs(x - 18) / 50, 0))


def crate(c: Canvas) -> None:
    c.part(square(60, 5), WOOD, 4, 6)
    c.part(square(43), "#a56a37", 3, 10)
    for x in (-22, 0, 22):
        c.fill(rect(x - 1.2, -43, x + 1.2, 43), BROWN)
    for degrees in (45, -45):
        c.part(rect(-70, -9, 70, 9).turned(degrees) & square(43), "#dfa562", 2.5, 4)
    c.part(circle(51, 51, 3).around(4), CREAM, 1.5, 1)


@animated(8)
def body_pad(c: Canvas) -> None:
    """An arch of light. The middle is left empty, for the picture of the body that it offers."""
    way = circle(0, -4, 48) | rect(-48, -4, 48, 52)
    c.fill(way, "#101c48", 0.95)
    c.glow(rect(-48, 50, 48, 52), CYAN, 12, 0.9)
    for band in range(4):
        y = 52 - (band + c.phase) * 27
        c.fill(rect(-50, y - 3, 50, y + 3) & way, CYAN, 0.06 + (y + 56) / 400, blur=3)
    frame = stroke([(-51, 46), *arc(0, -2, 51, 180, 360), (51, 46)], 13)
    c.part(frame, WHITE, 4, 4)
    c.fill(frame.grown(-4), CYAN)
    c.part(rect(-59, 38, -39, 59, 4) | rect(39, 38, 59, 59, 4), SILVER, 4, 5)
    c.part(circle(0, -51, 8), AMBER, 4, 2)


_NAMED_AS_DRAWN = [exit_closed, checkpoint, finish, booster, crate, body_pad]

PAINTERS: dict[str, Painter] = {
    "exit": exit_open,
    **{paint.__name__: paint for paint in _NAMED_AS_DRAWN},
}
