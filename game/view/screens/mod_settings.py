"""The settings that one mod declares."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.ecs.fields import FieldInfo
from game.engine.kept import Kept, options_of
from game.modding.loading import LoadedMods
from game.profile.mod_values import store_values, stored_values
from game.util.errors import GameError
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.ui.prompts import BACK, CHANGE, SELECT
from game.view.window import GameWindow


class ModSettingsScreen(ListScreen):
    hints = CHANGE, SELECT, BACK

    def __init__(self, window: GameWindow, mod: str) -> None:
        """It runs the mod's `setup`."""
        mods = LoadedMods()
        mods.load([], [mod])
        if mods.faults:
            raise GameError(mods.faults[0].place_and_cause)
        self.caption = f"Settings of {mod}"
        self._values = {
            kept: kept.completed(stored_values(kept, window.notices.warn))
            for kept in mods.registry.kept.values()
            if (kept.mod, kept.purpose) == (mod, "settings")
        }
        super().__init__(window)

    def items(self) -> list[Item]:
        rows = [self._row(kept, field) for kept in self._values for field in kept.fields.values()]
        reset = Item("Back to the defaults", self._reset, icon="retry")
        return [*rows, reset, Item("Back", self.back, icon="back")]

    def _row(self, kept: Kept, field: FieldInfo) -> Item:
        now, label = self._values[kept][field.name], field.name.replace("_", " ").capitalize()
        options = options_of(field)
        options = options if now in options else sorted([*options, now])  # as typed into the file
        row = choice(label, options, now, partial(self._set, kept, field), partial(_shown, field))
        return replace(row, value=field, state=now if field.type is bool else None)

    def _set(self, kept: Kept, field: FieldInfo, value: Any) -> None:
        self._store(kept, {field.name: value})

    def _reset(self) -> None:
        for kept in self._values:
            self._store(kept, kept.completed({}))

    def _store(self, kept: Kept, changes: dict[str, Any]) -> None:
        if notice := store_values(kept, changes):
            self.window.notices.warn(notice)
        self._values[kept] |= changes
        self.refresh()

    def draw_details(self, box: Box) -> None:
        item, paragraphs = self.menu.selected, []
        if isinstance(field := item.value, FieldInfo):
            usual = f"The default is {_shown(field, field.default)}."
            if field.about.role == "play":
                usual += " Runs with another value keep their own records, and earn no medal."
            paragraphs = [(field.about.meaning, theme.TEXT), (usual, theme.MUTED)]
        self.draw_about(box, "gear", item.label, *paragraphs)


def _shown(field: FieldInfo, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else f"{value:g} {field.about.unit}".strip()
