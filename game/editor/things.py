"""What stands on the map. A thing is a character of the map's text, or a spawn table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from math import floor
from typing import Any, NamedTuple

import numpy as np

from game.editor import flips
from game.editor.document import Cells, Document
from game.editor.layout import Layout
from game.editor.legend import Cell, table_at
from game.editor.shapes import Area, Spot, one
from game.editor.toml_edits import Keys, with_value
from game.level.definitions import Table
from game.level.model import Settings
from game.util import limits


class Thing(NamedTuple):
    entry: Table  # its prefab and components, without its place or its tile
    column: float  # whole numbers are tile centres
    row: float
    number: int | None = None  # among the spawn tables; None for a character

    @property
    def spot(self) -> Spot:
        return floor(self.column + 0.5), floor(self.row + 0.5)

    @property
    def identity(self) -> object:
        """It stays the same as the thing's values change."""
        return self.spot if self.number is None else self.number

    @property
    def name(self) -> str:
        return str(self.entry.get("prefab", "components"))

    def moved(self, across: float, down: float) -> "Thing":
        return self._replace(column=self.column + across, row=self.row + down)


def _number(value: Any, otherwise: float) -> float:
    return value if type(value) in (int, float) and abs(value) <= limits.DISTANCE else otherwise


def _tile_size(layout: Layout) -> float:
    return max(_number(layout.rules.get("tile_size"), Settings.tile_size), 1)


@lru_cache(maxsize=2)
def spawned(layout: Layout) -> list[Thing]:
    """The things of the spawn tables. One without a valid place is put at the top left."""
    return _of_tables(layout.spawns, _tile_size(layout))


def of_linked_map(document: Document) -> list[Thing]:
    """Those that are shown, but changed only in Tiled."""
    link = document.linked_map
    return _of_tables(link.things, link.tile_size) if link else []


def _of_tables(spawns: Sequence[Table], tile_size: float) -> list[Thing]:
    things = []
    for number, table in enumerate(spawns):
        entry = {key: value for key, value in table.items() if key not in ("at", "Position")}
        things.append(Thing(entry, *_place_of(table, tile_size), number))
    return things


def _place_of(spawn: Table, tile_size: float) -> tuple[float, float]:
    """A Position, in px, overrides `at` axis by axis."""
    at, position = spawn.get("at"), table_at(spawn, "Position")
    column, row = at if isinstance(at, list) and len(at) == 2 else (0, 0)
    return (
        _number(position["x"], 0) / tile_size - 0.5 if "x" in position else _number(column, 0),
        _number(position["y"], 0) / tile_size - 0.5 if "y" in position else _number(row, 0),
    )


@lru_cache(maxsize=2)
def _spawned_by_spot(layout: Layout) -> dict[Spot, list[Thing]]:
    by_spot: dict[Spot, list[Thing]] = {}
    for thing in spawned(layout):
        by_spot.setdefault(thing.spot, []).append(thing)
    return by_spot


def spawned_in(document: Document, cells: Cells) -> list[Thing]:
    by_spot = _spawned_by_spot(document.layout)
    spots = zip(cells[1].tolist(), cells[0].tolist(), strict=True) if by_spot else ()
    return [thing for spot in spots if spot in by_spot for thing in by_spot[spot]]


def _written_in(document: Document, cells: Cells) -> list[Thing]:
    rows, columns = on_map(document, cells)
    has_thing = np.isin(document.codes[rows, columns], document.legend.thing_codes)
    spots = zip(columns[has_thing].tolist(), rows[has_thing].tolist(), strict=True)
    return [Thing(document.cell_at(*spot).thing, *spot) for spot in spots]


def things_in(document: Document, cells: Cells) -> list[Thing]:
    return _written_in(document, cells) + spawned_in(document, cells)


def things_at(document: Document, spot: Spot) -> list[Thing]:
    return things_in(document, one(spot))


def matching(
    document: Document, test: Callable[[Table], object], most: int, with_linked: bool = False
) -> list[Thing]:
    """The first things whose entries pass a test, which is put once to each that differs."""
    verdicts: dict[str, object] = {}

    def passes(entry: Table) -> object:
        if (likeness := repr(entry)) not in verdicts:
            verdicts[likeness] = test(entry)
        return verdicts[likeness]

    found, legend = [], document.legend
    if codes := [code for code in legend.thing_codes if passes(legend.cells[code].thing)]:
        for row, column in np.argwhere(np.isin(document.codes, codes))[:most].tolist():
            found.append(Thing(document.cell_at(column, row).thing, column, row))
    listed = spawned(document.layout) + (of_linked_map(document) if with_linked else [])
    return (found + [each for each in listed if passes(each.entry)])[:most]


def entries(document: Document) -> list[Table]:
    """Each different one that stands in the level."""
    legend = document.legend
    written = [code for code in legend.thing_codes if (document.codes == code).any()]
    listed = [legend.cells[code].thing for code in written]
    listed += [each.entry for each in spawned(document.layout) + of_linked_map(document)]
    return list({repr(entry): entry for entry in listed}.values())


def players(document: Document) -> dict[Any, Thing]:
    """The first body of each player, by number."""
    codes = [code for code, cell in document.legend.cells.items() if _player_of(cell.thing)]
    rows, columns = np.nonzero(np.isin(document.codes, codes))
    found = _written_in(document, (rows, columns)) + spawned(document.layout)
    found += of_linked_map(document)
    return {number: thing for thing in found[::-1] if (number := _player_of(thing.entry))}


