"""Rebinding keys."""

from collections.abc import Mapping, Sequence
from functools import partial

from arcade import key

from game.modding.loading import LoadedMods
from game.view import theme
from game.view.canvas import Box
from game.view.keys import key_name
from game.view.menu import Item
from game.view.screens.listing import ListScreen
from game.view.window import GameWindow


class ControlsScreen(ListScreen):
    caption = "Keys"

    def __init__(
        self, window: GameWindow, actions: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        """`actions` are a running level's, which include those of its mods."""
        self._actions = actions or LoadedMods().registry.actions
        self._waiting_for: str | None = None
        super().__init__(window)

    def items(self) -> list[Item]:
        bindings = self.window.bindings(self._actions)
        items = [
            Item(
                action.replace("_", " ").capitalize(),
                partial(self._ask, action),
                "  or  ".join(bindings.labels(action)) or "no key",
            )
            for action in bindings.names
        ]
        return [*items, Item("Restore the defaults", self._restore), Item("Back", self.back)]

    def on_show(self) -> None:
        """The music that is playing goes on."""

    def _ask(self, action: str) -> None:
        self._waiting_for = action

    def _restore(self) -> None:
        self.window.settings.keys = {}
        self.refresh()
        self.window.settings.save()

    def press(self, symbol: int, modifiers: int) -> None:
        action, self._waiting_for = self._waiting_for, None
        if action is None:
            super().press(symbol, modifiers)
        elif symbol != key.ESCAPE:
            self._bind(action, key_name(symbol))

    def _bind(self, action: str, name: str) -> None:
        """The new key replaces the action's last, so the arrows stay beside new letters."""
        settings = self.window.settings
        kept = [each for each in self.window.bindings(self._actions).names[action] if each != name]
        others = {
            other: [each for each in names if each != name]
            for other, names in settings.keys.items()
        }
        first = kept[:1] if len(self._actions.get(action, ())) > 1 else []
        settings.keys = others | {action: [*first, name]}
        self.refresh()
        settings.save()

    def draw_details(self, box: Box) -> None:
        asking = (
            self._waiting_for and f'Press the key for "{self._waiting_for}", or Esc to keep it.'
        )
        self.draw_paragraphs(
            box,
            (
                asking or "Choose an action, then press its new key.",
                theme.AMBER if asking else theme.TEXT,
            ),
            ("A mod's actions are listed when you come here from the pause menu.", theme.MUTED),
        )
