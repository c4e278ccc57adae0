"""Rebinding keys and gamepad buttons."""

from collections.abc import Mapping, Sequence
from functools import partial

from arcade import key

from game.modding.loading import LoadedMods
from game.util import limits
from game.view.input.bindings import Bindings, Slot
from game.view.input.keys import as_navigation, key_name
from game.view.input.layout import KEPT_KEYS, WINDOW_ACTIONS, action_label, form_keys
from game.view.input.rebinding import Rebinding, rebind_button, rebind_key
from game.view.screens.listing import ListScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, choice
from game.view.window import GameWindow

_GAMEPADS = 0  # in the place of a player's number


class ControlsScreen(ListScreen):
    caption = "Keys and buttons"
    tells_keypad_apart = True

    def __init__(
        self, window: GameWindow, actions: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self._actions = actions or LoadedMods().registry.actions
        self._player = _GAMEPADS if window.was_pad_last else 1
        self._waiting_for: Slot | None = None
        self._objection = ""  # to the last key that was pressed for it
        super().__init__(window)

    @property
    def _bindings(self) -> Bindings:
        players = range(1, limits.PLAYERS + 1) if self._player > 1 else [1]
        return self.window.bindings(self._actions, players)

    def items(self) -> list[Item]:
        bindings, on_pad = self._bindings, self._player == _GAMEPADS
        whose = choice(
            "Controls of",
            [*range(1, limits.PLAYERS + 1), _GAMEPADS],
            self._player,
            self._show,
            lambda player: f"player {player}" if player else "gamepads",
        )
        items = [
            Item(
                action_label(action).capitalize(),
                partial(self._ask, action),
                "none",
                keys=bindings.labels(action, self._player, on_pad),
            )
            for action in (
                *self._actions,
                *form_keys(1),
                *(WINDOW_ACTIONS if self._player <= 1 else ()),
            )
        ]
        return [
            whose,
            *items,
            Item("Restore the defaults", self._restore, icon="retry"),
            Item("Back", self.back, icon="back"),
        ]

    def on_show(self) -> None:
        """The music that is playing goes on."""

    def _show(self, player: int) -> None:
        self._player, self._waiting_for = player, None
        self.refresh()

    def _ask(self, action: str) -> None:
        self._waiting_for, self._objection = Slot(max(self._player, 1), action), ""

    def _restore(self) -> None:
        self.window.settings.keys, self.window.settings.buttons = {}, {}
        self._changed()

    def press(self, symbol: int, modifiers: int) -> None:
        slot, name, settings = self._waiting_for, key_name(symbol), self.window.settings
        if slot is None:
            super().press(as_navigation(symbol), modifiers)
        elif self._player == _GAMEPADS or self.window.was_pad_last or symbol == key.ESCAPE:
            self._waiting_for = None
        elif name in KEPT_KEYS:
            self._objection = f"{name} {KEPT_KEYS[name]}. Press another key."
        else:
            self._bind(settings.keys, rebind_key(self._actions, settings, slot, name))

    def press_button(self, slot: int, button: str) -> None:
        settings = self.window.settings
        if self._waiting_for and self._player == _GAMEPADS:
            rebinding = rebind_button(self._actions, settings, self._waiting_for, button)
            self._bind(settings.buttons, rebinding)
        else:
            super().press_button(slot, button)

    def _bind(self, chosen: dict[str, list[str]], rebinding: Rebinding) -> None:
        if rebinding.question in ("", self._objection):  # or it has been asked already
            chosen |= rebinding.changes
            self._changed()
        else:
            self._objection = rebinding.question

    def _changed(self) -> None:
        self._waiting_for = None
        self.refresh()
        self.window.save_settings()

    def draw_details(self, box: Box) -> None:
        control = "button" if self._player == _GAMEPADS else "key"
        if self._waiting_for:
            asking = f"Press the {control} for {self._waiting_for}, or Esc to leave it as it is."
            self.draw_about(
                box,
                "pad",
                self.menu.selected.label,
                (asking, theme.TEXT),
                (self._objection, theme.AMBER),
            )
            return
        self.draw_about(
            box,
            "pad",
            f"Player {self._player}" if self._player else "Gamepads",
            (f"Choose an action, then press its new {control}.", theme.TEXT),
            *((moved, theme.AMBER) for moved in self._bindings.moved_keys()),
            ("Player 1 has the arrows only while player 2 is not playing.", theme.MUTED),
            ("A mod's actions are listed when you come here from the pause menu.", theme.MUTED),
        )
