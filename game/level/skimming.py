"""Reading just enough of a level's file to list it, in a time that ignores the size of its map."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

from game.level.definitions import Table

_END = 32 * 1024  # bytes that are read from each end of a longer file
_GRID = re.compile(
    r"""^[ \t]*(?:tiles|flips|cells)[ \t]*=[ \t]*"""
    r"""(?:('{3}|"{3})(?s:.*?)(?:\1|\Z)|\[[-+\d\s,\[\]]*(?:\]|\Z))""",
    re.MULTILINE,
)
_HEADER = re.compile(r"""^(?=[ \t]*\[\[?[ \t]*["']?[A-Za-z_])""", re.MULTILINE)
_WANTED = re.compile(r"""\s*\[\s*["']?(?:goal\b|prefabs["']?\s*(?:\]|\.\s*["']?player\d))""")


def skim(path: Path) -> Table:
    """Its plain keys, its goal and its seats. Of a file that is broken, nothing."""
    with suppress(OSError, ValueError, RecursionError):
        start, end = _ends_of(path)
        top, *tables = _HEADER.split(_GRID.sub("", start))
        if end:  # both are cut short, in the middle of a table
            tables = tables[:-1] + _HEADER.split(end)[1:]
        return tomllib.loads("\n".join([top, *filter(_WANTED.match, tables)]))
    return {}


def _ends_of(path: Path) -> tuple[str, str]:
    with path.open("rb") as file:
        start, end = file.read(2 * _END + 1), b""
        if len(start) > 2 * _END:
            file.seek(-_END, 2)
            start, end = start[:_END], file.read()
    return start.decode("utf-8-sig", "replace"), end.decode("utf-8", "replace")
