"""Layers of pictures that only show."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.ecs.fields import colour_setting, look, setting
from game.util.limits import DISTANCE, DURATION, MAP_SIDE

MOST_STEPS = 256  # of an animation


@dataclass(frozen=True)
class LayerSettings:
    """The plain keys of a [layer.NAME]."""

    above: bool = look(False, "It is drawn over the bodies, and not under them.")
    opacity: float = look(1.0, "0 is unseen.", low=0, high=1)
    tint: int = colour_setting(0xFFFFFF, "Multiplies its colours.")
    at: tuple[float, float] = look((0.0, 0.0), "The [column, row] of the map at which it starts.")

    def __post_init__(self) -> None:
        _require_near(self.at, "at", 100 * MAP_SIDE)


@dataclass(frozen=True)
class Decoration:
    """A picture in a layer. Text alone stands for its image."""

    image: str = setting("", "Its picture. A sheet's frames play in turn.", names="image")
    frames: tuple[str, ...] = setting((), "Or these pictures, in turn.", names="image")
    seconds: float | tuple[float, ...] = look(0.15, "That a frame lasts, or that each does.", "s")
    width: float = look(0.0, "0 is a tile's width.", "px", low=0, high=DISTANCE)
    height: float = look(0.0, "0 keeps the picture's shape.", "px", low=0, high=DISTANCE)
    offset: tuple[float, float] = look((0.0, 0.0), "Of its centre from its cell's.", "px")
    angle: float = look(0.0, "Clockwise.", "°", low=-3600, high=3600)
    at: tuple[float, float] = look((0.0, 0.0), "In `pictures`: its [column, row] in the layer.")

    def __post_init__(self) -> None:
        if bool(self.image) == bool(self.frames) or not all(self.frames):
            raise ValueError('a picture needs either image = "name" or frames = ["a", "b"].')
        if len(self.frames) > MOST_STEPS:
            raise ValueError(f"frames passes the limit of {MOST_STEPS}.")
        lengths = self.seconds if isinstance(self.seconds, tuple) else (self.seconds,)
        if not lengths or not all(0 < each <= DURATION for each in lengths):
            raise ValueError(f"seconds must be above 0 and at most {DURATION:,.0f}.")
        if self.frames and len(lengths) not in (1, len(self.frames)):
            raise ValueError(f"seconds has {len(lengths)} items for {len(self.frames)} frames.")
        _require_near(self.at, "at", 100 * MAP_SIDE)
        _require_near(self.offset, "offset", DISTANCE)


def _require_near(pair: tuple[float, float], name: str, most: float) -> None:
    if max(map(abs, pair)) > most:
        raise ValueError(f"{name} must be within {most:,.0f} of 0 each way.")


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    settings: LayerSettings
    legend: tuple[Decoration, ...]
    cells: NDArray[np.int32]  # by row and column: 0 for nothing, or 1 + an index of the legend
    flips: NDArray[np.uint8] | None  # as a level's
    pictures: tuple[Decoration, ...]  # each at a place of its own, over the cells
