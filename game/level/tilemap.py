"""Reading `tiles`: rows of characters, or nested arrays of numbers."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence, Sized
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.level.problems import Findings, MapRow, Place
from game.level.values import quoted
from game.physics.slopes import Slopes, find_slopes
from game.physics.tilemap import TileKind
from game.util import limits

BUILT_IN_LEGEND = {".": 0, "~": 2, "#": 3} | {str(digit): digit for digit in range(10)}
# The sum of 1 (mirrored left to right), 2 (top to bottom) and 4 (about the diagonal, done first).
FLIP_MARKS = ".1234567"
TOO_LARGE = f"the map passes the limit of {limits.MAP_SIDE:,} tiles a side."
Tiles = NDArray[np.int32]
Mask = NDArray[np.bool_]


class TileText:
    """The characters of a map, less its indentation and the blank lines around it."""

    def __init__(self, text: str, starts_below: bool, legend: Mapping[str, int]) -> None:
        self._legend = legend
        lines = text.split("\n")
        filled = [number for number, line in enumerate(lines) if line.strip()] or [0]
        self._first_line = filled[0] + starts_below
        lines = lines[filled[0] : filled[-1] + 1]
        if " " not in legend:
            self.rows = [row.rstrip() for row in textwrap.dedent("\n".join(lines)).split("\n")]
        else:  # spaces are tiles, so a row of them keeps its length
            indent = min((len(row) - len(row.lstrip()) for row in lines if row.strip()), default=0)
            self.rows = [row[indent:] for row in lines]

    @cached_property
    def _codes(self) -> NDArray[np.uint32]:
        """Each character's code point. The rows must be equally long."""
        data = "".join(self.rows).encode("utf-32-le")
        return np.frombuffer(data, "<u4").reshape(len(self.rows), -1)

    def place_of(self, row: int) -> Place:
        return "tiles", MapRow(self._first_line + row)

    def read(self, findings: Findings) -> Tiles | None:
        places = [self.place_of(n) for n in range(len(self.rows))]
        is_rectangle = _is_rectangle(self.rows, places, findings)
        self._report_unknown(findings)
        if not is_rectangle:
            return None
        numbers = np.zeros(int(self._codes.max()) + 1, np.int32)
        for character in set("".join(self.rows)) & self._legend.keys():
            numbers[ord(character)] = self._legend[character]
        return numbers.take(self._codes)

    def _report_unknown(self, findings: Findings) -> None:
        seen = set(self._legend)
        for number, row in enumerate(self.rows):
            for character in sorted(set(row) - seen, key=row.index):
                seen.add(character)
                name = quoted(character) if character.strip() else f"the blank {character!r}"
                findings.error(
                    self.place_of(number),
                    f"{name} at column {row.index(character)} of the tiles is not in the legend. "
                    f"Add it under [legend], as in {quoted(character)} = {{ tile = 0 }}.",
                )

    def cells_of(self, characters: Sequence[str]) -> NDArray[np.intp]:
        """The row and column of each of these characters, in reading order."""
        return np.argwhere(np.isin(self._codes, [ord(character) for character in characters]))


def read_tile_arrays(rows: list[Any], findings: Findings) -> Tiles | None:
    places: list[Place] = [("tiles", number) for number in range(min(len(rows), limits.MAP_SIDE))]
    for row, place in zip(rows, places, strict=False):
        if not isinstance(row, list):
            findings.error(place, f"a row of tiles is a list like [3, 0, 3], not {quoted(row)}.")
            return None
    if not _is_rectangle(rows, places, findings):
        return None
    errors = findings.errors
    for row, place in zip(rows, places, strict=True):
        if set(map(type, row)) != {int} or min(row) < -1 or max(row) > limits.TILE_NUMBER:
            wrong = next(n for n in row if type(n) is not int or not -1 <= n <= limits.TILE_NUMBER)
            findings.error(
                place,
                f"a tile is a whole number from -1 to {limits.TILE_NUMBER:,}, not {quoted(wrong)}.",
            )
    return np.array(rows, np.int32) if findings.errors == errors else None


def _is_rectangle(rows: Sequence[Sized], places: Sequence[Place], findings: Findings) -> bool:
    if len(rows) > limits.MAP_SIDE or max(map(len, rows), default=0) > limits.MAP_SIDE:
        findings.error(("tiles",), TOO_LARGE)
        return False
    widths = Counter(len(row) for row in rows if len(row))
    if not widths:
        findings.error(("tiles",), "tiles is empty; a map needs at least one tile.")
        return False
    width = widths.most_common(1)[0][0]
    ragged = [(row, place) for row, place in zip(rows, places, strict=True) if len(row) != width]
    for row, place in ragged:
        findings.error(place, ragged_complaint(len(row), width))
    return not ragged


def ragged_complaint(length: int, usual: int) -> str:
    return f"ragged row: it has {length} tile{'s' * (length != 1)}, and the others have {usual}."


def walls_of(tiles: Tiles, kinds: Mapping[int, TileKind]) -> Mask:
    return np.isin(tiles, [number for number, kind in kinds.items() if kind.blocks])


def slopes_of(tiles: Tiles, kinds: Mapping[int, TileKind], wrap: bool) -> Slopes:
    smooth = walls_of(tiles, {number: kind for number, kind in kinds.items() if kind.smooth})
    if not smooth.any():
        return np.zeros(tiles.shape, np.uint8)
    return find_slopes(walls_of(tiles, kinds), smooth, wrap)


def read_flips(given: Any, tiles: Tiles, findings: Findings) -> NDArray[np.uint8] | None:
    rows = given.split() if isinstance(given, str) else None
    if rows is None or not set("".join(rows)) <= set(FLIP_MARKS):
        findings.error(("flips",), f"flips must be text, in rows of {quoted(FLIP_MARKS)}.")
        return None
    if len(rows) != len(tiles) or set(map(len, rows)) != {tiles.shape[1]}:
        findings.warn(("flips",), "flips is not the size of tiles, so no picture is flipped.")
        return None
    digits = np.frombuffer("".join(rows).replace(".", "0").encode(), np.uint8)
    return (digits - np.uint8(ord("0"))).reshape(tiles.shape)


def read_size(given: Any, floor: int, findings: Findings) -> Tiles | None:
    """An empty floor, for a mod to fill."""
    is_pair = isinstance(given, list) and len(given) == 2
    if not (is_pair and all(type(side) in (int, float) and side % 1 == 0 for side in given)):
        findings.error(("size",), f"size is [columns, rows], like [60, 40], not {quoted(given)}.")
    elif min(given) < 1:
        findings.error(("size",), f"a map needs at least one tile, and size is {quoted(given)}.")
    elif max(given) > limits.MAP_SIDE:
        findings.error(("size",), TOO_LARGE)
    else:
        return np.full((int(given[1]), int(given[0])), floor, np.int32)
    return None
