"""Rows of cells, however they were written, become tile numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from game.level.tilemap import BUILT_IN_LEGEND, TOO_LARGE, Tiles, ragged_complaint
from game.level.values import quoted
from game.util import limits

# A spreadsheet may write 3 as 3.0. Three zeros could as well be thousands, so they are refused.
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2}|\.|\.0{4,})?")
_HEXADECIMAL = re.compile(r"0x[0-9a-f]{1,16}", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:\.[0-9]+)?e\+[0-9]{2}", re.IGNORECASE)  # as NumPy saves


class Row(NamedTuple):
    line: int
    cells: Sequence[str]  # a str, if each character is a tile


class Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def as_number(cell: str) -> int | None:
    if whole := _WHOLE.fullmatch(cell):
        return int(whole[1])
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return int(cell, 16) if _HEXADECIMAL.fullmatch(cell) else None


def usual_width(rows: Sequence[Row]) -> int:
    """A tie goes to the lower rows, since headers stand on top."""
    return Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]


def split_cells(line: int, text: str, separator: str | None) -> Row:
    """None splits at blanks. Quotes, padding and trailing separators are dropped."""
    cells = text.split(separator, 2 * limits.MAP_SIDE)  # enough to see that there are too many
    if re.search(r"""[\s"']""", text):
        cells = [_unquoted(cell.strip()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells)


def _unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        return cell[1:-1].strip() or cell[1:-1]
    return cell


def number_tiles(rows: Sequence[Row]) -> tuple[Tiles, dict[str, int]]:
    """The tiles, and the number of each single character among them."""
    if not any(row.cells for row in rows):
        raise Unreadable(1, "there are no tiles here. A map is rows of numbers or characters.")
    width = usual_width(rows)
    if max(width, len(rows)) > limits.MAP_SIDE:
        raise Unreadable(rows[0].line, TOO_LARGE)
    for row in rows:
        if len(row.cells) != width:
            raise Unreadable(row.line, ragged_complaint(len(row.cells), width))
    numbers = _meanings(rows)
    tiles = np.array([list(map(numbers.__getitem__, row.cells)) for row in rows], np.int32)
    return tiles, {cell: number for cell, number in numbers.items() if len(cell) == 1}


def _meanings(rows: Sequence[Row]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update(row.cells)
    numbers = {cell: number for cell in counts if (number := as_number(cell)) is not None}
    # Among numbers set apart by separators, a stray letter is a slip and not a kind of tile.
    is_numeric = 2 * sum(counts[cell] for cell in numbers) > counts.total()
    allows_characters = isinstance(rows[0].cells, str) or not is_numeric
    unused = count(max([9, *numbers.values()]) + 1)
    for cell in counts:
        if cell not in numbers and allows_characters and len(cell) == 1 and cell.isprintable():
            known = 0 if cell == " " else BUILT_IN_LEGEND.get(cell)
            numbers[cell] = next(unused) if known is None else known
        if not -1 <= numbers.get(cell, -2) <= limits.TILE_NUMBER:
            row = next(row for row in rows if cell in row.cells)
            raise Unreadable(
                row.line,
                f"column {row.cells.index(cell)} holds {quoted(cell) if cell else 'nothing'}, "
                f"but a tile is a whole number from -1 to {limits.TILE_NUMBER:,}.",
            )
    return numbers
