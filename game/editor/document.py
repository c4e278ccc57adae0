"""A level being edited, with every step that led to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.editor.layout import Layout
from game.editor.legend import Cell, Legend
from game.editor.map_styles import ArrayStyle, Codes, FloorStyle, LinkedStyle, Style, TextStyle
from game.editor.opening import MAP_LINE, MAP_MARK, Origin, linked_style, take_apart
from game.editor.toml_edits import Keys
from game.level.source import Source
from game.util.errors import GameError

BOM = "\ufeff"
Cells = tuple[NDArray[np.intp], NDArray[np.intp]]  # their rows, and their columns


class Grid(NamedTuple):
    codes: Codes
    rows_added_above: int = 0  # since it was opened, so that comments stay with their rows


class Patch(NamedTuple):
    grid: Grid
    cells: Cells
    before: Codes
    after: Codes


@dataclass(eq=False)
class Step:
    """What one undo takes back. It holds the changed cells only, never a copy of the map."""

    before: tuple[Layout, Grid]
    after: tuple[Layout, Grid]
    patches: list[Patch] = field(default_factory=list)


@dataclass(frozen=True)
class Snapshot:
    """The level at one moment, which another thread may read."""

    origin: Origin
    bom: str  # the byte order mark, if the file has one
    layout: Layout
    grid: Grid
    style: Style
    added_characters: frozenset[str]

    def text(self) -> str:
        layout, codes = self.layout, self.grid.codes
        for character in sorted(self.added_characters):
            if character in layout.rules.get("legend", ()) and not (codes == ord(character)).any():
                layout = layout.with_value(("legend", character), None)
        if isinstance(self.style, FloorStyle | LinkedStyle):
            line = self.style.write_line(codes, Legend(layout.rules, False).floor)
            return self.bom + layout.text.replace(MAP_LINE, line, 1)
        return self.bom + layout.text.replace(MAP_MARK, self.style.write(*self.grid), 1)

    def source(self) -> Source:
        """To check or to play. Arrays are handed over as they are, since parsing them is slow."""
        if not isinstance(self.style, ArrayStyle) or self.style.is_ragged:
            return self.origin.source(self.text().removeprefix(BOM))
        source = self.origin.source(self.layout.text)
        source.table["tiles"] = self.grid.codes.tolist()
        return source


class Document:
    """Changes gather in one step of the history until `commit`."""

    def __init__(self, origin: Origin, text: str) -> None:
        """Raises FileError unless the text is TOML and has a map. Other faults do not matter."""
        self.origin, self._bom = origin, BOM * text.startswith(BOM)
        self.layout, self._style = take_apart(origin, text.removeprefix(BOM))
        self.grid = Grid(self._style.codes.copy())
        self.revision = 0  # counts every change, undoing too
        self.patches_to_show: list[Patch] = []  # emptied by whoever draws the map
        self._shared = origin.shared
        self._legend = Legend(self.layout.rules, isinstance(self._style, TextStyle), self._shared)
        self._added_characters: set[str] = set()
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._open = self._new_step()

    @property
    def codes(self) -> Codes:
        return self.grid.codes

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return self.codes.shape[1], self.codes.shape[0]

    @property
    def legend(self) -> Legend:
        if self._legend.rules is not self.layout.rules:
            self._legend = Legend(self.layout.rules, self._legend.is_text, self._shared)
        return self._legend

    @property
    def linked_map(self) -> LinkedStyle | None:
        """If the map stays in another file."""
        return self._style if isinstance(self._style, LinkedStyle) else None

    def read_map_again(self) -> None:
        """A linked one. That is no step of the history, which never changes such a map."""
        if link := self.linked_map:
            link.note_files()
            source = self.snapshot().source()
            self._style = linked_style(source, link.line, len(self.layout.spawns))
            self.grid = Grid(self._style.codes)
            for step in (self._open, *self._done, *self._undone):
                step.before, step.after = (step.before[0], self.grid), (step.after[0], self.grid)
            self.revision += 1

    def _check_map_is_own(self) -> None:
        if link := self.linked_map:
            raise GameError(f"The ground is in {link.name}. Change it there; saving shows it here.")

    def holds(self, column: Any, row: Any) -> Any:
        """Whether a cell is on the map, or which of many are."""
        return (column >= 0) & (column < self.size[0]) & (row >= 0) & (row < self.size[1])

    def cell_at(self, column: int, row: int) -> Cell:
        return self.legend.cell_of(int(self.codes[row, column]))

    def snapshot(self) -> Snapshot:
        grid, added = self.grid._replace(codes=self.codes.copy()), self._added_characters
        return Snapshot(self.origin, self._bom, self.layout, grid, self._style, frozenset(added))

    def text(self) -> str:
        return self.snapshot().text()

    def set(self, keys: Keys, value: Any) -> None:
        """Anything but the map and the spawns. None removes the value."""
        changed = self.layout.with_value(keys, value)
        if changed.rules != self.layout.rules:
            self.set_layout(changed)

    def set_layout(self, layout: Layout) -> None:
        self.layout = layout
        self.revision += 1

    def set_grid(self, grid: Grid) -> None:
        self._check_map_is_own()
        self.grid = grid
        self.revision += 1

    def write(self, cells: Cells, codes: Codes) -> None:
        before = self.codes[cells]
        if (differs := before != codes).any():
            self._check_map_is_own()
            changed = cells[0][differs], cells[1][differs]
            patch = Patch(self.grid, changed, before[differs], codes[differs])
            self._open.patches.append(patch)
            self._apply(patch)

    def code_for(self, cell: Cell) -> int:
        """The legend gains a character if it has none for this."""
        if (code := self.legend.code_of(cell)) is not None:
            return code
        strays = set(
            np.unique(self._style.codes[~np.isin(self._style.codes, [*self.legend.cells])])
        )
        character = next(self.legend.free_characters(cell, strays))
        self.set(("legend", character), self.legend.entry_for(cell))
        self._added_characters.add(character)
        return ord(character)

    def commit(self) -> None:
        self._anchor_spaces()
        if self._has_open_changes:
            self._done.append(replace(self._open, after=(self.layout, self.grid)))
            self._undone.clear()
        self._open = self._new_step()

    def roll_back(self) -> None:
        """Drop the changes since the last commit."""
        if self._has_open_changes:
            self._take_back(self._open)

    @contextmanager
    def step(self) -> Iterator[None]:
        """All of the changes within are made, or none."""
        try:
            yield
            self.commit()
        finally:
            self.roll_back()

    @property
    def version(self) -> object:
        """The same object whenever undoing and redoing lead back to this point."""
        return self._open if self._has_open_changes else self._done[-1] if self._done else self

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self.commit()
        if self._done:
            self._undone.append(self._done.pop())
            self._take_back(self._undone[-1])

    def redo(self) -> None:
        self.commit()
        if self._undone:
            self._done.append(step := self._undone.pop())
            for patch in step.patches:
                self._apply(patch)
            self._arrive_at(step.after)

    @property
    def _has_open_changes(self) -> bool:
        layout, grid = self._open.before
        return bool(self._open.patches) or layout is not self.layout or grid is not self.grid

    def _new_step(self) -> Step:
        return Step((self.layout, self.grid), (self.layout, self.grid))

    def _take_back(self, step: Step) -> None:
        for patch in reversed(step.patches):
            self._apply(patch._replace(before=patch.after, after=patch.before))
        self._arrive_at(step.before)

    def _arrive_at(self, state: tuple[Layout, Grid]) -> None:
        self.layout, self.grid = state
        self.revision += 1
        self._open = self._new_step()

    def _apply(self, patch: Patch) -> None:
        patch.grid.codes[patch.cells] = patch.after
        self.patches_to_show.append(patch)
        self.revision += 1

    def _anchor_spaces(self) -> None:
        """Where spaces are tiles, an edge of nothing else would be read back as margin."""
        codes, space = self.codes, ord(" ")
        if space in self.legend.cells and self._has_open_changes:
            for edge, row in ((codes[0], 0), (codes[-1], len(codes) - 1), (codes[:, 0], 0)):
                if (edge == space).all():
                    visible = self.code_for(self.legend.cell_of(space))
                    self.write((np.array([row]), np.array([0])), np.array([visible], np.int32))
