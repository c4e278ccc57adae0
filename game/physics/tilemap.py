"""The map of a running world."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product
from math import floor
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ecs.columns import record_type
from game.ecs.fields import look, setting
from game.physics.slopes import DOWN_LEFT, WHOLE, Slopes, facing, find_slopes, is_behind
from game.util.kernel_types import Dimensions, Flags, Ints, Records
from game.util.limits import DURATION, SPEED

Indexes = NDArray[np.uint32]
Cell = tuple[int, int]  # a column and a row
SOLID_FRICTION = 10.0
_BLOCK = 64  # tiles; so many are laid sooner as an array
_MENDED_TOGETHER = 2_000  # tiles whose slopes are found in the time that it takes to begin
GROUND = record_type("friction speed_scale push_x push_y", ints="solid wall damage number")


class Terrain(NamedTuple):
    """The map as kernels see it. A slope's cell has the ground of its open half."""

    indexes: Annotated[NDArray[np.uint32], Dimensions(2)]  # by row and column, into `ground`
    ground: Annotated[Records, GROUND]
    tile_size: float
    wrap: bool
    may_slope: bool
    has_wall: Annotated[NDArray[np.bool_], Dimensions(2)]  # whole or sloping; spares a look-up


@dataclass(frozen=True)
class TileKind:
    """A kind of ground."""

    name: str = look("", "What tools call it.")
    friction: float = setting(
        0.0,
        "0 is full grip and 10 is solid. Anything between is slippery and brakes by friction × "
        "900 px/s², so 0.001 is ice although 0 is not.",
        low=0,
        high=SOLID_FRICTION,
        replaces=("solid",),
    )
    solid: bool = setting(False, "Blocks bodies, as a friction of 10 does.", replaces=("friction",))
    smooth: bool = setting(
        False, "A staircase of these walls is one 45° wall, as it is drawn and as it is hit."
    )
    speed_scale: float = setting(1.0, "Multiplies a body's speed; 0.5 is mud.", low=0.01, high=100)
    push_x: float = setting(
        0.0, "A conveyor: carries bodies rightwards.", "px/s", low=-SPEED, high=SPEED
    )
    push_y: float = setting(0.0, "Carries bodies downwards.", "px/s", low=-SPEED, high=SPEED)
    damage: int = setting(
        0, "Health taken from a body with Friction whose centre crosses it, as by a hit.", low=0
    )
    damage_interval: float = setting(
        0.1,
        "It harms at once, and this often while a body stays; 0 is once a tick.",
        "s",
        low=0,
        high=DURATION,
    )
    image: str = setting("", "Its picture; by default a plain floor or a block.", names="image")

    @property
    def blocks(self) -> bool:
        return self.solid or self.friction >= SOLID_FRICTION


def _ground_of(number: int, kind: TileKind) -> tuple[float, ...]:
    feel = kind.friction, kind.speed_scale, kind.push_x, kind.push_y
    return *feel, kind.blocks, WHOLE * kind.blocks, kind.damage, number


