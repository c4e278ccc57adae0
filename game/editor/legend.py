"""What each code of a map means, and which code to write for a tile or a thing."""

import string
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from game.editor.map_styles import Codes
from game.editor.toml_edits import value_at
from game.level.definitions import Table
from game.level.tilemap import BUILT_IN_LEGEND
from game.util import limits

_FOR_TILES = ",:-=_;+%&^/|<>!?"
_FOR_THINGS = "*$o" + string.ascii_letters
_SPARE = range(0xC0, 0xD7A3)  # code points, of which the letters are taken


class Cell(NamedTuple):
    tile: int
    thing: Table  # a legend entry less its tile; empty on bare ground


def is_tile_number(value: Any) -> bool:
    return type(value) is int and -1 <= value <= limits.TILE_NUMBER


def table_at(table: Any, *keys: str | int) -> Table:
    """Empty where the file has nothing, or something that is no table."""
    found = value_at(table, keys)
    return found if isinstance(found, dict) else {}


def tables_in(table: Table, key: str) -> list[Table]:
    """A list such as [[zone]]. An item that is no table counts as an empty one."""
    listed = table.get(key)
    items = listed if isinstance(listed, list) else []
    return [each if isinstance(each, dict) else {} for each in items]


class Legend:
    def __init__(self, rules: Table, is_text: bool, shared: Table | None = None) -> None:
        """A map of nested arrays has no use for a legend: each code is the tile's number.

        `shared` is the level's pack.toml, whose characters it has too.
        """
        self.rules, self.is_text = rules, is_text
        self.floor: int = rules["floor"] if is_tile_number(rules.get("floor")) else 0
        own = table_at(rules, "legend")
        own = own | {
            key: each for key, each in table_at(shared, "legend").items() if key not in own
        }
        entries = own | {key: tile for key, tile in BUILT_IN_LEGEND.items() if key not in own}
        self.cells = {
            ord(key): self._cell(entry)
            for key, entry in entries.items()
            if is_text and len(key) == 1
        }
        self.thing_codes = [code for code, cell in self.cells.items() if cell.thing]
        self._tiles = np.zeros(max(self.cells, default=0) + 2, np.int32)
        self._tiles[list(self.cells)] = [cell.tile for cell in self.cells.values()]

    def _cell(self, entry: Any) -> Cell:
        thing = dict(entry) if isinstance(entry, dict) else {"tile": entry}
        tile = thing.pop("tile", self.floor)
        return Cell(tile if is_tile_number(tile) else 0, thing)

    def cell_of(self, code: int) -> Cell:
        return self.cells.get(code, Cell(0, {})) if self.is_text else Cell(code, {})

    def tiles_of(self, codes: Codes) -> Codes:
        return self._tiles.take(codes, mode="clip") if self.is_text else codes.copy()

    def code_of(self, cell: Cell) -> int | None:
        """The level's own characters come first. Never a space, which can pass for margin."""
        if not self.is_text:
            return cell.tile
        return next(
            (code for code, each in self.cells.items() if each == cell and code != 32), None
        )

    def entry_for(self, cell: Cell) -> Table:
        is_on_floor = cell.thing and cell.tile == self.floor
        return cell.thing if is_on_floor else cell.thing | {"tile": cell.tile}

    def free_characters(self, cell: Cell, in_use: Collection[int]) -> Iterator[str]:
        """Those that suggest the thing come first."""
        name = str(cell.thing.get("prefab", "")).split("_")[-1]
        apt = "@" * ("player" in cell.thing) + name[:1] + name[:1].upper()
        usual = apt + _FOR_THINGS + _FOR_TILES if cell.thing else _FOR_TILES + _FOR_THINGS
        for character in chain(usual, filter(str.isalpha, map(chr, _SPARE))):
            is_taken = ord(character) in self.cells or ord(character) in in_use
            if not is_taken and character.isprintable() and character not in " '\"\\":
                yield character
