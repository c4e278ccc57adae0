"""A supersampled painting surface that gives every sprite the same outline and shading."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageColor

from tools.art.palette import INK, WHITE
from tools.art.shapes import Field, Shape

SIZE = 128
SUPERSAMPLE = 4
BOLD = 6.5  # px; the outline of what moves
OUTLINE = 4.5  # px; still one screen pixel when a sprite is shown 28 px wide
SHADOW_TINT = np.array([0.58, 0.60, 0.74])  # cool shadows stay saturated


def rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour)[:3], dtype=np.float32) / 255


def ease(value: Field) -> Field:
    """Clamp to 0..1 with soft ends."""
    clamped = np.clip(value, 0, 1)
    return clamped * clamped * (3 - 2 * clamped)


def mix(start: Field, end: Field, share: Field) -> Field:
    return start + (end - start) * share[..., None]


class Canvas:
    """Paint goes on back to front."""

    def __init__(self, width: int = SIZE, height: int = SIZE, phase: float = 0.0) -> None:
        self.width, self.height = width, height
        self.phase = phase  # of an animation's round, from 0 to 1
        self.x: Field = _sample_positions(width)[None, :]
        self.y: Field = _sample_positions(height)[:, None]
        self._premultiplied = np.zeros((self.y.size, self.x.size, 4), dtype=np.float32)

    def wave(self, lead: float = 0.0) -> float:
        """Swings from -1 to 1 once in an animation's round."""
        return math.sin(math.tau * (self.phase + lead))

    def distance(self, shape: Shape) -> Field:
        return shape.distance(self.x, self.y)

    def paint(self, coverage: Field, colour: Field) -> None:
        """Lay one colour, or a colour for each sample, over what is there."""
        alpha = coverage[..., None]
        self._premultiplied *= 1 - alpha
        self._premultiplied[..., :3] += np.clip(colour, 0, 1) * alpha
        self._premultiplied[..., 3:] += alpha

    def fill(self, shape: Shape, colour: str, alpha: float = 1, blur: float = 0) -> None:
        self.paint(_coverage(self.distance(shape), blur) * alpha, rgb(colour))

    def part(self, shape: Shape, colour: str, outline: float = OUTLINE, depth: float = 14) -> None:
        """An outlined solid that darkens over the last `depth` px before its edge.

        The light comes from straight above, so the shading holds at every rotation.
        """
        distance = self.distance(shape)
        if outline:
            self.paint(_coverage(distance - outline), rgb(INK))
        self.paint(_coverage(distance), shade(colour, distance, depth))

    def shine(self, shape: Shape, alpha: float = 0.6) -> None:
        self.fill(shape, WHITE, alpha, blur=1.5)

    def glow(self, shape: Shape, colour: str, reach: float, alpha: float = 0.8) -> None:
        """Light that fades to nothing `reach` px outside the shape."""
        self.paint(np.clip(1 - self.distance(shape) / reach, 0, 1) ** 2 * alpha, rgb(colour))

    def erase(self, shape: Shape, blur: float = 0) -> None:
        self.fade(1 - _coverage(self.distance(shape), blur))

    def fade(self, keep: Field) -> None:
        self._premultiplied *= keep[..., None]

    def image(self) -> Image.Image:
        # A box filter reads nothing beyond a pixel's own samples, which keeps tiles seamless.
        blocks = self._premultiplied.reshape(self.height, SUPERSAMPLE, self.width, SUPERSAMPLE, 4)
        pixels = blocks.mean(axis=(1, 3))
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-6)
        _bleed(pixels)
        return Image.fromarray(np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8))


Painter = Callable[[Canvas], None]
FRAMES: dict[str, int] = {}  # of each picture that moves


def animated(frames: int) -> Callable[[Painter], Painter]:
    def note(paint: Painter) -> Painter:
        FRAMES[paint.__name__] = frames
        return paint

    return note


def shade(colour: str, distance: Field, depth: float) -> Field:
    base = rgb(colour)
    rounded = mix(base, base * SHADOW_TINT, np.clip(1 + distance / depth, 0, 1) ** 1.6)
    return mix(rounded, rgb(WHITE), 0.16 * ease(-distance / depth / 2 - 0.35))


def _sample_positions(pixels: int) -> Field:
    return (np.arange(pixels * SUPERSAMPLE, dtype=np.float32) + 0.5) / SUPERSAMPLE - pixels / 2


def _coverage(distance: Field, blur: float = 0) -> Field:
    return ease(0.5 - distance / (blur + 0.5))


def _bleed(pixels: Field) -> None:
    """Spread colour into transparent pixels, so that texture filtering leaves no fringe."""
    known = pixels[..., 3] > 1 / 510
    colour = pixels[..., :3]
    colour[~known] = 0
    while known.any() and not known.all():
        neighbours = _sum_of_neighbours(known[..., None].astype(np.float32))
        frontier = ~known & (neighbours[..., 0] > 0)
        colour[frontier] = _sum_of_neighbours(colour)[frontier] / neighbours[frontier]
        known |= frontier


def _sum_of_neighbours(values: Field) -> Field:
    padded = np.pad(values, ((1, 1), (1, 1), (0, 0)))
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
