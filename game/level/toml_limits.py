"""Refusing TOML on which tomllib, or Python after it, would be slow or fail."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.level.problems import Place
from game.level.tilemap import TOO_LARGE
from game.util import limits
from game.util.files import FileError

_DEEPEST = 32  # parts of a key, brackets within brackets, or tables within tables
_MOST_DIGITS = 1_000  # Python refuses to print a number of a few thousand
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_DEEPEST}}}")
_LONG_NUMBER = re.compile(rf"\b[0-9]\w{{{_MOST_DIGITS}}}")
_TILE_ROWS = re.compile(r"^[ \t]*+tiles[ \t]*+=[ \t]*+\[((?:[\s,s]*+\[[^\[\]]*+\])++)", re.M)
TABLES_TOO_DEEP = f"tables nest past the limit of {_DEEPEST}."


def check_text(path: Path, bare: str) -> None:
    """`bare` is the text with an s in place of each string and comment."""
    for offset, cause in _excesses(bare):
        raise FileError(path, cause, bare.count("\n", 0, offset) + 1)


def _excesses(bare: str) -> Iterator[tuple[int, str]]:
    if (rows := _TILE_ROWS.search(bare)) and _pass_the_side(rows[1]):
        yield rows.start(), TOO_LARGE
    if key := _LONG_KEY.search(bare):
        yield key.start(), f"a key passes the limit of {_DEEPEST} parts."
    if number := _LONG_NUMBER.search(bare):
        yield number.start(), f"a number passes the limit of {_MOST_DIGITS:,} digits."
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
        if depth > _DEEPEST:
            yield bracket.start(), f"brackets nest past the limit of {_DEEPEST}."


def _pass_the_side(rows: str) -> bool:
    """tomllib takes seconds over each million tiles, so they are counted first."""
    return rows.count("[") > limits.MAP_SIDE or any(
        row.strip(" \t\r\n,s").count(",") >= limits.MAP_SIDE for row in rows.split("]")
    )


def place_too_deep(value: dict[str, Any] | list[Any], place: Place = ()) -> Place | None:
    """Dotted keys within brackets multiply each other's depth, so the text's limits fall short."""
    if len(place) > _DEEPEST:
        return place
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list) and (deep := place_too_deep(inner, (*place, key))):
            return deep
    return None
