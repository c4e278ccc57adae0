"""The settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from game.view.screens.controls import ControlsScreen
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.ui.prompts import BACK, CHANGE, SELECT
from game.view.window import GameWindow

_ICONS = {
    "music_volume": "music",
    "effects_volume": "speaker",
    "game_speed": "gauge",
    "reduced_motion": "waves",
    "show_ghost": "ghost",
}


class SettingsScreen(ListScreen):
    caption = "Settings"
    hints = CHANGE, SELECT, BACK

    def __init__(
        self, window: GameWindow, actions: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        """`actions` are a running level's, which include those of its mods."""
        self._actions = actions
        super().__init__(window)

    def items(self) -> list[Item]:
        window = self.window
        controls = Item(
            "Keys and buttons",
            lambda: window.push(ControlsScreen(window, self._actions)),
            value="Rebind any action, for each player and for gamepads.",
            icon="pad",
        )
        full_screen = choice(
            "Full screen", [False, True], window.fullscreen, self._toggle_full_screen, _on_or_off
        )
        set_quality = partial(self._set, "quality")
        return [
            controls,
            self._percent("Music", "music_volume", range(0, 101, 10), "How loud the music is."),
            self._percent("Effects", "effects_volume", range(0, 101, 10), "How loud all else is."),
            self._percent(
                "Game speed",
                "game_speed",
                range(50, 151, 10),
                "Slows or speeds the whole game. Times and medals go by the game's own clock.",
            ),
            replace(
                full_screen,
                value="F11 does this at any time.",
                icon="screen",
                state=window.fullscreen,
            ),
            self._switch(
                "Reduced motion",
                "reduced_motion",
                "No shaking, flashing or blinking. Menus and the title screen hold still.",
            ),
            replace(
                choice("Graphics", ["high", "low"], window.settings.quality, set_quality, str),
                value="Low suits a slow computer: the ground stands still, and lights are coarser.",
                icon="eye",
            ),
            self._switch("Ghost", "show_ghost", "Your best run races beside you."),
            Item("Back", self.back, value="Every change is saved at once.", icon="back"),
        ]

    def on_show(self) -> None:
        """The music that is playing goes on."""

    def _percent(self, label: str, name: str, steps: range, about: str) -> Item:
        now = getattr(self.window.settings, name)

        def adjust(step: int) -> None:
            self._set(name, min(max(now + step * steps.step, steps[0]), steps[-1]))

        return replace(
            choice(label, steps, now, partial(self._set, name), "{} %".format),
            value=about,
            adjust=adjust,
            icon=_ICONS[name],
            state=(now - steps[0]) / (steps[-1] - steps[0]),
        )

    def _switch(self, label: str, name: str, about: str) -> Item:
        now = getattr(self.window.settings, name)
        return replace(
            choice(label, [False, True], now, partial(self._set, name), _on_or_off),
            value=about,
            icon=_ICONS[name],
            state=now,
        )

    def _set(self, name: str, value: object) -> None:
        setattr(self.window.settings, name, value)
        self.window.audio.apply_volume()
        self.window.save_settings()
        self.refresh()

    def _toggle_full_screen(self, _: bool) -> None:
        self.window.toggle_full_screen()
        self.refresh()

    def draw_details(self, box: Box) -> None:
        item = self.menu.selected
        self.draw_about(box, item.icon, item.label, (str(item.value or ""), theme.TEXT))


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"
