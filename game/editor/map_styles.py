"""The value of `tiles` as its author wrote it, and a changed map written the same way."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.level.definitions import Table
from game.level.model import Settings
from game.level.problems import MapRow
from game.level.source import Source
from game.level.tilemap import TileText
from game.level.toml_text import STRING_OR_COMMENT, value_text

Codes = NDArray[np.int32]  # by row and column: code points of characters, or else tile numbers

_ROW = r"\[(?:[^\[\]#]++|#.*)*+\]"
_ROW_OR_COMMENT = re.compile(rf"#.*|({_ROW})")
_NUMBER_OR_COMMENT = re.compile(r"#.*|( *)([-+]?\w+)")
MAP_VALUE = re.compile(rf"{STRING_OR_COMMENT.pattern}|\[(?:[^\[\]#]++|#.*|{_ROW})*+\]")


def _rectangle(rows: list[list[int]], filler: int) -> Codes:
    """Short rows are filled up, so that a ragged map can be opened and mended."""
    width = max(map(len, rows), default=0)
    return np.array([row + [filler] * (width - len(row)) for row in rows], np.int32)


class TextStyle:
    """Rows of characters in a string."""

    def __init__(self, literal: str, legend: Mapping[str, int], newline: str) -> None:
        self._literal, self._newline = literal, newline
        opening = re.match(r"""(?:'''|\"\"\")(?:\r?\n)?|.""", literal)
        self._opening = opening[0] if opening else ""
        text = tomllib.loads(f"text = {literal}")["text"]
        read, lines = TileText(text, False, legend), text.split("\n")
        step = read.place_of(0)[-1]
        first = step.lines_down if isinstance(step, MapRow) else 0
        self._before, self._after = lines[:first], lines[first + len(read.rows) :]
        self._lines = dict(enumerate(zip(read.rows, lines[first:], strict=False)))
        self._indent = lines[first][: lines[first].find(read.rows[0])]
        self.codes = _rectangle([list(map(ord, row)) for row in read.rows], ord("."))
        self.is_ragged = len(set(map(len, read.rows))) > 1

    def write(self, codes: Codes, rows_added_above: int) -> str:
        if np.array_equal(codes, self.codes):
            return self._literal
        lines = []
        for number, cells in enumerate(codes.astype("<u4")):
            row = cells.tobytes().decode("utf-32-le")
            old_row, old_line = self._lines.get(number - rows_added_above, ("", ""))
            lines.append(old_line if row == old_row else self._indent + row)
        text = "\n".join([*self._before, *lines, *self._after])
        quotes = self._opening.strip()
        if quotes[0] == '"':
            return self._escaped(text, self._opening)
        literal = self._opening + text.replace("\n", self._newline) + quotes
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(f"text = {literal}") == {"text": text}:
                return literal
        return self._escaped(text, f'"""{self._newline}')  # single quotes have no escapes

    def _escaped(self, text: str, opening: str) -> str:
        lines = [value_text(line)[1:-1] for line in text.split("\n")]
        return opening + ("\\n" if opening == '"' else self._newline).join(lines) + opening.strip()


class ArrayStyle:
    """Nested arrays of numbers. Raises ValueError if they hold anything else."""

    def __init__(self, literal: str) -> None:
        self._literal = literal
        found = [row for row in _ROW_OR_COMMENT.finditer(literal, 1) if row[1]]
        if not found:
            raise ValueError("no rows")
        self._rows = [row[1] for row in found]
        edges = [0, *(edge for row in found for edge in row.span()), len(literal) - 1]
        self._head, *self._gaps = [literal[start:end] for start, end in pairwise(edges)][::2]
        tomllib.loads(f"rows = {self._head}0{'0'.join(self._gaps)}]")
        rows = [_numbers(row) for row in self._rows]
        if any(set(map(type, row)) - {int} for row in rows):
            raise ValueError("not whole numbers")
        self.codes = _rectangle(rows, 0)
        self._widths = list(map(len, rows))
        self.is_ragged = len(set(self._widths)) > 1
        first = self._rows[0]
        self._is_aligned = any(",  " in row for row in self._rows)
        self._separator = ", " if ", " in first or "," not in first else ","
        self._margin = " " * first.endswith(" ]")
        self._row_end = "," * bool(re.search(r",\s*\]$", first)) + self._margin

    def write(self, codes: Codes, rows_added_above: int) -> str:
        if np.array_equal(codes, self.codes):
            return self._literal
        parts, has_same_rows = [self._head], len(codes) == len(self._rows) and not rows_added_above
        for number, cells in enumerate(codes):
            old = number - rows_added_above
            is_old = 0 <= old < len(self._rows)
            if is_old and len(cells) == self._widths[old]:
                parts.append(self._changed_row(old, cells))
            else:
                numbers = self._separator.join(map(str, cells.tolist()))
                parts.append(f"[{self._margin}{numbers}{self._row_end}]")
            gap = self._gaps[old] if is_old else ""
            parts.append(gap if has_same_rows else self._moved_gap(gap, number == len(codes) - 1))
        return "".join(parts) + "]"

    def _changed_row(self, old: int, cells: Codes) -> str:
        was = self.codes[old, : len(cells)]
        if np.array_equal(cells, was):
            return self._rows[old]
        pairs = zip(was.tolist(), cells.tolist(), strict=True)

        def renumbered(found: re.Match[str]) -> str:
            before, now = next(pairs) if found[2] else (0, 0)
            if before == now:
                return found[0]
            if self._is_aligned:
                return f"{found[1][:1]}{now}".rjust(len(found[0]))
            return f"{found[1]}{now}"

        return _NUMBER_OR_COMMENT.sub(renumbered, self._rows[old])

    def _moved_gap(self, gap: str, is_last: bool) -> str:
        """What follows a row that has a new neighbour. Its comments stay with it."""
        usual = self._gaps[-1] if is_last else self._gaps[0] if self._gaps[1:] else self._head
        comma = "," * (not is_last or "," in re.sub("#.*", "", usual))
        space: str = re.findall(r"(?:\r?\n)?[ \t]*\Z", usual)[0]
        if "#" not in gap:
            return comma + space
        comments = re.sub(r"(#.*)|,", r"\1", gap).rstrip(" \t")
        return comma + comments + space.lstrip("\r\n")


class FloorStyle:
    """`size = [60, 40]`. It stays a size for as long as all of the map is floor."""

    is_ragged = False

    def __init__(self, line: str, size: tuple[int, int], floor: int, newline: str) -> None:
        self.line, self._newline = line, newline
        self.codes = np.full(size[::-1], floor, np.int32)

    def write_line(self, codes: Codes, floor: int) -> str:
        if (codes != floor).any():
            rows = "".join(f"  {row},{self._newline}" for row in codes.tolist())
            return f"tiles = [{self._newline}{rows}]"
        return self.line if codes.shape == self.codes.shape else f"size = {list(codes.shape[::-1])}"


class LinkedStyle:
    """`map = "cave.tmx"`. Its ground and its own things are shown, and changed only in Tiled."""

    is_ragged = False

    def __init__(self, line: str, source: Source, codes: Codes, things: list[Table]) -> None:
        """`things` are written as spawn tables."""
        self.line, self.codes, self.things = line, codes, things
        self.name, self.flips = str(tomllib.loads(line)["map"]), source.table.get("flips")
        self.tile_size: float = source.table.get("tile_size", Settings.tile_size)
        self.files = source.files
        self.note_files()

    def note_files(self) -> None:
        self._stamps = list(map(_stamp, self.files))

    @property
    def has_changed(self) -> bool:
        return self._stamps != list(map(_stamp, self.files))

    def write_line(self, _codes: Codes, _floor: int) -> str:
        return self.line


Style = TextStyle | ArrayStyle | FloorStyle | LinkedStyle


def _stamp(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_mtime_ns
    return 0


def _numbers(row: str) -> list[int]:
    """json reads plain rows thirty times as fast as tomllib."""
    try:
        return list(json.loads(re.sub(r"(?<=\d),\s*\]$", "]", row)))
    except ValueError:
        return list(tomllib.loads(f"row = {row}")["row"])
