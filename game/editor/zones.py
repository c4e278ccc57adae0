"""The named rectangles that rules speak of."""

from itertools import count
from typing import NamedTuple

from game.editor.document import Document
from game.editor.legend import tables_in
from game.editor.places import points_of
from game.editor.shapes import Area, Spot


class Zone(NamedTuple):
    number: int  # among the [[zone]] tables
    name: str
    area: Area

    @property
    def corner(self) -> Spot:
        """The cell by which it is resized."""
        return self.area.left + self.area.columns - 1, self.area.top + self.area.rows - 1


def zones_of(document: Document) -> list[Zone]:
    """Those that have a rectangle."""
    return [
        Zone(number, str(table.get("name", "")), Area(*table["rect"]))
        for number, table in enumerate(tables_in(document.layout.rules, "zone"))
        if points_of("area", table.get("rect"))
    ]


def zone_at(document: Document, spot: Spot) -> Zone | None:
    """The smallest, so that one inside another can be reached."""
    holding = [zone for zone in zones_of(document) if zone.area.holds(*spot)]
    return min(holding, key=lambda zone: zone.area.columns * zone.area.rows, default=None)


def add(document: Document, area: Area) -> Zone:
    tables = tables_in(document.layout.rules, "zone")
    taken = [table.get("name") for table in tables]
    name = next(name for n in count(1) if (name := f"zone {n}") not in taken)
    document.set(("zone", len(tables)), {"name": name, "rect": list(area)})
    return Zone(len(tables), name, area)


def reshape(document: Document, zone: Zone, area: Area) -> Zone:
    document.set(("zone", zone.number, "rect"), list(area))
    return zone._replace(area=area)


def trim(document: Document, columns: int, rows: int) -> None:
    """To a map of this size. One that lies wholly outside is left for its maker to move."""
    for zone in zones_of(document):
        reshape(document, zone, zone.area.within(columns, rows) or zone.area)
