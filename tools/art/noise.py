"""Textures that wrap at the canvas's edges."""

import numpy as np

from tools.art.canvas import SIZE, SUPERSAMPLE, Canvas
from tools.art.shapes import Field, Point, Shape


def clouds(seed: int, across: float, down: float | None = None) -> Field:
    """Smooth noise with unit deviation, blurred by so many px on each axis."""
    samples = SIZE * SUPERSAMPLE
    white = np.random.default_rng(seed).standard_normal((samples, samples))
    cycles = 2 * np.pi * np.fft.fftfreq(samples, 1 / SUPERSAMPLE)
    spread = (cycles[None, :] * across) ** 2 + (cycles[:, None] * (down or across)) ** 2
    field = np.fft.ifft2(np.fft.fft2(white) * np.exp(-spread / 2)).real
    result: Field = (field - field.mean()) / field.std()
    return result


def scatter(seed: int, per_side: int) -> list[Point]:
    """One point in each cell of a grid, so that none of them clump."""
    rng = np.random.default_rng(seed)
    cell = SIZE / per_side
    return [
        ((column + rng.uniform(0.1, 0.9)) * cell, (row + rng.uniform(0.1, 0.9)) * cell)
        for row in range(per_side)
        for column in range(per_side)
    ]


def wrapped(shape: Shape, at: Point) -> Shape:
    """Place a shape drawn about the origin, continuing it across the tile's edges."""
    return Shape(lambda x, y: shape.distance(_wrap(x - at[0]), _wrap(y - at[1])))


def cracks(canvas: Canvas, seed: int, per_side: int) -> Field:
    """Roughly twice the distance to the nearest border between scattered cells."""
    distances = [
        np.hypot(_wrap(canvas.x - x), _wrap(canvas.y - y)) for x, y in scatter(seed, per_side)
    ]
    ranked = np.sort(distances, axis=0)
    result: Field = ranked[1] - ranked[0]
    return result


def _wrap(offset: Field) -> Field:
    return (offset + SIZE / 2) % SIZE - SIZE / 2
