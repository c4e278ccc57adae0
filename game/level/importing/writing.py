"""Writing a conversion as a level file, with its pictures beside it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.level.definitions import Table
from game.level.importing.conversion import Conversion
from game.level.model import FORMAT
from game.level.tilemap import BUILT_IN_LEGEND, FLIP_MARKS
from game.level.toml_text import line_text, value_text
from game.util.files import read_bytes, write_atomically

_MOST_IN_ARRAYS = 128 * 128  # tiles; arrays are easier to read, but load 200 times slower than text
_CODE_POINTS = (
    *range(0x41, 0x5B),
    *range(0x61, 0x7B),
    *range(0x100, 0x250),
    *range(0x4E00, 0x9FA0),
)


def level_text(conversion: Conversion) -> str:
    table = {"format": FORMAT, **conversion.table}
    tiles, legend = _tiles(conversion)
    lines = [
        *_pairs({k: v for k, v in table.items() if not isinstance(v, dict) and k != "spawn"}),
        "",
        tiles,
    ]
    if conversion.flips is not None:
        lines += ["", _drawn("flips", conversion.flips, dict(enumerate(FLIP_MARKS)))]
    sections = [("[legend]", legend), ("[images]", table.get("images", {}))]
    sections += [(f"[tile.{number}]", kind) for number, kind in table.get("tile", {}).items()]
    sections += [("[[spawn]]", spawn) for spawn in table.get("spawn", [])]
    for header, values in sections:
        if values or header.startswith("[tile."):
            lines += ["", header, *_pairs(values)]
    return "\n".join(lines) + "\n"


def copy_pictures(conversion: Conversion) -> list[str]:
    """Into the level's folder. Returns the names of those that were not there yet."""
    folder = conversion.options.folder
    lacking = [name for name in conversion.pictures if not (folder / name).exists()]
    for name in lacking:
        write_atomically(folder / name, read_bytes(conversion.pictures[name]))
    return lacking


def _tiles(conversion: Conversion) -> tuple[str, Table]:
    """The `tiles` key, and the legend that it needs."""
    tiles, characters = conversion.tiles, conversion.characters
    if not characters:
        numbers = np.unique(tiles).tolist()
        others = [number for number in numbers if not 0 <= number <= 9]
        if others and (tiles.size <= _MOST_IN_ARRAYS or len(others) > len(_CODE_POINTS)):
            width = max(len(str(number)) for number in numbers)
            rows = (", ".join(f"{number:{width}}" for number in row) for row in tiles.tolist())
            return "tiles = [\n" + "".join(f"  [{row}],\n" for row in rows) + "]", {}
        characters = {digit: str(digit) for digit in range(10)}
        characters |= dict(zip(others, map(chr, _CODE_POINTS), strict=False))
    legend = {mark: {"tile": n} for n, mark in characters.items() if mark not in BUILT_IN_LEGEND}
    return _drawn("tiles", tiles, characters), legend


def _drawn(key: str, grid: NDArray[Any], characters: Mapping[int, str]) -> str:
    numbers = sorted(characters)
    codes = np.array([ord(characters[number]) for number in numbers], "<u4")
    rows = np.pad(codes[np.searchsorted(numbers, grid)], ((0, 0), (0, 1)), constant_values=10)
    text = rows.tobytes().decode("utf-32-le")
    if "'''" not in text:
        return f"{key} = '''\n{text}'''"
    return (
        f'{key} = """\n'
        + "".join(f"{value_text(row)[1:-1]}\n" for row in text.splitlines())
        + '"""'
    )


def _pairs(table: Table) -> Iterator[str]:
    return (line_text(key, value) for key, value in table.items())
