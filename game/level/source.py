"""A level's TOML text: its tables, and the line on which each key stands."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from game.level.definitions import BuiltIns, Table
from game.level.importing import Conversion, Options, convert, is_foreign
from game.level.importing.writing import level_text
from game.level.line_finder import LineFinder
from game.level.problems import Findings, MapRow, Place, Problem
from game.level.toml_limits import TABLES_TOO_DEEP, check_text, place_too_deep
from game.level.toml_text import STRING_OR_COMMENT
from game.util.files import FileError, read_text

_TILES_OPENING = re.compile(r"""^[ \t]*+["']?tiles["']?[ \t]*=[ \t]*["']{3}(?:\r?\n)?""", re.M)
_SYNTAX_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


class Source:
    seats: tuple[str, ...] = ()  # the line-up that lineup.py put over the file's own
    has_shared = False  # its table includes what its pack shares; see pack.py
    built_ins: BuiltIns | None = None  # those of its own time, if it comes out of a replay

    def __init__(self, path: Path, text: str | None = None) -> None:
        """Raises FileError unless it is TOML, or a Tiled map or a tile array to convert."""
        self.path, self.is_from_disk = path, text is None
        self.conversion: Conversion | None = None
        self.lent_pictures: dict[str, Path] = {}  # of a Tiled map that is being edited, by name
        if text is None and is_foreign(path):
            self.conversion = convert(path, Options(path.parent))
            text = level_text(self.conversion)
        self.text = read_text(path) if text is None else text
        self.table = self._parse()
        if place := place_too_deep(self.table):
            raise FileError(path, TABLES_TOO_DEEP, self.line_of(place))

    @classmethod
    def converted(cls, path: Path, options: Options) -> "Source":
        conversion = convert(path, options)
        source = cls(path, level_text(conversion))
        source.conversion, source.is_from_disk = conversion, True
        return source

    @classmethod
    def of_table(cls, path: Path, table: Table) -> "Source":
        """A level that has no text of its own. `path` is named in its problems."""
        if place_too_deep(table):
            raise FileError(path, TABLES_TOO_DEEP)
        source = cls(path, "")
        source.table = table
        return source

    def with_prefabs(self, prefabs: Collection[str]) -> "Source":
        """A Tiled map's objects may name a mod's prefabs, which are known only once it loads."""
        if self.conversion is None or not self.conversion.left_out_objects:
            return self
        return self.converted(self.path, replace(self.conversion.options, mods_prefabs=prefabs))

    def _parse(self) -> Table:
        bare = STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), self.text)
        check_text(self.path, bare)
        try:
            return tomllib.loads(self.text)
        except ValueError as error:
            raise self._syntax_error(str(error)) from error

    def _syntax_error(self, message: str) -> FileError:
        found = _SYNTAX_ERROR.fullmatch(message)
        if not found:
            return FileError(self.path, f"this is not valid TOML: {message}")
        lines = self.text.rstrip().split("\n")
        if not found[2]:
            cause = f"this is not valid TOML: {found[1]} at the end of the file."
            return FileError(self.path, f"{cause} Is a quote or a bracket left open?", len(lines))
        line, column = min(int(found[2]), len(lines)), int(found[3])
        near = lines[line - 1][max(column - 30, 0) : column + 30].strip()
        cause = f"this is not valid TOML: {found[1]} at column {column}, in {near!r}."
        return FileError(self.path, cause, line)

    def problems(self, findings: Findings) -> list[Problem]:
        listed = [Problem(self.line_of(place), how, why) for place, how, why in findings.items]
        listed += self.conversion.warnings if self.conversion else []
        return sorted(listed, key=lambda problem: problem.line)

    def line_of(self, place: Place) -> int:
        """The line of a place or, if the file lacks it, of the nearest table around it."""
        if self.conversion:
            return self.conversion.line_of(place)
        if place and isinstance(place[-1], MapRow):
            return self.line_of(place[:-1]) + place[-1].lines_down * bool(self._tiles_opening)
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines[place] if place else 1

    @property
    def tiles_start_below(self) -> bool:
        """Whether the tile text begins with the line break that TOML drops."""
        return self._tiles_opening.endswith("\n")

    @cached_property
    def _tiles_opening(self) -> str:
        """Empty unless the tile text is a multi-line string."""
        found = _TILES_OPENING.search(self.text)
        return found[0] if found else ""

    @cached_property
    def _lines(self) -> dict[Place, int]:
        return LineFinder(self.text).lines
