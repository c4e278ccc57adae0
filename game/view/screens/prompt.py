"""A question over whichever screen is showing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from arcade import key

from game.view.ui import theme
from game.view.ui.dialog import Dialog
from game.view.ui.menu import Item
from game.view.window import GameWindow, Screen


class PromptScreen(Screen):
    """It closes before the chosen item acts. Esc, or its last item, only closes it."""

    def __init__(
        self,
        window: GameWindow,
        title: str,
        lines: list[str],
        items: list[Item],
        last: str = "Back",
    ) -> None:
        super().__init__(window)
        self.caption, self._beneath = title, window.screens[-1]
        items = [replace(each, choose=partial(self._choose, each.choose)) for each in items]
        items.append(Item(last, window.pop, icon="back"))
        self.dialog = Dialog(title, theme.TEXT, lines, items, window.audio)

    def _choose(self, act: Callable[[], object] | None) -> None:
        self.window.pop()
        if act:
            act()

    def press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self.window.pop()
        else:
            self.dialog.menu.press(symbol)

    def point(self, x: float, y: float) -> None:
        self.dialog.menu.point(x, y, clicked=False)

    def click(self, x: float, y: float, button: int) -> None:
        self.dialog.menu.point(x, y, clicked=True)

    def scroll(self, x: float, y: float, steps: int) -> None:
        self.dialog.menu.move(-steps)

    def draw(self) -> None:
        self._beneath.draw()
        self.dialog.draw(self.canvas, veil=0.8)
