"""A card in the middle of the window, with a few lines and a menu."""

from game.view import theme
from game.view.audio import Audio
from game.view.canvas import Box, Canvas
from game.view.menu import ROW, Item, Menu

_WIDTH, _LINE = 440, 28


class Dialog:
    def __init__(
        self, title: str, colour: theme.Colour, lines: list[str], items: list[Item], audio: Audio
    ) -> None:
        self.title, self.lines, self._colour = title, lines, colour
        self.menu = Menu(items, audio)

    def draw(self, canvas: Canvas) -> None:
        lines = [
            part for line in self.lines if line for part in canvas.wrap(line, _WIDTH - 48, 19)
        ][:8]
        menu_top = 92 + _LINE * len(lines) + 10 * bool(lines)
        height = menu_top + ROW * len(self.menu.items) + 20
        box = Box((canvas.width - _WIDTH) / 2, (canvas.height - height) / 2, _WIDTH, height)
        canvas.panel(box, radius=16)
        canvas.text(
            self.title,
            box.centre[0],
            box.top + 48,
            38,
            self._colour,
            align="centre",
            bold=True,
            within=_WIDTH - 32,
        )
        for number, line in enumerate(lines):
            canvas.text(line, box.centre[0], box.top + 100 + _LINE * number, 19, align="centre")
        self.menu.draw(
            canvas, Box(box.left + 24, box.top + menu_top, _WIDTH - 48, height - menu_top)
        )
