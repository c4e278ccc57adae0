"""Reading a level's [layer.NAME] tables."""

import re
import textwrap
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.ecs.fields import settings_of
from game.level.decoration import Decoration, Grid, Layer, LayerSettings
from game.level.definitions import Table
from game.level.problems import Place
from game.level.tilemap import FLIP_MARKS
from game.level.values import Validator, quoted
from game.util import limits

T = TypeVar("T")
Cells = NDArray[np.int32]
MOST_LAYERS = 256
MOST_PICTURES = 20_000  # in a layer's legend, and in its `pictures`
MOST_CELLS = 4 * limits.MAP_SIDE**2  # in all layers together
_PARTS = ("cells", "flips", "legend", "pictures")
_EMPTY = {".": 0, " ": 0, "0": 0}
_NO_CELLS: Cells = np.zeros((0, 0), np.int32)


class LayerReader:
    def __init__(self, validator: Validator) -> None:
        self._validator, self._findings = validator, validator.findings
        self._cells_left = MOST_CELLS

    def read(self, tables: Table) -> tuple[Layer, ...]:
        """In the file's order, which is the order of drawing."""
        if len(tables) > MOST_LAYERS:
            self._findings.error(("layer",), f"this passes the limit of {MOST_LAYERS} layers.")
            return ()
        return tuple(self._layer(name, given) for name, given in tables.items())

    def _layer(self, name: str, given: Any) -> Layer:
        validator, place = self._validator, ("layer", name)
        table = validator.table(given, place, "a layer", "[layer.trees]")
        for key in table:
            if key == "tiles":
                self._findings.error((*place, key), "a layer's grid is called cells, not tiles.")
            elif key not in (known := (*settings_of(LayerSettings), *_PARTS)):
                validator.unknown_key((*place, key), "layer field", known)
        plain = {key: value for key, value in table.items() if key in settings_of(LayerSettings)}
        settings = self._made(LayerSettings, plain, place, "layer") or LayerSettings()
        entries = validator.table(table.get("legend", {}), (*place, "legend"), "legend", "{ … }")
        listed = table.get("pictures", [])
        if not isinstance(listed, list) or max(len(listed), len(entries)) > MOST_PICTURES:
            message = f"pictures is a list; it and the legend hold {MOST_PICTURES:,} at most."
            self._findings.error((*place, "pictures"), message)
            entries, listed = {}, []
        numbers, legend = dict(_EMPTY), []
        for key, entry in entries.items():
            numbers[key] = 0
            if decoration := self._decoration(entry, (*place, "legend", key)):
                legend.append(decoration)
                numbers[key] = len(legend)
        pictures = [
            self._decoration(each, (*place, "pictures", n)) for n, each in enumerate(listed)
        ]
        cells = self._grid(table.get("cells", ""), numbers, (*place, "cells"))
        flips = self._flips(table["flips"], cells, (*place, "flips")) if "flips" in table else None
        return Layer(name, settings, tuple(legend), cells, flips, tuple(filter(None, pictures)))

    def _decoration(self, given: Any, place: Place) -> Decoration | None:
        given, errors = {"image": given} if isinstance(given, str) else given, self._findings.errors
        table = self._validator.table(given, place, "a picture", '{ image = "rock" }')
        is_table = self._findings.errors == errors
        return self._made(Decoration, table, place, "picture") if is_table else None

    def _made(self, kind: type[T], table: Table, place: Place, label: str) -> T | None:
        fields = self._validator.fields(kind, table, place, label)
        try:
            return kind(**fields) if len(fields) == len(table) else None
        except ValueError as error:
            self._findings.error(place, str(error))
            return None

    def _flips(self, given: Any, cells: Cells, place: Place) -> NDArray[np.uint8]:
        marks = {mark: number for number, mark in enumerate(FLIP_MARKS)} | _EMPTY
        found, flips = self._grid(given, marks, place), np.zeros(cells.shape, np.uint8)
        rows, columns = np.minimum(found.shape, cells.shape)
        flips[:rows, :columns] = found[:rows, :columns]
        return flips

    def _grid(self, given: Any, numbers: dict[str, int], place: Place) -> Cells:
        """From rows of characters or of numbers. Short rows end in nothing."""
        if isinstance(given, Grid):
            return given.numbers
        if isinstance(given, str):
            text = textwrap.dedent(re.sub(r"\A\s*\n", "", given)).rstrip()
            rows: list[Any] = [row.rstrip() for row in text.split("\n", limits.MAP_SIDE)]
        elif isinstance(given, list) and all(map(_is_row_of_numbers, given)):
            rows = given
        else:
            self._findings.error(place, f"{place[-1]} must be text, or rows of whole numbers.")
            return _NO_CELLS
        shape = len(rows), max(map(len, rows), default=0)
        self._cells_left -= shape[0] * shape[1]
        if max(shape) > limits.MAP_SIDE or self._cells_left < 0:
            limit = f"{limits.MAP_SIDE:,} cells a side, or of {MOST_CELLS:,} in all layers"
            self._findings.error(place, f"this passes the limit of {limit}.")
            return _NO_CELLS
        used = set().union(*rows)
        if unknown := {each for each in used if str(each) not in numbers}:
            row = next(number for number, row in enumerate(rows) if unknown.intersection(row))
            column, mark = next(each for each in enumerate(rows[row]) if each[1] in unknown)
            known = "the layer's legend" if place[-1] == "cells" else quoted(FLIP_MARKS)
            self._findings.error(place, f"{quoted(mark)} at [{column}, {row}] is not in {known}.")
            return _NO_CELLS
        number_of, cells = {each: numbers[str(each)] for each in used}, np.zeros(shape, np.int32)
        for line, marks in zip(cells, rows, strict=True):
            line[: len(marks)] = list(map(number_of.__getitem__, marks))
        return cells


def _is_row_of_numbers(row: Any) -> bool:
    return isinstance(row, list) and set(map(type, row)) <= {int}
