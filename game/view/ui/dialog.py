"""A card in the middle of the window, with a few lines and a menu."""

from game.view.audio import Audio
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.menu import ROW, Item, Menu

_WIDTH, _LINE = 440, 28
_MOST_LINES = 8


class Dialog:
    def __init__(
        self, title: str, colour: theme.Colour, lines: list[str], items: list[Item], audio: Audio
    ) -> None:
        self.title, self.lines, self._colour = title, lines, colour
        self.menu = Menu(items, audio)

    def draw(self, canvas: Canvas) -> None:
        wrapped = [canvas.wrap(line, _WIDTH - 48, 19) for line in self.lines if line]
        lines = [part for parts in wrapped for part in parts][:_MOST_LINES]
        menu_top = 92 + _LINE * len(lines) + 10 * bool(lines)
        height = menu_top + ROW * len(self.menu.items) + 20
        box = Box((canvas.width - _WIDTH) / 2, (canvas.height - height) / 2, _WIDTH, height)
        canvas.panel(box, radius=16)
        x, y, room = box.centre[0], box.top + 48, _WIDTH - 32
        canvas.text(self.title, x, y, 38, self._colour, align="centre", bold=True, within=room)
        for number, line in enumerate(lines):
            canvas.text(line, x, box.top + 100 + _LINE * number, 19, align="centre")
        menu_box = Box(box.left + 24, box.top + menu_top, _WIDTH - 48, height - menu_top)
        self.menu.draw(canvas, menu_box)
