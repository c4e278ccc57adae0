"""Cards that take all input until they are answered: a question, a line of text, a list."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from arcade import key

from game.util.errors import GameError
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.dialog import Dialog
from game.view.ui.menu import Item, Menu
from game.view.ui.widgets import draw_card
from game.view.window import GameWindow

Action = Callable[[], object]
COMMAND = key.MOD_CTRL | key.MOD_COMMAND  # either, so that a Mac's Cmd works too
SOLID = (*theme.PANEL[:3], 1.0)  # for a panel that must hide what lies under it
_WIDTH, _LINE = 560, 23
# Not W and S as in other menus: whoever presses S to save must not move on to "Discard".
_MENU_KEYS = (key.UP, key.DOWN, key.PAGEUP, key.PAGEDOWN, key.ENTER, key.NUM_ENTER)


class Popups:
    """Holds the one that is open."""

    def __init__(self, window: GameWindow) -> None:
        self.window = window
        self.open: Popup | None = None

    def show(self, popup: "Popup") -> None:
        self.open = popup

    def close(self) -> None:
        self.open = None

    def closing(self, act: Action) -> Action:
        def close_and_act() -> None:
            self.close()
            act()

        return close_and_act

    def ask(self, title: str, lines: list[str], answers: Mapping[str, Action | None]) -> None:
        """An answer of None only closes the question, as Esc does."""
        items = [
            Item(label, self.closing(act) if act else self.close) for label, act in answers.items()
        ]
        self.show(Question(self, Dialog(title, theme.TEXT, lines, items, self.window.audio)))


class Popup:
    menu: Menu | None = None

    def __init__(self, popups: Popups, title: str) -> None:
        self.popups, self.title = popups, title
        self.take_file: Callable[[Path], object] | None = None  # one dropped on the window

    def press(self, symbol: int, modifiers: int) -> None:
        if self.menu and symbol in _MENU_KEYS:
            self.menu.press(symbol)

    def point(self, x: float, y: float, clicked: bool) -> None:
        if self.menu:
            self.menu.point(x, y, clicked)

    def scroll(self, steps: int) -> None:
        if self.menu:
            self.menu.move(steps)

    def type_text(self, text: str) -> None: ...
    def draw(self, canvas: Canvas) -> None: ...

    def _card(self, canvas: Canvas, height: float, width: float = _WIDTH) -> Box:
        """Draws it with its title, and gives the room below that."""
        box = Box((canvas.width - width) / 2, (canvas.height - height - 84) / 2, width, height + 84)
        draw_card(canvas, box, SOLID)
        canvas.text(self.title, box.left + 24, box.top + 36, 24, bold=True, within=width - 48)
        return Box(box.left + 24, box.top + 64, width - 48, height)


class Question(Popup):
    def __init__(self, popups: Popups, dialog: Dialog) -> None:
        super().__init__(popups, dialog.title)
        self._dialog, self.menu = dialog, dialog.menu

    def draw(self, canvas: Canvas) -> None:
        self._dialog.draw(canvas)


class TextLine:
    """It starts all selected, so that typing replaces it and an arrow key keeps it."""

    def __init__(self, window: GameWindow, text: str) -> None:
        self._window, self.text = window, text
        self._from, self._caret = 0, len(text)  # the selection lies between them

    def type_text(self, text: str) -> None:
        if typed := "".join(filter(str.isprintable, text)):
            self._replace(typed)

    def _replace(self, typed: str) -> None:
        self.text = self.text[: self._from] + typed + self.text[self._caret :]
        self._from = self._caret = self._from + len(typed)

    def press(self, symbol: int, modifiers: int) -> None:
        is_bare, end = self._from == self._caret, len(self.text)
        left, right = max(self._from - is_bare, 0), min(self._caret + is_bare, end)
        moves = {key.LEFT: left, key.RIGHT: right, key.HOME: 0, key.END: end}
        if symbol in moves:
            self._from = self._caret = moves[symbol]
        elif symbol in (key.BACKSPACE, key.DELETE):
            is_back = symbol == key.BACKSPACE
            self._from, self._caret = (left, self._caret) if is_back else (self._from, right)
            self._replace("")
        elif modifiers & COMMAND and symbol == key.A:
            self._from, self._caret = 0, end
        elif modifiers & COMMAND and symbol == key.V:
            self.type_text(self._window.get_clipboard_text())

    def draw(self, canvas: Canvas, box: Box, placeholder: str = "") -> None:
        canvas.panel(box, theme.BACKGROUND, 8)
        canvas.panel(box, theme.GREEN, 8, outline=1.5)
        first, left, room = max(self._caret - 120, 0), box.left + 12, box.width - 24
        while canvas.measure(self.text[first : self._caret]) > room - 20:
            first += 1
        start, caret = (canvas.measure(self.text[first:end]) for end in (self._from, self._caret))
        canvas.panel(
            Box(left + start, box.top + 8, caret - start, box.height - 16), theme.RAISED, 2
        )
        ink = theme.TEXT if self.text else theme.MUTED
        canvas.text(self.text[first:] or placeholder, left, box.centre[1], 20, ink, within=room)
        canvas.panel(Box(left + caret, box.top + 8, 2, box.height - 16), theme.GREEN, 0)


class Prompt(Popup):
    """If `accept` raises GameError, it shows why and stays open."""

    def __init__(
        self, popups: Popups, title: str, about: str, text: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(popups, title)
        self._about, self._accept, self._error = about, accept, ""
        self._line = TextLine(popups.window, text)

    def type_text(self, text: str) -> None:
        self._line.type_text(text)

    def press(self, symbol: int, modifiers: int) -> None:
        if symbol not in (key.ENTER, key.NUM_ENTER):
            self._line.press(symbol, modifiers)
            return
        self.popups.close()
        try:
            self._accept(self._line.text)
        except GameError as error:
            self._error = str(error)
            self.popups.show(self)

    def draw(self, canvas: Canvas) -> None:
        lines = [
            (line, colour)
            for text, colour in ((self._about, theme.MUTED), (self._error, theme.RED))
            for line in (canvas.wrap(text, _WIDTH - 48, 17)[:8] if text else ())
        ]
        box = self._card(canvas, 84 + _LINE * len(lines))
        self._line.draw(canvas, box._replace(height=42))
        for number, (line, colour) in enumerate(lines):
            canvas.text(line, box.left, box.top + 64 + _LINE * number, 17, colour)
        footer = "Enter accept   ·   Esc cancel"
        canvas.text(footer, box.right, box.bottom - 6, 15, theme.MUTED, align="right")


class Shortcuts(Popup):
    def __init__(self, popups: Popups, keys_and_uses: Sequence[tuple[str, str]]) -> None:
        super().__init__(popups, "Shortcuts")
        self._rows = keys_and_uses

    def press(self, symbol: int, modifiers: int) -> None:
        self.popups.close()

    def point(self, x: float, y: float, clicked: bool) -> None:
        if clicked:
            self.popups.close()

    def draw(self, canvas: Canvas) -> None:
        down = (len(self._rows) + 1) // 2
        row = min(26, (canvas.height - 100) / down)
        box = self._card(canvas, row * down, 920)
        for index, (keys, use) in enumerate(self._rows):
            x, y = box.left + index // down * box.width / 2, box.top + 13 + index % down * row
            canvas.text(keys, x, y, 17, theme.AMBER, within=156)
            canvas.text(use, x + 160, y, 17, within=box.width / 2 - 168)
