"""Turning mods on for every level."""

from functools import partial

from game.modding.finding import ModSource, installed_mods, user_mods_folder
from game.view.screens.listing import ListScreen
from game.view.screens.mod_settings import ModSettingsScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item
from game.view.ui.prompts import BACK, SELECT

_FOR_ANY, _WITH_LEVELS = "May change any level", "Bring their own levels"


class ModsScreen(ListScreen):
    caption = "Mods"
    hints = SELECT._replace(does="Turn on or off"), BACK

    def items(self) -> list[Item]:
        turned_on = self.window.settings.mods
        # One that has gone missing is listed too, so that it can be turned off.
        found: dict[str, ModSource | None] = dict.fromkeys(turned_on)
        found |= {source.name: source for source in reversed(installed_mods())}
        groups: dict[str, list[Item]] = {_FOR_ANY: [], _WITH_LEVELS: []}
        for name, source in sorted(found.items()):
            is_on, about = name in turned_on, _about(source)
            rows = groups[_WITH_LEVELS if source and source.keeps_to_its_levels() else _FOR_ANY]
            toggle = partial(self._toggle, name)
            rows.append(Item(name, toggle, "on" if is_on else "off", about, state=is_on))
            if source and "add_settings" in source.calls():
                settings = partial(self._open_settings, name)
                rows.append(Item(f"Settings of {name}", settings, value=about, icon="gear"))
        items = [item for title, rows in groups.items() if rows for item in (Item(title), *rows)]
        return [*items, Item("Back", self.back, icon="back")]

    def _open_settings(self, name: str) -> None:
        self.window.push(ModSettingsScreen(self.window, name))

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
                "A mod that is on applies to every level. Runs with it keep their own records, and "
                "a win earns its medal if the same keys win without the mod.",
                theme.MUTED,
            ),
            (
                "A mod is a Python program with all your rights, so turn on only those you trust.",
                theme.AMBER,
            ),
            (f"Your mods go in {user_mods_folder()}", theme.MUTED),
        )


def _about(source: ModSource | None) -> str:
    if source is None:
        return "This mod is no longer installed."
    levels = ", ".join(path.stem for path in source.levels()[:3])
    own = f"Its own levels ({levels}) turn it on by themselves.\n" if levels else ""
    return f"{source.summary()}\n{own}{source.file}"
