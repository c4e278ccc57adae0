"""A level's TOML text: its tables, and the line on which each key stands."""

import copy
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from game.level.definitions import BuiltIns, Table
from game.level.importing import Conversion, Options, convert, is_foreign
from game.level.importing.file_kinds import explained
from game.level.importing.writing import level_table, level_text
from game.level.line_finder import LineFinder
from game.level.linking import faults_of_link, linked_table, map_file, place_in_map
from game.level.problems import Findings, MapRow, Place, Problem, Severity
from game.level.toml_limits import TABLES_TOO_DEEP, check_text, place_too_deep
from game.level.toml_slips import syntax_slip
from game.level.toml_text import STRING_OR_COMMENT
from game.util.files import FileError, read_text

_TILES_OPENING = re.compile(r"""^[ \t]*+["']?tiles["']?[ \t]*=[ \t]*["']{3}(?:\r?\n)?""", re.M)


class Source:
    seats: tuple[str, ...] = ()  # the line-up that lineup.py put over the file's own
    has_shared = False  # its table includes what its pack shares; see pack.py
    built_ins: BuiltIns | None = None  # those of its own time, if it comes out of a replay
    conversion: Conversion | None = None  # of the file itself, or of its map
    link: Path | None = None  # the file that its `map` names

    def __init__(self, path: Path, text: str | None = None) -> None:
        """Raises FileError unless it is TOML, or a Tiled map or a tile array to convert."""
        self.path, self.is_from_disk = path, text is None
        self.lent_pictures: dict[str, Path] = {}  # of a Tiled map that is being edited, by name
        self._of_map: Table = {}
        if text is None and is_foreign(path):
            self._take(convert(path, Options(path.parent)))
            return
        try:
            self.text = read_text(path) if text is None else text
            self.table = self._parse()
        except FileError as error:
            raise (explained(path, error) if text is None else error) from None
        self._check_depth()
        if "map" in self.table:
            self._follow_link()

    @classmethod
    def converted(cls, path: Path, options: Options) -> "Source":
        source = cls(path, "")
        source.is_from_disk = True
        source._take(convert(path, options))
        return source

    @classmethod
    def of_table(cls, path: Path, table: Table) -> "Source":
        """A level that has no text of its own. `path` is named in its problems."""
        if place_too_deep(table):
            raise FileError(path, TABLES_TOO_DEEP)
        source = cls(path, "")
        source.table = table
        return source

    @cached_property
    def text(self) -> str:
        """That of a converted file is written only when it is wanted."""
        return level_text(self.table)

    @property
    def files(self) -> list[Path]:
        """All that it was read from: its own, and a map's with its tilesets and pictures."""
        of_map = [self.link or self.path, *self.conversion.files] if self.conversion else []
        return list(dict.fromkeys([self.path] * self.is_from_disk + of_map))

    def with_prefabs(self, prefabs: Mapping[str, Sequence[Table]]) -> "Source":
        """A Tiled map's objects may name the prefabs of a mod or a pack, which are known later."""
        if self.conversion is None or not self.conversion.has_unknown_classes:
            return self
        if prefabs == self.conversion.options.more_prefabs:
            return self
        options = replace(self.conversion.options, more_prefabs=prefabs)
        return self._with(convert(self.link or self.path, options))

    def without_faults(self, findings: Findings) -> "Source | None":
        """Less those of a map's optional values that were refused. None if there are none."""
        if self.conversion is None:
            return None
        errors = (
            (self._in_map(place), why) for place, how, why in findings.items if how == "error"
        )
        faults = {place: why for place, why in errors if place}
        conversion = copy.deepcopy(self.conversion) if faults else self.conversion
        return self._with(conversion) if conversion.leave_out(faults) else None

    def _with(self, conversion: Conversion) -> "Source":
        source = copy.copy(self)
        source._take(conversion)
        if self.seats:
            source.table["prefabs"] = self.table["prefabs"]
        return source

    def _take(self, conversion: Conversion) -> None:
        self.conversion, self._of_map, self.has_shared = conversion, level_table(conversion), False
        if self.link:
            self.table = linked_table(conversion.options.level, self._of_map)
        else:
            self.table = dict(self._of_map)
            vars(self).pop("text", None)
        self._check_depth()

    def _follow_link(self) -> None:
        level, folder = self.table, self.path.parent
        for place, cause in faults_of_link(level, folder):
            raise FileError(self.path, cause, self.line_of(place))
        file = map_file(level, folder)
        try:
            conversion = convert(
                file, Options(folder, (), level.get("solid_layers", ()), level=level)
            )
        except FileError as error:
            raise FileError(self.path, f"its map {error}", self.line_of(("map",))) from error
        self.link = file
        self._take(conversion)

    def _check_depth(self) -> None:
        if place := place_too_deep(self.table):
            raise FileError(self.path, TABLES_TOO_DEEP, self.line_of(place))

    def _parse(self) -> Table:
        bare = STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), self.text)
        check_text(self.path, bare)
        try:
            return tomllib.loads(self.text)
        except ValueError as error:
            raise FileError(self.path, *syntax_slip(self.text, str(error))) from error

    def problems(self, findings: Findings) -> list[Problem]:
        listed = [self.problem(*each) for each in findings.items]
        for warning in self.conversion.warnings if self.conversion else ():
            message = self._in_link(warning.line) + warning.message
            line = self.line_of(("map",)) if self.link else warning.line
            listed.append(Problem(line, warning.severity, message))
        return sorted(listed, key=lambda problem: problem.line)

    def line_of(self, place: Place) -> int:
        """The line of a place or, if the file lacks it, of the nearest table around it."""
        if self.conversion and not self.link:
            return self.conversion.line_of(place)
        if self._in_map(place):
            place = ("map",)
        if place and isinstance(place[-1], MapRow):
            return self.line_of(place[:-1]) + place[-1].lines_down * bool(self._tiles_opening)
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines[place] if place else 1

    def problem(self, place: Place, severity: Severity, message: str) -> Problem:
        """One that lies in the level's `map` starts with that file's name and line."""
        if self.conversion and (inner := self._in_map(place)):
            message = self._in_link(self.conversion.line_of(inner)) + message
        return Problem(self.line_of(place), severity, message)

    def _in_link(self, line: int) -> str:
        return f"{self.link.name}:{line}: " if self.link else ""

    def _in_map(self, place: Place) -> Place | None:
        if self.conversion is None:
            return None
        return place_in_map(self.conversion.options.level, self._of_map, place)

    @property
    def tiles_start_below(self) -> bool:
        """Whether the tile text begins with the line break that TOML drops."""
        return bool(self.conversion) or self._tiles_opening.endswith("\n")

    @cached_property
    def _tiles_opening(self) -> str:
        """Empty unless the tile text is a multi-line string."""
        found = _TILES_OPENING.search(self.text)
        return found[0] if found else ""

    @cached_property
    def _lines(self) -> dict[Place, int]:
        return LineFinder(self.text).lines
