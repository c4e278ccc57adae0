"""What is selected, and the commands on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from game.editor import names, places, placing, regions, shapes, things, zones
from game.editor.board import Board
from game.editor.shapes import Area, Spot
from game.editor.things import Thing
from game.editor.toml_edits import Keys
from game.editor.zones import Zone
from game.util import limits


@dataclass(frozen=True)
class Group:
    """Several things, without their ground."""

    things: tuple[Thing, ...]


Selected = Area | Thing | Group | Zone | None


class Selector:
    """Its changes are left open in the document; whoever calls it commits them."""

    clipboard: ClassVar[regions.Clip | None] = None  # shared, so that it reaches the next level

    def __init__(self, board: Board) -> None:
        self._board, self.document = board, board.document
        self.selection: Selected = None

    @property
    def chosen_things(self) -> list[Thing]:
        match self.selection:
            case Area() as area:
                return things.things_in(self.document, area.cells())
            case Group(listed):
                return list(listed)
            case Thing() as thing:
                return [thing]
        return []

    def select(self, listed: Sequence[Thing]) -> None:
        self.selection = Group(tuple(listed)) if listed[1:] else listed[0] if listed else None

    def select_alike(self) -> None:
        """Everything that is made from the same prefabs as what is selected."""
        wanted = [thing.entry.get("prefab") for thing in self.chosen_things]
        self.select(
            things.matching(self.document, lambda e: e.get("prefab") in wanted, limits.ENTITIES)
        )

    def toggle(self, thing: Thing) -> None:
        """Add it to the selection, or take it out."""
        chosen = self.chosen_things
        others = [each for each in chosen if each != thing]
        self.select(others if thing in chosen else [*chosen, thing])

    def change(self, values: Mapping[Keys, Any]) -> None:
        """Set values of every selected thing, or remove them by None."""
        chosen = self.chosen_things
        changed = things.change_all(self.document, chosen, values)
        for entry in {repr(thing.entry): thing.entry for thing in chosen}.values():
            names.follow(self._board, entry, things.with_values(entry, values))
        if not isinstance(self.selection, Area):
            self.select(changed)

    def _select_like(self, listed: Sequence[Thing]) -> None:
        """Each may have become a character, or a spawn table."""
        found = []
        for thing in listed:
            there = things.things_at(self.document, thing.spot)
            found += [each for each in there if each.entry == thing.entry][-1:]
        self.select(found)

    def _grab(self, spot: Spot) -> None:
        """Where things share a cell, each press takes the next."""
        chosen, standing = self.selection, things.things_at(self.document, spot)
        if isinstance(chosen, Area) and chosen.holds(*spot):
            return
        if not (isinstance(chosen, Group) and any(each in chosen.things for each in standing)):
            after = standing.index(chosen) + 1 if chosen in standing else 0
            self.selection = standing[after % len(standing)] if standing else None

    def move(self, across: float, down: float) -> None:
        chosen, document = self.selection, self.document
        if not (across or down):
            return
        if isinstance(chosen, Area):
            regions.move(self._board, chosen, int(across), int(down))
            self.selection = chosen.moved(int(across), int(down)).within(*document.size)
        elif isinstance(chosen, Zone):
            area = chosen.area.moved(int(across), int(down))
            self.selection = zones.reshape(document, chosen, area)
        else:
            self._move_things(across, down)

    def _move_things(self, across: float, down: float) -> None:
        """Each takes its route along."""
        listed = self.chosen_things
        for index, thing in enumerate(listed):
            if values := places.moves_in(self._board.rules, thing.entry, across, down):
                listed[index] = things.change(self.document, thing, values)
        things.move(self.document, listed, across, down)
        self._arrive([thing.moved(across, down) for thing in listed])

    def _arrive(self, listed: Sequence[Thing]) -> None:
        for thing in listed:
            placing.open_doorway(self._board, shapes.one(thing.spot), thing.entry)
        self._select_like(listed)

    def _put_down(self, clip: regions.Clip, spot: Spot) -> None:
        placed = regions.paste(self._board, clip, spot)
        if clip.tiles is None:
            self._arrive(placed)
        else:
            self.selection = clip.area_at(spot).within(*self.document.size)

    def copy(self) -> None:
        if isinstance(self.selection, Area):
            Selector.clipboard = regions.copy(self._board, self.selection)
        elif listed := self.chosen_things:
            left, top = map(min, zip(*(thing.spot for thing in listed), strict=True))
            placed = [places.carried(self._board.rules, each, -left, -top) for each in listed]
            Selector.clipboard = regions.Clip(None, placed)

    def cut(self) -> None:
        if not isinstance(self.selection, Zone):
            self.copy()
            self.delete()

    def delete(self) -> None:
        if isinstance(self.selection, Area):
            regions.clear(self.document, self.selection.cells())
        elif isinstance(self.selection, Zone):
            self.document.set(("zone", self.selection.number), None)
        else:
            things.remove(self.document, self.chosen_things)
        self.selection = None

    def crop(self) -> None:
        if isinstance(self.selection, Area):
            regions.resize(self._board, self.selection)
            self.selection = None
