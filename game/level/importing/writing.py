"""A conversion as a level's table, and as a level file with its pictures beside it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.level.decoration import Grid
from game.level.definitions import Table
from game.level.importing.conversion import Conversion
from game.level.importing.keeping import with_additions
from game.level.model import FORMAT
from game.level.tilemap import BUILT_IN_LEGEND, FLIP_MARKS
from game.level.toml_text import key_text, line_text, value_text
from game.util.files import read_bytes, write_atomically

_MOST_IN_ARRAYS = 128 * 128  # tiles; arrays are easier to read, but load 200 times slower than text
_CODE_POINTS = (
    *range(0x41, 0x5B),
    *range(0x61, 0x7B),
    *range(0x100, 0x250),
    *range(0x4E00, 0x9FA0),
)
_NAMED_TABLES = ("tile", "prefabs", "layer")  # each entry has a [header] of its own
_LISTS_OF_TABLES = ("spawn", "zone", "when")
_GRIDS = ("tiles", "flips", "cells")
_FLIP_CHARACTERS = dict(enumerate(FLIP_MARKS))


def level_table(conversion: Conversion) -> Table:
    """Its layers' grids stay arrays, which a large map loads far sooner from."""
    tiles, legend = _tiles(conversion)
    given = {key: value for key, value in conversion.table.items() if value not in ({}, [])}
    settings = {key: value for key, value in given.items() if not _is_section(key, value)}
    table = {"format": FORMAT, **settings, "tiles": tiles}
    if conversion.flips is not None:
        table["flips"] = _drawn(conversion.flips, _FLIP_CHARACTERS)
    table |= ({"legend": legend} if legend else {}) | given
    return with_additions(table, conversion.options.kept)


def level_text(table: Table) -> str:
    plain = {key: value for key, value in table.items() if not _is_section(key, value)}
    lines = list(_pairs({key: value for key, value in plain.items() if key not in _GRIDS}))
    for key in _GRIDS:
        lines += ["", *_pairs({key: plain[key]})] if key in plain else []
    for key, value in table.items():
        for header, values in _sections(key, value) if key not in plain else ():
            lines += ["", header, *_pairs(values)]
    return "\n".join(lines) + "\n"


def copy_pictures(conversion: Conversion) -> list[str]:
    """Into the level's folder. Returns the names of those that were not there yet."""
    folder = conversion.options.folder
    lacking = [name for name in conversion.pictures if not (folder / name).exists()]
    for name in lacking:
        write_atomically(folder / name, read_bytes(conversion.pictures[name]))
    return lacking


def _is_section(key: str, value: Any) -> bool:
    is_list = key in _LISTS_OF_TABLES and isinstance(value, list) and _are_tables(value)
    return is_list or isinstance(value, dict)


def _are_tables(values: Any) -> bool:
    return bool(values) and all(isinstance(each, dict) for each in values)


def _sections(key: str, value: Any) -> Iterator[tuple[str, Table]]:
    if isinstance(value, list):
        yield from ((f"[[{key}]]", each) for each in value)
    elif key in _NAMED_TABLES and _are_tables(value.values()):
        for name, table in value.items():
            header = f"{key}.{key_text(name)}"
            if isinstance(table.get("cells"), Grid):
                settings, legend = _in_characters(table)
                yield from ((f"[{header}]", settings), (f"[{header}.legend]", legend))
            else:
                yield f"[{header}]", table
    else:
        yield f"[{key_text(key)}]", value


def _in_characters(layer: Table) -> tuple[Table, Table]:
    """A layer less its legend, and the legend."""
    marks = dict(enumerate([".", *map(chr, _CODE_POINTS[: len(layer["legend"])])]))
    drawn = {"cells": _drawn(layer["cells"].numbers, marks)}
    if "flips" in layer:
        drawn["flips"] = _drawn(layer["flips"].numbers, _FLIP_CHARACTERS)
    settings = {key: value for key, value in layer.items() if key not in ("legend", *drawn)}
    return settings | drawn, {marks[int(key)]: entry for key, entry in layer["legend"].items()}


def _tiles(conversion: Conversion) -> tuple[str | list[list[int]], Table]:
    """The value of `tiles`, and the legend that it needs."""
    tiles, characters = conversion.tiles, conversion.characters
    if not characters:
        others = [number for number in np.unique(tiles).tolist() if not 0 <= number <= 9]
        if others and (tiles.size <= _MOST_IN_ARRAYS or len(others) > len(_CODE_POINTS)):
            return tiles.tolist(), {}
        characters = {digit: str(digit) for digit in range(10)}
        characters |= dict(zip(others, map(chr, _CODE_POINTS), strict=False))
    legend = {mark: {"tile": n} for n, mark in characters.items() if mark not in BUILT_IN_LEGEND}
    return _drawn(tiles, characters), legend


def _drawn(grid: NDArray[Any], characters: Mapping[int, str]) -> str:
    numbers = sorted(characters)
    codes = np.array([ord(characters[number]) for number in numbers], "<u4")
    rows = np.pad(codes[np.searchsorted(numbers, grid)], ((0, 0), (0, 1)), constant_values=10)
    return rows.tobytes().decode("utf-32-le")


def _pairs(table: Table) -> Iterator[str]:
    for key, value in table.items():
        if key in _GRIDS and isinstance(value, str) and value.endswith("\n"):
            yield f"{key} = {_rows_text(value)}"
        elif key == "tiles" and isinstance(value, list):
            width = max(len(str(each(map(each, value)))) for each in (min, max))
            rows = (", ".join(f"{number:{width}}" for number in row) for row in value)
            yield "tiles = [\n" + "".join(f"  [{row}],\n" for row in rows) + "]"
        elif isinstance(value, list) and len(value) > 1 and _are_tables(value):
            yield f"{key_text(key)} = [\n" + "".join(f"  {value_text(n)},\n" for n in value) + "]"
        else:
            yield line_text(key, value)


def _rows_text(text: str) -> str:
    if "'''" not in text:
        return f"'''\n{text}'''"
    return '"""\n' + "".join(f"{value_text(row)[1:-1]}\n" for row in text.splitlines()) + '"""'
