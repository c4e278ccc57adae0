"""Opaque ground and walls. Floors stay quiet so that bodies stand out on them."""

from functools import partial

import numpy as np

from tools.art.canvas import Canvas, Painter, ease, rgb
from tools.art.noise import clouds, cracks, scatter, wrapped
from tools.art.palette import AMBER, CREAM, INK, WHITE
from tools.art.shapes import (
    EVERYWHERE,
    Shape,
    chevron,
    circle,
    ellipse,
    polygon,
    rect,
    square,
    stroke,
)


def slab(c: Canvas, shape: Shape, colour: str, relief: float) -> None:
    """A flat stone, lit from the upper left."""
    c.fill(shape, colour)
    c.fill(shape - shape.moved(2.5, 2.5), WHITE, relief)
    c.fill(shape - shape.moved(-2.5, -2.5), INK, relief * 1.6)


def mottle(c: Canvas, seed: int, size: float, strength: float) -> None:
    noise = clouds(seed, size)
    c.paint(np.clip(noise * strength, 0, 1), rgb(WHITE))
    c.paint(np.clip(-noise * strength * 2, 0, 1), rgb(INK))


def paving(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#202839")
    slab(c, square(62, 7), "#273145", 0.025)
    mottle(c, 1, 2, 0.004)


def plain(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#3a3c44")
    c.fill(square(62, 2), "#43454e")
    c.fill(circle(0, 0, 4), "#4e505a")


def stone(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#4f4a47")
    flags = [(0, -32, 76, "#6b655f"), (64, -32, 52, "#645e5a")]
    flags += [(-22, 32, 58, "#66605a"), (42, 32, 70, "#706962")]
    for x, y, width, colour in flags:
        flag = rect(2 - width / 2, -30, width / 2 - 2, 30, 8)
        slab(c, wrapped(flag, (x, y)), colour, 0.08)
    mottle(c, 2, 3, 0.01)


def wax(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#6b3d14")
    planks = [(10, "#9a6322"), (70, "#8f591e"), (38, "#9f6825"), (102, "#935c1f")]
    for row, (x, colour) in enumerate(planks):
        slab(c, wrapped(rect(-63, -15, 63, 15, 2), (x, row * 32 - 48)), colour, 0.07)
    c.paint(ease(clouds(3, 18, 0.9) - 0.3) * 0.18, rgb("#6b3d14"))
    c.paint(ease(np.sin((c.x + c.y) * (np.pi / 64))) * 0.09, rgb(CREAM))
    for at, reach, width in [((14, 16), 20, 6), ((34, 14), 11, 3), ((-38, -58), 9, 4)]:
        c.fill(wrapped(stroke([(-reach, reach), (reach, -reach)], width), at), CREAM, 0.32, 2)


def block(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#161b2e")
    body = square(62, 8)
    bevel = polygon([(0, 0), (70, -70), (70, 70)]) & body
    c.fill(body, "#8392c2")
    for degrees, colour in [(0, "#5b679a"), (90, "#444e7d"), (180, "#aebce6"), (270, "#d3ddfa")]:
        c.fill(bevel.turned(degrees), colour)
    face = square(47, 4)
    c.fill(face, "#8797ca")
    c.paint(ease(0.5 - c.distance(face)) * ease(0.5 - (c.x + c.y) / 190) * 0.2, rgb(WHITE))
    c.fill(face.edge(2), WHITE, 0.16)


def ice(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#4f84a3")
    borders = cracks(c, 11, 2)
    c.paint(ease(1 - borders / 26) * 0.13, rgb("#a8e8ff"))
    c.paint(ease(1.3 - borders / 2.4) * 0.17, rgb("#d5f5ff"))
    for at, reach in [((-20, -18), 15), ((-4, -18), 7), ((32, 34), 9)]:
        c.fill(wrapped(stroke([(-reach, reach), (reach, -reach)], 4), at), WHITE, 0.33, 1)


def mud(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#4b3426")
    wetness = clouds(8, 8, 5)
    c.paint(ease((np.roll(wetness, 10, axis=0) - 0.5) * 8), rgb("#5b412e"))
    c.paint(ease((wetness - 0.5) * 8), rgb("#3c291e"))
    for at in scatter(5, 2):
        c.fill(wrapped(ellipse(0, 0, 5, 4), at), "#664a35")
        c.fill(wrapped(circle(-1, -1, 1.6), at), "#8a6b50")


def grass(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#27573a")
    mottle(c, 6, 5, 0.01)
    tuft = stroke([(-7, -4), (-3, 4)], 3) | stroke([(0, -8), (0, 4)], 3)
    tuft |= stroke([(7, -5), (3, 4)], 3)
    for index, at in enumerate(scatter(7, 3)):
        c.fill(wrapped(tuft, at), "#204a32" if index % 2 else "#357047")


def asphalt(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#33343a")
    mottle(c, 9, 0.9, 0.022)


def kerb(c: Canvas) -> None:
    # Diagonal stripes alternate along a track's edge whichever way it runs.
    c.fill(EVERYWHERE, "#d5d6dc")
    c.paint(ease(0.5 + np.sin((c.x + c.y) * (np.pi / 64)) * 30), rgb("#c9414a"))
    mottle(c, 10, 0.9, 0.015)


def space(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#090c18")
    for x, y, radius, alpha in [(-37, -22, 1.9, 0.4), (24, 41, 1.5, 0.26), (43, -47, 1.3, 0.18)]:
        c.fill(circle(x, y, radius), "#c4d4ff", alpha, 1.5)


def lava(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#6e1a1a")
    borders = cracks(c, 4, 3) + clouds(12, 4) * 1.3
    c.paint(ease(1 - borders / 26), rgb("#c9321a"))
    c.paint(ease(1.5 - borders / 6), rgb("#f7731f"))
    c.paint(ease(1 - borders / 3.5) * 0.9, rgb("#ffc94f"))


def conveyor(c: Canvas, degrees: float) -> None:
    c.fill(EVERYWHERE, "#2b303c")
    for x in range(-56, 64, 16):
        c.fill(rect(x - 6.5, -52, x + 6.5, 52, 2).turned(degrees), "#383f4e")
    c.fill(rect(-70, 53, 70, 70).mirrored().turned(degrees), "#171b26")
    c.fill(rect(-70, 56, 70, 62).mirrored().turned(degrees), "#66718a")
    for x in (-32, 32):
        c.fill(chevron(x, 28, 11).turned(degrees), AMBER, 0.62)


_FIXED = [paving, plain, stone, wax, block, ice, mud, grass, asphalt, kerb, space, lava]
_HEADINGS = {"right": 0, "down": 90, "left": 180, "up": 270}

PAINTERS: dict[str, Painter] = {
    **{f"tile_{paint.__name__}": paint for paint in _FIXED},
    **{f"tile_conveyor_{way}": partial(conveyor, degrees=to) for way, to in _HEADINGS.items()},
}
