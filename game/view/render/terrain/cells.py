"""A rectangle of a map's cells, which may reach beyond its edges."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.slopes import DOWN_LEFT
from game.physics.tilemap import TileMap
from game.view.render.camera import has_rim
from game.view.render.terrain.palette import Palette

FULL = 5  # the shape of a whole cell; 0 is none of it, and between are the slopes
Indexes = NDArray[np.uint32]
Marks = NDArray[np.uint8]


class Rect(NamedTuple):
    """Of cells or of pixels. The right and the bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def is_empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    def grown(self, by: int) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, across: int, down: int) -> "Rect":
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def counted_from(self, other: "Rect") -> "Rect":
        return self.moved(-other.left, -other.top)

    def scaled(self, factor: float) -> "Rect":
        """Rounded outwards."""
        left, top = floor(self.left * factor), floor(self.top * factor)
        return Rect(left, top, ceil(self.right * factor), ceil(self.bottom * factor))

    def in_steps_of(self, step: int) -> "Rect":
        left, top, right, bottom = self
        return Rect(
            left - left % step, top - top % step, right + -right % step, bottom + -bottom % step
        )

    def within(self, other: "Rect") -> "Rect":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Rect(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def contains(self, other: "Rect") -> bool:
        left, top, right, bottom = other
        return (
            self.left <= left and self.top <= top and right <= self.right and bottom <= self.bottom
        )

    def overlaps(self, other: "Rect") -> bool:
        is_across = max(self.left, other.left) < min(self.right, other.right)
        return is_across and max(self.top, other.top) < min(self.bottom, other.bottom)

    def without(self, other: "Rect") -> list["Rect"]:
        both = self.within(other)
        if both.is_empty:
            return [self]
        strips = (
            self._replace(bottom=both.top),
            self._replace(top=both.bottom),
            both._replace(left=self.left, right=both.left),
            both._replace(left=both.right, right=self.right),
        )
        return [strip for strip in strips if not strip.is_empty]


def bounds_of(places: NDArray[np.intp]) -> Rect:
    """Of cells that are given as rows and columns."""
    (top, left), (bottom, right) = places.min(axis=0).tolist(), places.max(axis=0).tolist()
    return Rect(left, top, right + 1, bottom + 1)


class Cells(NamedTuple):
    """Each by row and column."""

    indexes: Indexes  # into the palette
    flips: Marks
    slopes: Marks

    def differ_from(self, other: "Cells") -> NDArray[np.bool_]:
        differ: NDArray[np.bool_] = self.indexes != other.indexes
        differ |= (self.flips != other.flips) | (self.slopes != other.slopes)
        return differ

    def part(self, rect: Rect) -> "Cells":
        within = np.s_[rect.top : rect.bottom, rect.left : rect.right]
        return Cells(self.indexes[within], self.flips[within], self.slopes[within])

    def halves(self, palette: Palette) -> tuple[Indexes, Indexes]:
        """The tile that is walked on in each cell, and the one that is hit. A slope has both."""
        is_solid, nothing = palette.is_solid[self.indexes], np.uint32(palette.nothing)
        floor = np.where(is_solid, nothing, self.indexes)
        solid = np.where(is_solid, self.indexes, nothing)
        if self.slopes.any():
            rows, columns = self.slopes.nonzero()
            ahead = np.where(self.slopes[rows, columns] >= DOWN_LEFT, 1, -1)
            is_cut, last = is_solid[rows, columns], len(floor) - 1
            floor[rows, columns] = self.indexes[(rows + ahead * is_cut).clip(0, last), columns]
            solid[rows, columns] = self.indexes[(rows - ahead * ~is_cut).clip(0, last), columns]
        return floor, solid

    @property
    def shapes(self) -> Marks:
        """Of each cell's solid part, if it has one."""
        return np.where(self.slopes, self.slopes, np.uint8(FULL))


def cut(tiles: TileMap, palette: Palette, rect: Rect) -> Cells:
    rows, columns = np.arange(rect.top, rect.bottom), np.arange(rect.left, rect.right)
    return sample(tiles, palette, rows, columns)


def sample(
    tiles: TileMap, palette: Palette, rows: NDArray[np.int64], columns: NDArray[np.int64]
) -> Cells:
    """Outside a map that does not wrap is a wall, unless the map has its own, and then scenery."""
    if tiles.wrap:
        rows, columns = rows % tiles.rows, columns % tiles.columns
    near_rows = np.minimum(np.maximum(rows, 0), tiles.rows - 1)
    near_columns = np.minimum(np.maximum(columns, 0), tiles.columns - 1)
    nearest = near_rows[:, None], near_columns
    outside = np.maximum(abs(rows - near_rows)[:, None], abs(columns - near_columns))
    indexes = tiles.indexes[nearest]
    is_rim = (outside == 1) & (~palette.is_solid[indexes] | has_rim(tiles))
    indexes[outside > 0] = palette.beyond
    indexes[is_rim] = palette.rim
    flips, slopes = (
        np.zeros(indexes.shape, np.uint8) if marks is None else marks[nearest] * (outside == 0)
        for marks in (tiles.flips, tiles.slopes)
    )
    return Cells(indexes, flips, slopes)
