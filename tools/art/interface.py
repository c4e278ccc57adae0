"""The interface's icons, which are white so that they can be tinted, and its medals."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from tools.art.canvas import Canvas, ease, mix, rgb
from tools.art.palette import INK, WHITE
from tools.art.shapes import (
    Shape,
    arc,
    chevron,
    circle,
    ellipse,
    polygon,
    rect,
    square,
    star,
    stroke,
    union,
)

_PLAY = polygon([(-26, -38), (40, 0), (-26, 38)]).grown(10)
_TURN = stroke(arc(0, 4, 42, -50, 225), 18) | polygon([(12, -14), (54, -14), (50, -56)]).grown(4)
_CHEQUERS = union(
    rect(x, y, x + 21, y + 20) for x, y in [(-11, -44), (-32, -24), (10, -24), (31, -44), (-11, -4)]
)
GLYPHS: dict[str, Shape] = {
    "arrow": stroke([(-46, 0), (40, 0)], 24) | stroke([(4, -42), (46, 0), (4, 42)], 24),
    "chevron": chevron(0, 46, 26),
    "check": stroke([(-44, 4), (-14, 34), (44, -32)], 26),
    "play": _PLAY,
    "pause": rect(-42, -48, -8, 48, 10) | rect(8, -48, 42, 48, 10),
    "next": _PLAY.scaled(0.9).moved(-14, 0) | rect(32, -44, 52, 44, 8),
    "retry": _TURN,
    "clock": (circle(0, 8, 50) - stroke([(0, -20), (0, 10), (20, 22)], 12))
    | rect(-18, -60, 18, -47, 6),
    "flag": stroke([(-44, -50), (-44, 54)], 14) | (rect(-44, -52, 58, 22, 6) - _CHEQUERS),
    "star": star(5, 52, 25).grown(8).moved(0, 4),
    "skull": (ellipse(0, -10, 52, 46) | rect(-30, 10, 30, 54, 10))
    - (circle(-21, -4, 15) | circle(21, -4, 15))
    - (rect(-14, 34, -7, 60) | rect(7, 34, 14, 60)),
    "target": circle(0, 0, 40).edge(14)
    | stroke([(32, 0), (54, 0)], 14).around(4)
    | circle(0, 0, 12),
    "trophy": ((ellipse(0, -30, 36, 54) & rect(-60, -52, 60, 60)) | rect(-8, 10, 8, 44))
    | (ellipse(0, -22, 52, 24).edge(10) & rect(-70, -42, 70, 20))
    | rect(-30, 38, 30, 54, 6),
    "people": union(
        circle(x, -24, 20) | (ellipse(x, 44, 29, 42) & rect(-70, -20, 70, 46)) for x in (-32, 32)
    ),
    "puzzle": (square(40, 8).moved(-8, 10) | circle(-8, -40, 17) | circle(42, 10, 17))
    - circle(-40, 10, 15),
    "pencil": (
        rect(-26, -17, 36, 17)
        | rect(43, -17, 64, 17, 7)
        | polygon([(-33, -17), (-66, 0), (-33, 17)])
    ).turned(-45),
    "gear": (circle(0, 0, 42) | rect(30, -12, 57, 12, 5).around(8)) - circle(0, 0, 18),
    "power": stroke(arc(0, 4, 44, -50, 230), 17) | stroke([(0, -50), (0, -2)], 17),
    "back": stroke([(-40, -18), *arc(16, 12, 30, -90, 90), (-14, 42)], 18)
    | stroke([(-18, -44), (-44, -18), (-18, 8)], 18),
    "grid": square(24, 8).moved(29, 29).around(4),
    "eye": (circle(0, 32, 70) & circle(0, -32, 70)) - circle(0, 0, 20).edge(12),
    "pad": (stroke([(-40, 24), (-30, -10), (30, -10), (40, 24)], 44) | rect(-30, -10, 30, 22))
    - (rect(-44, -9, -14, 0) | rect(-34, -19, -24, 11) | circle(22, 2, 7) | circle(36, -10, 7)),
    "music": stroke([(-18, 34), (-18, -36), (44, -48), (44, 22)], 14)
    | circle(-32, 36, 21)
    | circle(30, 24, 21),
    "speaker": polygon([(-52, -14), (-30, -14), (-2, -40), (-2, 40), (-30, 14), (-52, 14)]).grown(5)
    | stroke(arc(0, 0, 26, -40, 40), 12)
    | stroke(arc(0, 0, 52, -45, 45), 12),
    "gauge": stroke(arc(0, 14, 50, 155, 385), 16)
    | stroke([(0, 16), (22, -14)], 14)
    | circle(0, 16, 15),
    "screen": stroke([(16, 46), (46, 46), (46, 16)], 17).around(4),
    "waves": union(
        stroke([*arc(-24, y + 16, 30, 215, 325), *arc(25, y - 18, 30, 145, 35)], 15)
        for y in (-34, 0, 34)
    ),
    "ghost": (
        circle(0, -10, 45) | rect(-45, -10, 45, 40) | union(circle(x, 40, 15) for x in (-30, 0, 30))
    )
    - (circle(-17, -12, 11) | circle(17, -12, 11)),
}
# The lightest, the middle and the darkest of each metal.
METALS = {
    "bronze": ("#ffd2a1", "#e08a48", "#8c4423"),
    "silver": ("#ffffff", "#c5d0e4", "#6b7699"),
    "gold": ("#fff6b0", "#ffc928", "#c2701a"),
}
_MEDAL_SIDE = 384  # px


def glyph(shape: Shape) -> Image.Image:
    c = Canvas()
    c.fill(shape, "#ffffff")
    return c.image()


def _rosette() -> Shape:
    return circle(0, 0, 150) | circle(142, 0, 30).around(16)


def medal(light: str, middle: str, dark: str) -> Image.Image:
    c = Canvas(_MEDAL_SIDE, _MEDAL_SIDE)

    def metal(shape: Shape, top: str, bottom: str) -> None:
        blend = mix(rgb(top), rgb(bottom), ease((c.y + c.x * 0.5 + 170) / 300))
        c.paint(ease(0.5 - c.distance(shape) * 2), blend)

    c.fill(_rosette().grown(14), INK)
    metal(_rosette(), middle, dark)
    metal(circle(0, -2, 146), light, middle)
    metal(circle(0, 0, 118), dark, middle)
    emblem = star(5, 84, 42).grown(10).moved(0, 2)
    c.fill(emblem.moved(0, 10), dark)
    metal(emblem, light, middle)
    c.fill(stroke(arc(0, -2, 132, 200, 250), 11), WHITE, 0.85)
    return c.image()


def empty_medal() -> Image.Image:
    c = Canvas()
    c.fill(_rosette().scaled(1 / 3), INK, 0.55)
    c.fill(star(5, 28, 14).grown(3), WHITE, 0.2)
    return c.image()


MAKERS: dict[str, Callable[[], Image.Image]] = {
    **{f"ui/{name}": partial(glyph, shape) for name, shape in GLYPHS.items()},
    **{f"ui/medal_{name}": partial(medal, *shades) for name, shades in METALS.items()},
    "ui/medal_none": empty_medal,
}
