"""What a converter is asked for, and what it gives."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.level.definitions import Table
from game.level.problems import MapRow, Place, Problem


@dataclass(frozen=True)
class Options:
    folder: Path  # in which the level will lie
    solid: Collection[range] = ()
    solid_layers: Collection[str] = ()
    tile_size: float | None = None  # px, in place of the map's own
    level: Table = field(default_factory=dict)  # the one whose `map` this is
    kept: Table = field(default_factory=dict)  # of the level that it replaces
    # Those of mods and of a pack: the table that declares each, and those that change it.
    more_prefabs: Mapping[str, Sequence[Table]] = field(default_factory=dict)

    def makes_solid(self, number: int) -> bool:
        return any(number in numbers for numbers in self.solid)


@dataclass
class Conversion:
    options: Options
    tiles: NDArray[np.int32]
    table: Table  # the level's other keys
    characters: dict[int, str] = field(default_factory=dict)  # by tile, if the map is drawn in them
    flips: NDArray[np.uint8] | None = None
    pictures: dict[str, Path] = field(default_factory=dict)  # by the file name in [images]
    lines: dict[Place, int] = field(default_factory=dict)  # in the original
    warnings: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # worth saying once, on import
    has_unknown_classes: bool = False
    files: list[Path] = field(default_factory=list)  # that the original refers to
    # Maps hold values that are meant for other programs. A fault at these places is no error.
    optional: set[Place] = field(default_factory=set)

    def warn(self, line: int, message: str) -> None:
        self.warnings.append(Problem(line, "warning", message))

    def leave_out(self, faults: Mapping[Place, str]) -> bool:
        """Take out the optional values among those that were refused. Whether there were any."""
        found: dict[Place, str] = {}
        for place, cause in faults.items():
            around = (place[:length] for length in range(len(place), 0, -1))
            if optional := next((each for each in around if each in self.optional), None):
                found.setdefault(optional, cause)
        said = {warning.message for warning in self.warnings}
        for place, cause in found.items():
            if (message := f"left out a property: {cause}") not in said:
                said.add(message)
                self.warn(self.line_of(place), message)
        for place in sorted(found, reverse=True):  # a list's later items first
            self.optional.remove(place)
            with suppress(LookupError):
                del reduce(getitem, place[:-1], self.table)[place[-1]]  # type: ignore[arg-type]
        return bool(found)

    def line_of(self, place: Place) -> int:
        """The original's line for a place in the level."""
        if place and isinstance(place[-1], MapRow):
            place = "tiles", place[-1].lines_down - 1
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)


def overlaid(base: Table, changes: Table) -> Table:
    """`changes` over `base`, and so for the tables within them."""
    both = {
        key: overlaid(base[key], value)
        for key, value in changes.items()
        if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | changes | both
