"""Write the example mods' pictures and sounds:  python -m tools.example_mods"""

from pathlib import Path

import numpy as np

from tools.art.__main__ import render, strip
from tools.art.canvas import Canvas, Painter, ease, rgb
from tools.art.example_games import STILLS, shark
from tools.art.noise import clouds
from tools.art.palette import AMBER, CREAM, CYAN, FROST, INK, ORANGE, RED, SILVER, WHITE
from tools.art.shapes import EVERYWHERE, Shape, circle, ellipse, polygon, rect, square, stroke
from tools.sound.files import write_effect
from tools.sound.synth import Signal, fade, layer, noise

MODS = Path(__file__).resolve().parents[1] / "mods"


def streak(c: Canvas) -> None:
    c.fill(ellipse(0, 0, 62, 4), WHITE, 0.8, blur=1.5)
    c.fade(ease((c.x + 64) / 110 + c.y * 0))


def wasp(c: Canvas) -> None:
    abdomen = ellipse(-20, 0, 30, 18)
    c.part(polygon([(-60, 0), (-44, -6), (-44, 6)]), RED, depth=3)
    c.part(abdomen, AMBER)
    for x in (-36, -20):
        c.fill(abdomen & rect(x, -30, x + 8, 30), INK)
    wings = ellipse(0, 32, 12, 25).turned(28).moved(16, 0).mirrored()
    c.fill(wings.edge(3), INK, 0.8)
    c.fill(wings, FROST, 0.8)
    c.fill(stroke([(42, 5), (54, 10), (58, 19)], 4).mirrored(), INK)
    c.part(circle(14, 0, 14), ORANGE, depth=8)
    c.part(circle(37, 0, 12), AMBER, depth=6)
    c.fill(ellipse(40, 7, 6, 4).mirrored(), RED)


def slab(c: Canvas, shape: Shape, colour: str, relief: float) -> None:
    """A flat stone, lit from the upper left."""
    c.fill(shape, colour)
    c.fill(shape - shape.moved(2.5, 2.5), WHITE, relief)
    c.fill(shape - shape.moved(-2.5, -2.5), INK, relief * 1.6)


def mottle(c: Canvas, seed: int, size: float, strength: float) -> None:
    noise = clouds(seed, size)
    c.paint(np.clip(noise * strength, 0, 1), rgb(WHITE))
    c.paint(np.clip(-noise * strength * 2, 0, 1), rgb(INK))


def whole_slab(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#3a1c14")
    slab(c, square(60, 12), "#a08f7a", 0.16)
    mottle(c, 7, 4, 0.025)


def cracked_slab(c: Canvas) -> None:
    whole_slab(c)
    c.fill(EVERYWHERE, RED, 0.18)
    crack = stroke([(2, 3), (20, -8), (34, 8), (50, 2), (66, 16)], 4).around(5)
    c.glow(crack, ORANGE, 10)
    c.fill(crack, CREAM)


def wet_paint(c: Canvas) -> None:
    c.fill(EVERYWHERE, "#b92f8f")
    c.fill(square(62, 4), "#cc3ba0")
    c.shine(stroke([(-40, -22), (-22, -40)], 7), 0.25)
    c.shine(stroke([(-38, -2), (-2, -38)], 3), 0.15)


def scrubber(c: Canvas) -> None:
    c.fill(stroke([(40, 0), (61, 0)], 6).around(20), AMBER)
    c.part(circle(0, 0, 44), SILVER)
    c.part(circle(0, 0, 24), CYAN, depth=10)
    c.shine(ellipse(-7, -9, 9, 6))


def gust() -> Signal:
    return fade(layer(noise(1.8, 150, 500), 0.4 * noise(1.8, 700, 1100, seed=1)), 0.35, 0.9)


PICTURES: dict[str, Painter] = {
    "gusts/streak.png": streak,
    "flocking/wasp.png": wasp,
    "crumbling_floor/slab.png": whole_slab,
    "crumbling_floor/cracked.png": cracked_slab,
    "paint_the_floor/paint.png": wet_paint,
    "paint_the_floor/scrubber.png": scrubber,
    **{f"{mod}/{paint.__name__}.png": paint for mod, group in STILLS.items() for paint in group},
}

if __name__ == "__main__":
    for file, paint in PICTURES.items():
        render(paint).save(MODS / file, optimize=True)
    strip(shark, frames=6).save(MODS / "boids" / "shark.png", optimize=True)
    write_effect(MODS / "gusts" / "gust.wav", gust(), trim=-5)
