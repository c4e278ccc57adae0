"""What the parts of one map's conversion share."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from game.level.definitions import Table
from game.level.importing.conversion import Conversion
from game.level.importing.tiled.gallery import Gallery
from game.level.importing.tiled.layers import Flattened
from game.level.importing.tiled.model import Map
from game.level.importing.tiled.project import Project
from game.level.importing.tiled.tilesets import Tilesets


@dataclass
class MapReading:
    path: Path
    map: Map
    flat: Flattened
    tilesets: Tilesets
    project: Project
    gallery: Gallery
    conversion: Conversion
    told: Table = field(default_factory=dict)  # the map's properties under its level's table
    pictured: set[int] = field(default_factory=set)  # the tiles that layers show
    _left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    @property
    def scale(self) -> tuple[float, float]:
        """The level's px for one of Tiled's, across and down."""
        size = self.conversion.table["tile_size"]
        return size / self.map.tilewidth, size / self.map.tileheight

    def cell_at(self, x: float, y: float) -> list[float]:
        """The [column, row] of one of Tiled's points. Whole numbers are the centres of tiles."""
        column, row = (
            x / self.map.tilewidth - self.flat.left,
            y / self.map.tileheight - self.flat.top,
        )
        return tidy((column - 0.5, row - 0.5))

    def note(self, line: int, message: str) -> None:
        """Of one object. Those with the same message are counted in its {objects}."""
        self._left_out[message].append(line)

    def warn_of_notes(self) -> None:
        for message, lines in self._left_out.items():
            count = f"{len(lines):,} object{'s' * (len(lines) > 1)}"
            self.conversion.warn(lines[0], message.replace("{objects}", count, 1))


def tidy(numbers: Iterable[float]) -> list[float]:
    """As a person would write them."""
    rounded = (round(float(each), 6) for each in numbers)
    return [int(each) if each.is_integer() else each for each in rounded]
