"""What a converter is asked for, and what it gives."""

from collections.abc import Collection
from dataclasses import dataclass, field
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
    mods_prefabs: Collection[str] = ()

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
    left_out_objects: bool = False

    def warn(self, line: int, message: str) -> None:
        self.warnings.append(Problem(line, "warning", message))

    def line_of(self, place: Place) -> int:
        """The original's line for a place in the level."""
        if place and isinstance(place[-1], MapRow):
            place = "tiles", place[-1].lines_down - 1
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)