def _player_of(entry: Table) -> float:
    """0 if it is nobody's body."""
    has_component = entry.get("Player", False) is not False
    by_component = table_at(entry, "Player").get("number", 1) if has_component else 0
    return _number(entry.get("player", by_component), 0)


def on_map(document: Document, cells: Cells) -> Cells:
    is_inside = document.holds(cells[1], cells[0])
    return cells[0][is_inside], cells[1][is_inside]


def rewrite(document: Document, cells: Cells, change: Callable[[Cell], Cell]) -> None:
    """A cell whose meaning stays keeps its character."""
    cells = on_map(document, cells)
    old, which = np.unique(document.codes[cells], return_inverse=True)
    new = old.copy()
    for index, code in enumerate(old.tolist()):
        cell = document.legend.cell_of(code)
        is_stray = document.legend.is_text and code not in document.legend.cells
        if (wanted := change(cell)) != cell or is_stray:
            new[index] = document.code_for(wanted)
    document.write(cells, new[which])


def paint(document: Document, cells: Cells, tile: int) -> None:
    """Things stay where they are, on the new ground."""
    rewrite(document, cells, lambda cell: cell._replace(tile=tile))
    flips.put(document, on_map(document, cells), 0)


def place(document: Document, cells: Cells, entry: Table) -> None:
    """One on each cell, in place of what stood there."""
    cells = on_map(document, cells)
    standing = spawned_in(document, cells)
    remove(document, [thing for thing in standing if thing.entry != entry])
    taken = {thing.spot for thing in standing if thing.entry == entry}
    if document.legend.is_text and not taken:
        rewrite(document, cells, lambda cell: cell._replace(thing=entry))
        return
    spots = zip(cells[1].tolist(), cells[0].tolist(), strict=True)
    add(document, [Thing(entry, *spot) for spot in spots if spot not in taken])


def add(document: Document, things: Iterable[Thing]) -> None:
    """As characters where that can be done, or else as spawn tables."""
    tables = []
    for thing in things:
        if _fits_as_character(document, thing):
            cell = document.cell_at(*thing.spot)._replace(thing=thing.entry)
            document.write(one(thing.spot), np.array([document.code_for(cell)], np.int32))
        else:
            names = {key: thing.entry[key] for key in ("prefab", "player") if key in thing.entry}
            tables.append(names | {"at": _at(thing)} | thing.entry)
    if tables:
        document.set_layout(document.layout.with_spawns_added(tables))


def _fits_as_character(document: Document, thing: Thing) -> bool:
    is_centred = thing.spot == (thing.column, thing.row) and document.holds(*thing.spot)
    is_written = document.legend.is_text and thing.number is None and bool(thing.entry)
    return is_written and is_centred and not document.cell_at(*thing.spot).thing


def _at(thing: Thing) -> list[float]:
    return [
        int(each) if each == int(each) else round(each, 6) for each in (thing.column, thing.row)
    ]


def remove(document: Document, things: Sequence[Thing]) -> None:
    if spots := [thing.spot for thing in things if thing.number is None]:
        columns, rows = np.array(spots).T
        rewrite(document, (rows, columns), lambda cell: cell._replace(thing={}))
    _change_spawns(document, {thing.number: None for thing in things if thing.number is not None})


def move(document: Document, things: Sequence[Thing], across: float, down: float) -> None:
    """A spawn table stays where it is in the file, with its comments."""
    size, changes = _tile_size(document.layout), {}
    for thing in things:
        if thing.number is not None:
            table, moved = document.layout.spawns[thing.number], thing.moved(across, down)
            values: dict[Keys, Any] = {}
            for axis, cells in (("x", moved.column), ("y", moved.row)):
                if axis in table_at(table, "Position"):
                    values["Position", axis] = round((cells + 0.5) * size, 6)
            changes[thing.number] = values | ({("at",): _at(moved)} if len(values) < 2 else {})
    _change_spawns(document, changes)
    written = [thing for thing in things if thing.number is None]
    remove(document, written)
    add(document, [thing.moved(across, down) for thing in written])


def change(document: Document, thing: Thing, values: Mapping[Keys, Any]) -> Thing:
    """Set values of one thing, or remove them by None. Others like it are left as they are."""
    return change_all(document, [thing], values)[0]


def change_all(
    document: Document, chosen: Sequence[Thing], values: Mapping[Keys, Any]
) -> list[Thing]:
    """A character whose every use is chosen keeps its place in the legend, and its comment."""
    _change_spawns(document, {each.number: values for each in chosen if each.number is not None})
    spots_by_code: dict[int, list[Spot]] = {}
    for column, row in (each.spot for each in chosen if each.number is None):
        spots_by_code.setdefault(int(document.codes[row, column]), []).append((column, row))
    for code, spots in spots_by_code.items():
        entry = with_values(document.legend.cell_of(code).thing, values)
        is_every_use = np.count_nonzero(document.codes == code) == len(spots)
        if entry and is_every_use and table_at(document.layout.rules, "legend", chr(code)):
            for keys, value in values.items():
                document.set(("legend", chr(code), *keys), value)
        else:
            columns, rows = np.array(spots).T
            rewrite(document, (rows, columns), partial(Cell._replace, thing=entry))
    return [each._replace(entry=with_values(each.entry, values)) for each in chosen]


def with_values(entry: Table, values: Mapping[Keys, Any]) -> Table:
    for keys, value in values.items():
        entry = with_value(entry, keys, value)
    return entry


def _change_spawns(document: Document, changes: Mapping[int, Mapping[Keys, Any] | None]) -> None:
    if changes:
        document.set_layout(document.layout.with_spawns_changed(changes))


def whole(document: Document) -> Area:
    return Area(0, 0, *document.size)
