"""Rebinding keys and gamepad buttons."""

from collections.abc import Mapping, Sequence
from functools import partial

from arcade import key

from game.modding.loading import LoadedMods
from game.util import limits
from game.view.input.keys import WINDOW_ACTIONS, Bindings, key_name, slot_name
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.window import GameWindow

_GAMEPADS = 0  # in the place of a player's number


class ControlsScreen(ListScreen):
    caption = "Keys and buttons"

    def __init__(
        self, window: GameWindow, actions: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self._actions = actions or LoadedMods().registry.actions
        self._player = _GAMEPADS if window.was_pad_last else 1
        self._waiting_for: str | None = None
        super().__init__(window)

    @property
    def _bindings(self) -> Bindings:
        return self.window.bindings(self._actions, range(1, max(self._player, 1) + 1))

    def items(self) -> list[Item]:
        bindings, on_pad = self._bindings, self._player == _GAMEPADS
        whose = choice(
            "For",
            [*range(1, limits.PLAYERS + 1), _GAMEPADS],
            self._player,
            self._show,
            lambda player: f"player {player}" if player else "gamepads",
        )
        items = [
            Item(
                action.replace("_", " ").capitalize(),
                partial(self._ask, action),
                "  or  ".join(bindings.labels(action, self._player, on_pad)) or "none",
            )
            for action in (*self._actions, *(WINDOW_ACTIONS if self._player <= 1 else ()))
        ]
        return [whose, *items, Item("Restore the defaults", self._restore), Item("Back", self.back)]

    def on_show(self) -> None:
        """The music that is playing goes on."""

    def _show(self, player: int) -> None:
        self._player, self._waiting_for = player, None
        self.refresh()

    def _ask(self, action: str) -> None:
        self._waiting_for = action

    def _restore(self) -> None:
        self.window.settings.keys, self.window.settings.buttons = {}, {}
        self._changed()

    def press(self, symbol: int, modifiers: int) -> None:
        action, self._waiting_for = self._waiting_for, None
        if action is None:
            super().press(symbol, modifiers)
        elif symbol != key.ESCAPE and self._player != _GAMEPADS and not self.window.was_pad_last:
            slot = slot_name(self._player, action)
            # Where an action has two keys, the first stays, so arrows work beside new letters.
            kept = self._bindings.keys[slot][:1] if len(self._bindings.keys[slot]) > 1 else []
            self._bind(self.window.settings.keys, slot, key_name(symbol), kept)

    def press_button(self, slot: int, button: str) -> None:
        if self._waiting_for and self._player == _GAMEPADS:
            action, self._waiting_for = self._waiting_for, None
            kept = [each for each in self._bindings.buttons[action] if each == action]  # the stick
            self._bind(self.window.settings.buttons, action, button, kept)
        else:
            super().press_button(slot, button)

    def _bind(self, chosen: dict[str, list[str]], slot: str, name: str, kept: list[str]) -> None:
        for other, names in chosen.items():
            chosen[other] = [each for each in names if each != name]
        chosen[slot] = list(dict.fromkeys([*kept, name]))
        self._changed()

    def _changed(self) -> None:
        self.refresh()
        self.window.save_settings()

    def draw_details(self, box: Box) -> None:
        control = "button" if self._player == _GAMEPADS else "key"
        asking = f'Press the {control} for "{self._waiting_for}", or Esc to leave it as it is.'
        self.draw_paragraphs(
            box,
            (asking, theme.AMBER)
            if self._waiting_for
            else (f"Choose an action, then press its new {control}.", theme.TEXT),
            ("Player 1 gives up the keys of the other players who take part.", theme.MUTED),
            ("A mod's actions are listed when you come here from the pause menu.", theme.MUTED),
        )