class TileMap:
    """Tile numbers by column and row, and what each number means."""

    flips: NDArray[np.uint8] | None = None  # by row and column; only the picture is flipped
    slopes: Slopes | None = None  # by row and column; None if no kind of wall is smooth

    def __init__(
        self, numbers: NDArray[np.int32], kinds: Mapping[int, TileKind], size: float, wrap: bool
    ) -> None:
        self.size = size  #: The side of a tile, in px.
        self.wrap = wrap  #: Whether what leaves by one edge enters by the opposite one.
        self.rows, self.columns = numbers.shape  #: Of the map, in tiles.
        self.width, self.height = self.columns * size, self.rows * size  #: Of the map, in px.
        used = np.unique(numbers).tolist()
        self.kinds = dict.fromkeys(used, TileKind()) | dict(kinds)  #: Kinds of ground, by number.
        self.may_harm = any(self.kinds[number].damage for number in used)  # spares a search
        # Tile numbers are sparse, so kernels and shaders see indexes into this list instead.
        self.numbers = sorted(self.kinds)
        self.indexes = np.searchsorted(self.numbers, numbers).astype(np.uint32, order="C")
        ground = np.array([_ground_of(n, self.kinds[n]) for n in self.numbers], GROUND)
        self._is_wall = ground["solid"] > 0  # by index
        self._has_wall = has_wall = self._is_wall[self.indexes]
        #: For a kernel.
        self.terrain = Terrain(self.indexes, ground, float(size), wrap, False, has_wall)
        self._is_smooth = self._is_wall & [self.kinds[n].smooth for n in self.numbers]
        if self._is_smooth.any():
            self._lay_slopes()
        # Saving, restoring and hashing cost what was changed, never the map's area.
        self.changed: dict[tuple[int, int], int] = {}
        self.revision = 0
        self._original = numbers
        self._index_of = {number: index for index, number in enumerate(self.numbers)}
        self.fingerprint = hashlib.sha256(numbers.astype("<i4").tobytes()).hexdigest()

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row under a point."""
        return floor(x / self.size), floor(y / self.size)

    def cells_at(self, places: Records) -> tuple[Ints, Ints]:
        """The columns and rows under many points: `cells_at(world.read(Position)[rows])`."""
        columns, rows = np.floor(np.array([places["x"], places["y"]]) / self.size).astype(np.int64)
        return columns, rows

    def centre_of(self, column: float, row: float) -> tuple[float, float]:
        """The middle of a tile, in px."""
        return (column + 0.5) * self.size, (row + 0.5) * self.size

    def get(self, column: int, row: int) -> int | None:
        """A tile's number, or None outside the map."""
        cell = self._on_map(column, row)
        return self.numbers[self.indexes[cell[1], cell[0]]] if cell else None

    def at(self, x: float, y: float) -> int | None:
        """The number of the tile under a point, or None outside the map."""
        return self.get(*self.cell_at(x, y))

    def is_solid(self, column: int, row: int) -> bool:
        """Whether a tile blocks bodies. Outside the map, all do."""
        number = self.get(column, row)
        return number is None or self.kinds[number].blocks

    def are_solid(self, columns: Ints, rows: Ints) -> Flags:
        """`is_solid` for arrays of columns and rows."""
        on_map = rows % self.rows, columns % self.columns
        are_walls: Flags = self._is_wall[self.indexes[on_map]]
        return are_walls if self.wrap else are_walls | (on_map[0] != rows) | (on_map[1] != columns)

    def wall(self, column: int, row: int) -> int:
        """The shape of what blocks in a cell: 0 for nothing, a slope, or WHOLE."""
        cell, (indexes, ground, *_) = self._on_map(column, row), self.terrain
        return int(ground["wall"][indexes[cell[1], cell[0]]]) if cell else WHOLE

    def is_solid_at(self, x: float, y: float) -> bool:
        """Whether a point is in a wall. A smooth wall may fill only half of a cell."""
        column, row = self.cell_at(x, y)
        wall = self.wall(column, row)
        if wall in (0, WHOLE):
            return wall == WHOLE
        centre_x, centre_y = self.centre_of(column, row)
        return is_behind(wall, x - centre_x, y - centre_y)

    def owner_of_wall(self, column: int, row: int) -> tuple[int, int]:
        """The cell itself, but for a slope on open ground: that is part of the wall behind it."""
        if self.slopes is None or self.is_solid(column, row):
            return column, row
        slope = self.wall(column, row)
        return column, row - facing(slope)[1] if slope else row

    def set(self, column: int, row: int, number: int) -> None:
        """Lay a tile."""
        self._set_each([((column, row), number)])

    def set_many(self, numbers: Mapping[Cell, int]) -> None:
        """Lay tiles by column and row. It is quicker than one by one."""
        if len(numbers) >= _BLOCK and self._index_of.keys() >= {*numbers.values()}:
            columns, rows = np.array([*zip(*numbers, strict=True)])
            block = columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1
            is_close = block[2] * block[3] <= _BLOCK * len(numbers)
            if is_close and columns.dtype.kind == "i" and self._contains(*block):
                cells = zip(columns.tolist(), rows.tolist(), strict=True)
                self._put_all((rows, columns), cells, np.array([*numbers.values()], np.int64))
                self._mend_slopes(*block)
                return
        self._set_each(numbers.items())

    def _set_each(self, tiles: Iterable[tuple[Cell, int]]) -> None:
        reshaped: list[Cell] = []
        try:
            for (column, row), number in tiles:
                self._put(column, row, number, reshaped)
        finally:  # what was laid before an error stays
            if reshaped:
                self._mend_round(reshaped)

    def lay(self, column: int, row: int, numbers: Sequence[Sequence[int]]) -> None:
        """Lay rows of tiles from a top left corner. It is far quicker than one by one."""
        width, height = max(map(len, numbers), default=0), len(numbers)
        is_block = sum(map(len, numbers)) == width * height >= _BLOCK
        is_inside = self._contains(column, row, width, height)
        if is_block and is_inside and self._index_of.keys() >= {*chain.from_iterable(numbers)}:
            self._put_block(int(column), int(row), np.array(numbers, np.int64))
        else:
            self._set_each(
                ((column + across, row + down), number)
                for down, line in enumerate(numbers)
                for across, number in enumerate(line)
            )

    def _put(self, column: int, row: int, number: int, reshaped: list[Cell]) -> None:
        """The cell joins `reshaped` if the tile may bear on a slope."""
        cell = self._on_map(column, row)
        if cell is None:
            raise IndexError(f"column {column}, row {row} is outside the map")
        if number not in self._index_of:
            raise ValueError(f"tile {number} is not a kind of tile; add it with mod.add_tile")
        (column, row), new = cell, self._index_of[number]
        if (slopes := self.slopes) is not None:
            old, below = self.indexes.item(row, column), (row + 1) % self.rows
            is_wall, is_smooth, slope = self._is_wall.item, self._is_smooth.item, slopes.item
            is_by_slope = slope(row - 1, column) or slope(row, column) or slope(below, column)
            if not is_by_slope and (is_wall(old), is_smooth(old)) == (is_wall(new), is_smooth(new)):
                self.terrain.indexes[row, column] = new
            else:
                reshaped.append(cell)
        self.indexes[row, column], self._has_wall[row, column] = new, self._is_wall.item(new)
        self.changed[cell] = int(number)
        self.may_harm |= self.kinds[number].damage > 0
        self.revision += 1

    def _put_block(self, column: int, row: int, numbers: NDArray[np.int64]) -> None:
        height, width = numbers.shape
        cells = product(range(column, column + width), range(row, row + height))
        self._put_all(np.s_[row : row + height, column : column + width], cells, numbers)
        self._mend_slopes(column, row, width, height)

    def _put_all(self, where: Any, cells: Iterable[Cell], numbers: NDArray[np.int64]) -> None:
        """`where` indexes the map's arrays. The cells go column by column, if it is a block."""
        indexes = np.searchsorted(self.numbers, numbers)
        self.indexes[where], self._has_wall[where] = indexes, self._is_wall[indexes]
        self.changed.update(zip(cells, numbers.T.ravel().tolist(), strict=True))
        self.may_harm |= bool(self.terrain.ground["damage"][indexes].any())
        self.revision += numbers.size

    def _contains(self, column: int, row: int, width: int, height: int) -> bool:
        return 0 <= column <= self.columns - width and 0 <= row <= self.rows - height

    def fill(self, column: int, row: int, width: int, height: int, number: int) -> None:
        """Lay a tile all over a rectangle, from its top left corner."""
        width, height = min(width, self.columns + 1), min(height, self.rows + 1)
        self.lay(column, row, [[number] * width] * height)

    def restore(self, changed: Mapping[tuple[int, int], int]) -> None:
        """Go back to an earlier value of `changed`."""
        if changed != self.changed:
            newer = self.changed.keys() - changed.keys()
            first = {(column, row): self._original.item(row, column) for column, row in newer}
            self.set_many(first | dict(changed.items() - self.changed.items()))
            self.changed = dict(changed)

    def _lay_slopes(self) -> None:
        """Each ground is listed again for each slope, so a kernel needs no second look-up."""
        self.slopes, indexes = self._slopes_among(self.indexes, self.wrap)
        plain = self.terrain.ground
        ground = np.tile(plain, WHOLE)
        ground["wall"][len(plain) :] = np.arange(1, WHOLE).repeat(len(plain))
        self.terrain = self.terrain._replace(indexes=indexes, ground=ground, may_slope=True)
        self._has_wall |= self.slopes != 0

    def _mend_round(self, cells: list[Cell]) -> None:
        columns, rows = zip(*cells, strict=True)
        width, height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        if width * height <= _MENDED_TOGETHER * len(cells):
            self._mend_slopes(min(columns), min(rows), width, height)
        else:
            for cell in cells:
                self._mend_slopes(*cell, 1, 1)

    def _mend_slopes(self, column: int, row: int, width: int, height: int) -> None:
        """A tile bears on the slopes next to it, and those depend on the tiles next to them."""
        if (slopes := self.slopes) is None:
            return
        rows, near_rows = self._around(row, height, self.rows)
        columns, near_columns = self._around(column, width, self.columns)
        found, indexes = self._slopes_among(self.indexes[rows[:, None], columns], False)
        near = rows[near_rows, None], columns[near_columns]
        slopes[near] = found[near_rows, near_columns]
        self.terrain.indexes[near] = indexes[near_rows, near_columns]
        self._has_wall[near] = self.terrain.ground["wall"][self.terrain.indexes[near]] != 0

    def _around(self, start: int, span: int, count: int) -> tuple[NDArray[np.int64], slice]:
        """The rows or columns within two of a span, and which of those are within one."""
        first, last = start - 2, start + span + 1
        if not self.wrap:
            first, last = max(first, 0), min(last, count - 1)
        near = slice(max(start - 1 - first, 0), start + span + 1 - first)
        return np.arange(first, last + 1) % count, near

    def _slopes_among(self, indexes: Indexes, wrap: bool) -> tuple[Slopes, Indexes]:
        """With them come the terrain's indexes. The ground before a step fills its open half."""
        is_wall = self._is_wall[indexes]
        slopes = find_slopes(is_wall, self._is_smooth[indexes], wrap)
        rows, columns = cells = slopes.nonzero()
        floor_rows = rows + np.where(slopes[cells] >= DOWN_LEFT, 1, -1) * is_wall[cells]
        offsets = slopes[cells] * np.uint32(len(self.numbers))
        shaped = indexes.copy()
        shaped[cells] = indexes[floor_rows % len(indexes), columns] + offsets
        return slopes, shaped

    def _on_map(self, column: int, row: int) -> tuple[int, int] | None:
        if self.wrap or (0 <= column < self.columns and 0 <= row < self.rows):
            return int(column % self.columns), int(row % self.rows)
        return None
