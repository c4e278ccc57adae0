"""A document's map and rules in the form that the game draws, kept up change by change."""

from collections.abc import Sequence

import numpy as np

from game.editor.document import Document, Patch
from game.editor.flips import flips_of
from game.editor.legend import Legend
from game.editor.rules import Rules, without_map
from game.physics.tilemap import TileMap

_MOST_SET_SINGLY = 2_000  # cells; for more, making the map anew is quicker


class Board:
    def __init__(self, document: Document, chosen_mods: Sequence[str] = ()) -> None:
        self.document, self.chosen_mods = document, tuple(chosen_mods)
        self._read_rules()
        self.things_revision = 0  # changes whenever a thing may have
        self._layout = document.layout
        self._rebuild()

    def _read_rules(self) -> None:
        document, self._link = self.document, self.document.linked_map
        line = self._link.line if self._link else ""
        self.rules = Rules(document.origin, document.layout.rules, self.chosen_mods, line)

    def _rebuild(self) -> None:
        document, level = self.document, self.rules.level
        self._grid, self._legend = document.grid, document.legend
        numbers, settings = self._legend.tiles_of(document.codes), level.settings
        self.tiles = TileMap(numbers, level.tile_kinds, settings.tile_size, settings.wrap)
        self.tiles.flips = flips_of(document)
        self.things_revision += 1
        document.patches_to_show.clear()

    def catch_up(self) -> None:
        document, patches = self.document, self.document.patches_to_show
        is_outdated = document.grid is not self._grid
        if document.linked_map is not self._link:
            self._read_rules()
        if document.layout is not self._layout:
            is_outdated |= document.layout.rules.get("flips") != self._layout.rules.get("flips")
            self._layout = document.layout
            self.things_revision += 1
            is_outdated |= _disagree(self._legend, document.legend)
            self._legend = document.legend
            if without_map(document.layout.rules) != self.rules.table:
                self._read_rules()
                is_outdated = True
        is_large = sum(len(patch.after) for patch in patches) > _MOST_SET_SINGLY
        if is_outdated or is_large or not all(map(self._show, patches)):
            self._rebuild()
        patches.clear()

    def _show(self, patch: Patch) -> bool:
        """False if the map has to be made anew for it."""
        numbers = self._legend.tiles_of(patch.after).tolist()
        if patch.grid is not self._grid or not self.tiles.kinds.keys() >= set(numbers):
            return False
        for row, column, number in zip(
            *(each.tolist() for each in patch.cells), numbers, strict=True
        ):
            self.tiles.set(column, row, number)
        if np.isin([patch.before, patch.after], self._legend.thing_codes).any():
            self.things_revision += 1
        return True


def _disagree(old: Legend, new: Legend) -> bool:
    """Whether a character that may be on the map has changed its tile."""
    return any(
        code in old.cells and old.cells[code].tile != cell.tile for code, cell in new.cells.items()
    )
