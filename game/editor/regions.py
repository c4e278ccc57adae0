"""Copying, moving and clearing a rectangle of the map, and changing the map's size."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.editor import flips, places, things, zones
from game.editor.board import Board
from game.editor.document import Cells, Document, Grid
from game.editor.flips import Flips, flips_of
from game.editor.legend import Cell, table_at
from game.editor.map_styles import Codes
from game.editor.shapes import Area, Spot
from game.util import limits
from game.util.errors import GameError


@dataclass(frozen=True)
class Clip:
    """What was copied. It holds no characters, so it can be pasted into any level."""

    tiles: Codes | None  # None if a thing was copied without its ground
    things: list[things.Thing]  # placed from the top left cell
    flips: Flips | None = None  # in reading order

    def area_at(self, spot: Spot) -> Area:
        rows, columns = (1, 1) if self.tiles is None else self.tiles.shape
        return Area(*spot, columns, rows)


def copy(board: Board, area: Area) -> Clip:
    document = board.document
    tiles = document.legend.tiles_of(document.codes[area.cells()]).reshape(area.rows, -1)
    standing = things.things_in(document, area.cells())
    placed = [places.carried(board.rules, each, -area.left, -area.top) for each in standing]
    marks = flips_of(document)
    return Clip(tiles, placed, None if marks is None else marks[area.cells()])


def clear(document: Document, cells: Cells) -> None:
    things.remove(document, things.spawned_in(document, cells))
    things.rewrite(document, cells, lambda _: Cell(document.legend.floor, {}))
    flips.put(document, things.on_map(document, cells), 0)


def paste(board: Board, clip: Clip, spot: Spot) -> list[things.Thing]:
    """What would land outside the map is left out. Gives the things that were put down."""
    document = board.document
    if clip.tiles is not None:
        rows, columns = cells = clip.area_at(spot).cells()
        things.remove(document, things.things_in(document, things.on_map(document, cells)))
        for tile in np.unique(clip.tiles).tolist():
            is_this = clip.tiles.ravel() == tile
            things.paint(document, (rows[is_this], columns[is_this]), tile)
        if clip.flips is not None:
            is_kept = document.holds(columns, rows)
            flips.put(document, (rows[is_kept], columns[is_kept]), clip.flips[is_kept])
    placed = [places.carried(board.rules, thing, *spot) for thing in clip.things]
    placed = [thing for thing in placed if document.holds(*thing.spot)]
    things.add(document, placed)
    return placed


def move(board: Board, area: Area, across: int, down: int) -> None:
    """Characters, spawn tables and the places within it are carried. Floor is left behind."""
    document = board.document
    places.move(board, across, down, within=area)
    source, target = area.cells(), area.moved(across, down).cells()
    is_kept = document.holds(target[1], target[0])
    landing = target[0][is_kept], target[1][is_kept]
    codes, carried = document.codes[source], things.spawned_in(document, source)
    covered = [each for each in things.spawned_in(document, landing) if not area.holds(*each.spot)]
    things.move(document, carried, across, down)
    things.remove(document, covered)
    things.rewrite(document, source, lambda _: Cell(document.legend.floor, {}))
    document.write(landing, codes[is_kept])
    if (marks := flips_of(document)) is not None:
        flips.put(document, source, 0)
        flips.put(document, landing, marks[source][is_kept])


def resize(board: Board, area: Area) -> None:
    """Make this area the map. It may reach beyond the present one, where floor is added."""
    document = board.document
    if not (1 <= area.columns <= limits.MAP_SIDE and 1 <= area.rows <= limits.MAP_SIDE):
        raise GameError(f"A map has from 1 to {limits.MAP_SIDE:,} tiles a side.")
    if area == things.whole(document):
        return
    is_crop = area.within(*document.size) == area
    floor = 0 if is_crop else document.code_for(Cell(document.legend.floor, {}))
    codes = _cut_out(document.codes, area, floor)
    if (marks := flips_of(document)) is not None:
        flips.write(document, _cut_out(marks, area, 0))
    cut_off = [
        thing
        for thing in things.spawned(document.layout)
        if document.holds(*thing.spot) and not area.holds(*thing.spot)
    ]
    things.remove(document, cut_off)
    if area.left or area.top:
        things.move(document, things.spawned(document.layout), -area.left, -area.top)
        places.move(board, -area.left, -area.top)
        _move_layers(document, -area.left, -area.top)
    zones.trim(document, area.columns, area.rows)
    document.set_grid(Grid(codes, document.grid.rows_added_above - area.top))


def _move_layers(document: Document, across: int, down: int) -> None:
    """They stay whole, so what is cropped off comes back if the map grows again."""
    for name, layer in table_at(document.layout.rules, "layer").items():
        match layer.get("at", [0, 0]) if isinstance(layer, dict) else None:
            case [int() | float() as column, int() | float() as row]:
                at = [column + across, row + down]
                document.set(("layer", name, "at"), at if any(at) else None)


def _cut_out(grid: NDArray[Any], area: Area, beyond: int) -> NDArray[Any]:
    cut = np.full((area.rows, area.columns), beyond, grid.dtype)
    if kept := area.within(grid.shape[1], grid.shape[0]):
        cut[kept.moved(-area.left, -area.top).cells()] = grid[kept.cells()]
    return cut
