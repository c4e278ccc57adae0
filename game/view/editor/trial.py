"""Playing the level that is being edited. No record is kept."""

from arcade import key

from game.view.screens.session import SessionScreen
from game.view.ui.canvas import Box
from game.view.ui.menu import Item


class TrialScreen(SessionScreen):
    def ways_out(self) -> list[Item]:
        return [Item("Back to the editor", self.window.pop, "F5")]

    def press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F5:
            self.window.pop()
        else:
            super().press(symbol, modifiers)

    def draw(self) -> None:
        super().draw()
        canvas, text = self.canvas, "F5  back to the editor"
        width = canvas.measure(text, 15) + 24
        box = Box(canvas.width - width - 8, canvas.height - 36, width, 28)
        canvas.panel(box)
        canvas.text(text, *box.centre, 15, align="centre")
