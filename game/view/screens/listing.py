"""The base of every screen that is a menu."""

from arcade import key

from game.util.folders import ASSETS
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item, Menu
from game.view.window import GameWindow, Screen

MENU_MUSIC = ASSETS / "music" / "menu.ogg"


class ListScreen(Screen):
    footer = "↑ ↓ choose   ·   Enter select   ·   Esc back"

    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self.menu = Menu(self.items(), window.audio)

    def items(self) -> list[Item]:
        raise NotImplementedError

    def refresh(self) -> None:
        """List the items anew, and keep the selection where it can be kept."""
        self.menu.replace_items(self.items())

    def on_show(self) -> None:
        self.window.audio.loop(MENU_MUSIC)

    def back(self) -> None:
        self.window.pop()

    def press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE:
            self.back()
        else:
            self.menu.press(symbol)

    def point(self, x: float, y: float) -> None:
        self.menu.point(x, y, clicked=False)

    def click(self, x: float, y: float, button: int) -> None:
        self.menu.point(x, y, clicked=True)

    def scroll(self, x: float, y: float, steps: int) -> None:
        self.menu.move(-steps)

    def draw(self) -> None:
        """A heading, the menu on the left, and the selection's details on the right."""
        canvas = self.canvas
        width = min(canvas.width - 80, 1240)
        left, height = (canvas.width - width) / 2, canvas.height - 170
        canvas.text(self.caption, left + 16, 56, 38, bold=True)
        self.menu.draw(canvas, Box(left, 104, 400, height))
        details = Box(left + 430, 104, width - 430, height)
        canvas.panel(details, radius=16)
        self.draw_details(details.inset(20))
        x, y, room = canvas.width / 2, canvas.height - 32, canvas.width - 20
        canvas.text(self.footer, x, y, 16, theme.MUTED, align="centre", within=room)

    def draw_details(self, box: Box) -> None: ...

    def draw_paragraphs(self, box: Box, *paragraphs: tuple[str, theme.Colour]) -> None:
        y = box.top + 12
        for text, colour in paragraphs:
            for line in self.canvas.wrap(text, box.width, 19) if text else ():
                if y < box.bottom:
                    self.canvas.text(line, box.left, y, 19, colour)
                y += 26
            y += 8 if text else 0
