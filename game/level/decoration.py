"""Layers of pictures that only show."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from game.ecs.fields import colour_setting, look, setting
from game.util.limits import DISTANCE, DURATION, MAP_SIDE

MOST_STEPS = 256  # of an animation
NO_GROUND = "tile_space"  # the tile's picture that ground layers stand for where they are empty
RenderOrder = Literal["right-down", "right-up", "left-down", "left-up"]
Region = tuple[int, int, int, int]  # left, top, width and height


@dataclass(frozen=True)
class LayerSettings:
    """The plain keys of a [layer.NAME]."""

    above: bool = look(False, "It is drawn over the bodies, and not under them.")
    opacity: float = look(1.0, "0 is unseen.", low=0, high=1)
    tint: int = colour_setting(0xFFFFFF, "Multiplies its colours.")
    at: tuple[float, float] = look((0.0, 0.0), "The [column, row] of the map at which it starts.")
    grid: tuple[float, float] = look(
        (0.0, 0.0),
        "A cell's [width, height] in the pictures' own pixels, which are then the layer's px. A "
        "picture keeps its own size, and stands on its cell's bottom left corner.",
    )
    offset: tuple[float, float] = look((0.0, 0.0), "Shifts all of it.", "px")
    order: RenderOrder = look("right-down", "In which its cells are drawn, row by row.")
    parallax: tuple[float, float] = look(
        (1.0, 1.0), "How fast it scrolls, across and down; 1 is with the map."
    )
    origin: tuple[float, float] = look(
        (0.0, 0.0), "With the view centred here, parallax shifts nothing.", "px"
    )
    ground: bool = look(
        False, "It is a picture of the map's tiles, and gives way wherever another tile is laid."
    )
    background: int = colour_setting(0x181820, "Behind the ground layers, if it is the first.")

    def __post_init__(self) -> None:
        _require_near(self.at, "at", 100 * MAP_SIDE)
        for name in ("offset", "origin", "parallax", "grid"):
            _require_near(getattr(self, name), name, DISTANCE)
        if any(self.grid) and min(self.grid) < 1:
            raise ValueError("grid must be at least 1 each way.")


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
    regions: tuple[Region, ...] = look(
        (), "Only this part, [[left, top, width, height]]. Several play in turn.", "px"
    )
    flip: int = look(0, "Mirrors it: 1 left to right, 2 top to bottom, 3 both.", low=0, high=3)
    opacity: float = look(1.0, "0 is unseen.", low=0, high=1)
    repeat: Literal["", "x", "y", "both"] = look("", "In `pictures`: it recurs without end.")
    stands_for: str = look("", "In a ground layer: the `image` of the tile that it pictures.")

    def __post_init__(self) -> None:
        if bool(self.image) == bool(self.frames) or not all(self.frames):
            raise ValueError('a picture needs either image = "name" or frames = ["a", "b"].')
        if self.frames and self.regions and len(self.frames) != len(self.regions):
            raise ValueError(
                f"regions has {len(self.regions)} items for {len(self.frames)} frames."
            )
        if not all(
            0 <= min(each) <= max(each) <= DISTANCE and all(each[2:]) for each in self.regions
        ):
            raise ValueError("a region is [left, top, width, height], within its picture.")
        if (steps := len(self.frames or self.regions)) > MOST_STEPS:
            raise ValueError(f"frames passes the limit of {MOST_STEPS}.")
        lengths = self.seconds if isinstance(self.seconds, tuple) else (self.seconds,)
        if not lengths or not all(0 < each <= DURATION for each in lengths):
            raise ValueError(f"seconds must be above 0 and at most {DURATION:,.0f}.")
        if steps and len(lengths) not in (1, steps):
            raise ValueError(f"seconds has {len(lengths)} items for {steps} frames.")
        _require_near(self.at, "at", 100 * MAP_SIDE)
        _require_near(self.offset, "offset", DISTANCE)


def _require_near(pair: tuple[float, float], name: str, most: float) -> None:
    if max(map(abs, pair)) > most:
        raise ValueError(f"{name} must be within {most:,.0f} of 0 each way.")


class Grid:
    """In a table, in place of text: cells or flips that are numbered and bounded already."""

    def __init__(self, numbers: NDArray[Any]) -> None:
        self.numbers = numbers

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and np.array_equal(self.numbers, other.numbers)

    def __hash__(self) -> int:
        return hash(self.numbers.shape)


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    settings: LayerSettings
    legend: tuple[Decoration, ...]
    cells: NDArray[np.int32]  # by row and column: 0 for nothing, or 1 + an index of the legend
    flips: NDArray[np.uint8] | None  # as a level's
    pictures: tuple[Decoration, ...]  # each at a place of its own, over the cells
