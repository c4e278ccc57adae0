"""The walls and floors of the Garden, the Speedway and the Manor."""

import numpy as np

from tools.art.canvas import Canvas, Painter, ease, rgb
from tools.art.noise import clouds, scatter, wrapped
from tools.art.palette import AMBER, CREAM, INK, WHITE
from tools.art.shapes import EVERYWHERE, circle, diamond, ellipse, rect, square, stroke
from tools.art.tiles import mottle, slab


def lawn(c: Canvas) -> None:
    """Dark and bluish, so that a green snake and a green hedge both stand out on it."""
    c.fill(EVERYWHERE, "#15302d")
    mottle(c, 21, 6, 0.005)
    blades = stroke([(-5, -5), (-2, 4)], 3) | stroke([(5, -7), (2, 4)], 3)
    for index, at in enumerate(scatter(22, 2)):
        c.fill(wrapped(blades, at), "#1e423a" if index % 3 else "#112826")


def gravel(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#2f3a38")
    for index, at in enumerate(scatter(23, 5)):
        pebble = ellipse(0, 0, 7, 5).turned(index * 47)
        c.fill(wrapped(pebble, at), ("#3a4543", "#29332f", "#36403b")[index % 3])


def hedge(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#1f5a2c")
    for seed, colour in [(24, "#2b7435"), (25, "#3b8d3d"), (26, "#55a648")]:
        for index, at in enumerate(scatter(seed, 4 if seed < 26 else 3)):
            leaf = ellipse(0, 0, 17, 11).turned(index * 67 + seed * 31)
            c.fill(wrapped(leaf.moved(2, 4), at), INK, 0.3, 3)
            c.fill(wrapped(leaf, at), colour)
            c.fill(wrapped(leaf - leaf.moved(2, 3), at), CREAM, 0.16)


def blossom(c: Canvas) -> None:
    """White and lilac, as anything red would pass for an apple."""
    hedge(c)
    for x, y, colour in [(-28, -26, WHITE), (30, -8, "#d9b8ff"), (-10, 32, "#d9b8ff")]:
        petals = circle(10, 0, 8).around(5).turned(x).moved(x, y)
        c.fill(petals.moved(1, 3), INK, 0.4, 3)
        c.fill(petals, colour)
        c.fill(circle(x, y, 5), AMBER)


def barrier(c: Canvas) -> None:
    """A stack of tyres, painted to show against the track."""
    c.fill(EVERYWHERE, "#15161c")
    c.part(circle(0, 0, 58), "#dfe3ec", depth=20)
    c.fill(circle(0, 0, 42).edge(3), INK, 0.18)
    c.part(circle(0, 0, 23), "#23252d", depth=8)


def red_barrier(c: Canvas) -> None:
    barrier(c)
    c.part(circle(0, 0, 58) - circle(0, 0, 27), "#e2484f", depth=12)


def stand(c: Canvas) -> None:
    """Rows of spectators."""
    c.fill(EVERYWHERE, "#59617a")
    shirts = ["#c9605f", "#d8b25c", "#5f93d1", "#c8cedb", "#69b483"]
    skins = ["#e0b48f", "#7a4f35", "#b98258"]
    for row, y in enumerate((-32, 32)):
        slab(c, rect(-70, y - 28, 70, y + 28), "#6f7894", 0.12)
        for seat, x in enumerate((-43, 0, 43)):
            c.part(ellipse(x, y + 5, 16, 11), shirts[(row * 3 + seat) % 5], 2.5, 6)
            c.part(circle(x, y - 3, 8), skins[(row + seat) % 3], 2, 4)
    c.fill(EVERYWHERE, INK, 0.3)  # or the crowd draws the eye from the track


def brick(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#4d3038")
    colours = ["#b5625c", "#a85854", "#be6d62", "#ae5c5a", "#a35452"]
    for row in range(4):
        for column in range(2):
            at = (column * 64 + row % 2 * 32, row * 32 - 48)
            slab(c, wrapped(rect(-30, -14, 30, 14, 3), at), colours[(row * 2 + column) % 5], 0.2)
    mottle(c, 27, 2, 0.012)


def marble(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#24222f")
    c.fill(diamond(0, 0, 63, 63), "#2d2b3b")
    c.paint(ease(1 - np.abs(clouds(28, 12)) * 9) * 0.025, rgb(WHITE))


def carpet(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#1f3354")
    c.fill(square(26).turned(45).edge(4), "#2b456e")
    c.fill(circle(0, 0, 6) | wrapped(circle(0, 0, 6), (64, 64)), AMBER, 0.25)
    mottle(c, 29, 0.9, 0.012)


_ALL = [lawn, gravel, hedge, blossom, barrier, red_barrier, stand, brick, marble, carpet]

PAINTERS: dict[str, Painter] = {f"tile_{paint.__name__}": paint for paint in _ALL}
