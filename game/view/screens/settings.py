"""The settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from game.view.screens.controls import ControlsScreen
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.window import GameWindow


class SettingsScreen(ListScreen):
    caption = "Settings"
    footer = "↑ ↓ choose   ·   ← → change   ·   Esc back"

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
            replace(full_screen, value="F11 does this at any time."),
            self._switch(
                "Reduced motion",
                "reduced_motion",
                "No shaking, flashing or blinking, and a still title screen.",
            ),
            replace(
                choice("Graphics", ["high", "low"], window.settings.quality, set_quality, str),
                value="Low suits a slow computer: the ground stands still, and lights are coarser.",
            ),
            self._switch("Ghost", "show_ghost", "Your best run races beside you."),
            Item("Back", self.back),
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
        )

    def _switch(self, label: str, name: str, about: str) -> Item:
        now = getattr(self.window.settings, name)
        return replace(
            choice(label, [False, True], now, partial(self._set, name), _on_or_off), value=about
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
        self.draw_paragraphs(box, (str(self.menu.selected.value or ""), theme.TEXT))


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"
