"""The logo and the window's icon."""

import math

import numpy as np
from PIL import Image

from tools.art.canvas import Canvas, ease, mix, rgb
from tools.art.palette import AMBER, BLUE, INK, NAVY, PANEL, RED, WHITE
from tools.art.shapes import (
    Field,
    Point,
    Shape,
    arc,
    circle,
    diamond,
    ellipse,
    hull,
    square,
    stroke,
    union,
)

WORD = "SIDEWINDER"
PEN = 25  # px
GAP = 37  # px between the centre lines of neighbouring letters
SLANT = 0.18  # px to the right for each px up

# Pen strokes, from y = 0 at the top of a capital to y = 92 at the baseline.
LETTERS: dict[str, list[list[Point]]] = {
    "S": [[(54, 0), *arc(23, 23, 23, 270, 90), *arc(36, 69, 23, -90, 90), (2, 92)]],
    "I": [[(0, 0), (0, 92)]],
    "D": [[(0, 0), *arc(26, 36, 36, -90, 0), *arc(26, 56, 36, 0, 90), (0, 92), (0, 0)]],
    "E": [[(52, 0), (0, 0), (0, 92), (52, 92)], [(0, 46), (42, 46)]],
    "W": [[(0, 0), (20, 92), (52, 26), (84, 92), (104, 0)]],
    "N": [[(0, 92), (0, 0), (62, 92), (62, 0)]],
    "R": [[(0, 92), (0, 0), *arc(33, 26, 26, -90, 90), (0, 52)], [(30, 52), (59, 92)]],
}


def lettering() -> Shape:
    lines: list[list[Point]] = []
    left = 0.0
    for letter in WORD:
        lines += [[(left + x + (46 - y) * SLANT, y) for x, y in line] for line in LETTERS[letter]]
        left += max(x for line in LETTERS[letter] for x, _ in line) + GAP
    return union(stroke(line, PEN) for line in lines).moved((GAP - left) / 2, -86)


def small_head(c: Canvas, at: Point, degrees: float, scale: float) -> None:
    def place(shape: Shape) -> Shape:
        return shape.mirrored().scaled(scale).turned(degrees).moved(*at)

    c.part(place(stroke([(30, 0), (46, 0), (54, 7)], 4.5)), RED, 2 * scale, 1)
    skull = hull([(-28, 10), (-14, 30), (14, 24), (36, 10)])
    c.part(place(skull), BLUE, 4.5 * scale, 10 * scale)
    c.part(place(circle(5, 13, 8.5)), WHITE, 2.5 * scale, 1)
    c.fill(place(circle(8, 12.5, 5)), INK)


def winding_snake(c: Canvas) -> None:
    wavenumber, swing, tail, neck = 2 * math.pi / 210, 15, -470, 400

    def body(x: Field, y: Field) -> Field:
        slope = swing * wavenumber * np.cos(x * wavenumber)
        across = (y - 68 - swing * np.sin(x * wavenumber)) / np.hypot(1, slope)
        girth = 17 * np.clip((x - tail) / 260, 0, 1) ** 0.7
        result: Field = np.hypot(across, x - np.clip(x, tail, neck)) - girth
        return result

    c.part(Shape(body), BLUE, 5, 10)
    for x in range(-380, neck - 10, 35):
        heading = math.degrees(math.atan(swing * wavenumber * math.cos(x * wavenumber)))
        size = min(1, (x - tail) / 260)
        mark = diamond(0, 0, 17, 10 * size).turned(heading)
        mark = mark.moved(x, 68 + swing * math.sin(x * wavenumber))
        c.fill(mark.grown(1), NAVY)
        c.fill(mark.grown(-4.5 * size), "#cfeaff")
    small_head(c, (neck + 20, 66), 10, 1.05)


def logo() -> Image.Image:
    c = Canvas(1000, 220)
    distance = c.distance(lettering())
    extruded = np.minimum.reduce([np.roll(distance, rows, axis=0) for rows in range(0, 33, 4)])
    c.paint(ease(0.5 - (extruded - 6) * 2), rgb(INK))
    c.paint(ease(0.5 - extruded * 2), rgb("#b5642a"))
    face = mix(rgb(WHITE), rgb(AMBER), ease((c.y + 85) / 100))
    c.paint(ease(0.5 - distance * 2), face)
    winding_snake(c)
    return c.image()


def icon() -> Image.Image:
    c = Canvas()
    c.part(square(61, 26), PANEL, 3, 4)
    coil = [(14, -29), *arc(-16, -11, 18, 270, 90), *arc(16, 25, 18, -90, 90), (-22, 43)]
    c.part(stroke(coil, 21) | ellipse(-22, 43, 24, 9), BLUE, 3, 8)
    for x, y in [(-34, -11), (-12, 7), (12, 7), (34, 25), (12, 43), (-12, 43)]:
        c.fill(diamond(x, y, 6, 6), NAVY)
    small_head(c, (14, -31), 0, 0.82)
    return c.image().resize((64, 64), Image.Resampling.LANCZOS)
