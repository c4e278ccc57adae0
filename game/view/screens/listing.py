"""The base of every screen that is a menu."""

from math import sin

from arcade import key

from game.util.folders import ASSETS
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import ROW, Item, Menu
from game.view.ui.prompts import BACK, SELECT, Hint, HintBar
from game.view.ui.widgets import draw_button, draw_card
from game.view.window import GameWindow, Screen

MENU_MUSIC = ASSETS / "music" / "menu.ogg"
_MENU, _PAGE, _TALLEST_ROW = 490, 552, 60  # canvas units


class ListScreen(Screen):
    hints: tuple[Hint, ...] = (SELECT, BACK)
    foot = 44

    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self.menu = Menu(self.items(), window.audio)
        self._hint_bar = HintBar()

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
        self._hint_bar.point(x, y)
        self.menu.point(x, y, clicked=False)

    def click(self, x: float, y: float, button: int) -> None:
        if symbol := self._hint_bar.point(x, y):
            self.press(symbol, 0)
        else:
            self.menu.point(x, y, clicked=True)

    def scroll(self, x: float, y: float, steps: int) -> None:
        self.menu.move(-steps)

    def draw(self) -> None:
        """A heading, the menu on the left, and the selection's details on the right."""
        canvas = self.canvas
        canvas.snakeskin()
        rows = len(self.menu.items)
        row = min(max((_PAGE - 24) / rows, ROW), _TALLEST_ROW)
        width, height = min(canvas.width - 64, 1180), _PAGE
        page = Box.around(canvas.width / 2, canvas.height / 2 + 16, width, height)
        with canvas.posed(dy=-20 * (1 - self.arrival)):
            canvas.text(
                self.caption, page.left + 8, page.top - 48, 48, bold=True, within=width, edged=True
            )
        listing = page._replace(width=_MENU + 32, height=min(row * rows + 24, height))
        draw_card(canvas, listing)
        self.menu.draw(
            canvas, listing.inset(16)._replace(height=listing.height - 23), row, since=self.shown_at
        )
        with canvas.posed(40 * (1 - self.arrival), opacity=self.arrival):
            self.draw_details(
                Box(listing.right + 28, page.top, page.right - listing.right - 28, height)
            )
        self._hint_bar.draw(canvas, self.hints, self.window.was_pad_last, page.right)

    def draw_details(self, box: Box) -> None: ...

    def draw_about(
        self, box: Box, icon: str, name: str, *paragraphs: tuple[str, theme.Colour]
    ) -> None:
        """A large icon and a name, over some text."""
        canvas, x = self.canvas, box.centre[0]
        lines = sum(len(canvas.wrap(text, box.width - 24, 19)) + 0.3 for text, _ in paragraphs)
        top = box.top + max(box.height - 290 - 26 * lines, 0) / 2
        disc = Box.around(x, top + 90, 160, 160).moved(0, 4 * sin(canvas.clock.idle * 2))
        canvas.rays(disc.inset(-150), theme.faded(theme.WHITE, 0.16), canvas.clock.idle * 6)
        draw_button(canvas, disc, radius=44)
        canvas.icon(f"ui/{icon}", *disc.centre, 92, theme.BACKGROUND)
        canvas.text(name, x, top + 214, 36, align="centre", bold=True, within=box.width, edged=True)
        below = Box(box.left + 12, top + 248, box.width - 24, box.bottom - top - 248)
        self.draw_paragraphs(below, *paragraphs)

    def draw_paragraphs(self, box: Box, *paragraphs: tuple[str, theme.Colour]) -> None:
        y = box.top + 12
        for text, colour in paragraphs:
            for line in self.canvas.wrap(text, box.width, 19) if text else ():
                if y < box.bottom:
                    self.canvas.text(line, box.centre[0], y, 19, colour, align="centre")
                y += 26
            y += 8 if text else 0
