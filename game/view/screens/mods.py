"""Turning mods on for every level."""

from functools import partial

from game.modding.finding import ModSource, installed_mods, user_mods_folder
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item
from game.view.ui.prompts import BACK, SELECT


class ModsScreen(ListScreen):
    caption = "Mods"
    hints = SELECT._replace(does="Turn on or off"), BACK

    def items(self) -> list[Item]:
        turned_on = self.window.settings.mods
        # One that has gone missing is listed too, so that it can be turned off.
        found: dict[str, ModSource | None] = dict.fromkeys(turned_on)
        found |= {source.name: source for source in reversed(installed_mods())}
        items = [
            Item(
                name,
                partial(self._toggle, name),
                "on" if name in turned_on else "off",
                _about(found[name]),
                state=name in turned_on,
            )
            for name in sorted(found)
        ]
        return [*items, Item("Back", self.back, icon="back")]

    def _toggle(self, name: str) -> None:
        settings = self.window.settings
        settings.mods = sorted({name} ^ set(settings.mods))
        self.refresh()
        self.window.save_settings()

    def draw_details(self, box: Box) -> None:
        self.draw_about(
            box,
            "puzzle",
            self.menu.selected.label,
            (str(self.menu.selected.value or ""), theme.TEXT),
            (
                "A mod that is on applies to every level. Runs with it keep their own records.",
                theme.MUTED,
            ),
            (
                "A mod is a Python program with all your rights, so turn on only those you trust.",
                theme.AMBER,
            ),
            (f"Your mods go in {user_mods_folder()}", theme.MUTED),
        )


def _about(source: ModSource | None) -> str:
    return f"{source.summary()}\n{source.file}" if source else "This mod is no longer installed."
