"""Choices that typing narrows: by sight in a grid, or in rows that say what each is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from arcade import key

from game.view.editor.popups import Action, Popup, Popups, TextLine
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

_ENTER = (key.ENTER, key.NUM_ENTER)
_HEIGHT = 480  # canvas units, at most, of the choices


class Choice(NamedTuple):
    name: str
    choose: Action
    meaning: str = ""
    draw: Callable[[Box], object] | None = None  # its picture


class Grid(NamedTuple):
    columns: int
    width: float  # of a cell, in canvas units
    height: float


ROWS, WORDS = Grid(1, 680, 40), Grid(4, 180, 42)
ICONS, POSTERS = Grid(8, 102, 96), Grid(4, 188, 152)


class Gallery(Popup):
    """With `other`, whatever is typed can be chosen too. `after` draws over the pictures."""

    def __init__(
        self,
        popups: Popups,
        title: str,
        choices: Sequence[Choice],
        grid: Grid = ROWS,
        *,
        now: str = "",
        other: Callable[[str], Choice] | None = None,
        prefers_other: bool = False,
        after: Action | None = None,
    ) -> None:
        super().__init__(popups, title)
        self._all, self._grid, self._other, self._after = choices, grid, other, after
        self._prefers_other = prefers_other
        self._line, self.shown = TextLine(popups.window, ""), list(choices)
        self.index = next((n for n, each in enumerate(choices) if each.name == now), 0)
        self._now, self._first_row = now, 0
        self._boxes: dict[int, Box] = {}
        rows = -(-(len(choices) + bool(other)) // grid.columns)
        self._rows = max(min(rows, int(_HEIGHT // grid.height)), 1)

    def _narrow(self) -> None:
        typed = self._line.text.strip()
        wanted = typed.lower().replace("_", " ")

        def misfit(choice: Choice) -> tuple[bool, ...]:
            name = choice.name.lower().replace("_", " ")
            is_meant = wanted in choice.meaning.lower()
            return name != wanted, not name.startswith(wanted), wanted not in name, not is_meant

        self.shown = sorted((each for each in self._all if not all(misfit(each))), key=misfit)
        if self._other and typed and all(each.name != typed for each in self.shown):
            self.shown.insert(0 if self._prefers_other else len(self.shown), self._other(typed))
        self.index, self._boxes = 0, {}

    def _edit(self, change: Action) -> None:
        before = self._line.text
        change()
        if self._line.text != before:
            self._narrow()

    def type_text(self, text: str) -> None:
        self._edit(partial(self._line.type_text, text))

    def press(self, symbol: int, modifiers: int) -> None:
        across, page = self._grid.columns, self._grid.columns * self._rows
        steps = {key.UP: -across, key.DOWN: across, key.PAGEUP: -page, key.PAGEDOWN: page}
        steps |= {key.LEFT: -1, key.RIGHT: 1} if across > 1 else {}
        if symbol in steps:
            self._move(steps[symbol])
        elif symbol in _ENTER:
            self._choose()
        else:
            self._edit(partial(self._line.press, symbol, modifiers))

    def _move(self, steps: int) -> None:
        self.index = max(min(self.index + steps, len(self.shown) - 1), 0)

    def scroll(self, steps: int) -> None:
        last = (len(self.shown) - 1) // self._grid.columns - self._rows + 1
        self._first_row = max(min(self._first_row + steps, last), 0)
        self._move(steps * self._grid.columns)

    def point(self, x: float, y: float, clicked: bool) -> None:
        index = next((n for n, box in self._boxes.items() if box.holds(x, y)), None)
        if index is not None:
            self.index = index
            if clicked:
                self._choose()

    def _choose(self) -> None:
        if self.shown:
            self.popups.window.audio.cue("menu_select")
            self.popups.closing(self.shown[self.index].choose)()

    def draw(self, canvas: Canvas) -> None:
        across, width, height = self._grid
        box = self._card(canvas, 54 + height * self._rows + 42, across * width + 48)
        prompt = " Type to search, or type another" if self._other else " Type to search"
        self._line.draw(canvas, box._replace(height=42), prompt)
        row = self.index // across
        self._first_row = max(min(self._first_row, row), row - self._rows + 1)
        first, self._boxes = self._first_row * across, {}
        for place, choice in enumerate(self.shown[first : first + across * self._rows]):
            left, top = box.left + place % across * width, box.top + 54 + place // across * height
            cell = self._boxes[first + place] = Box(left, top, width, height)
            self._draw_choice(canvas, choice, cell.inset(2), first + place == self.index)
        if self._after:
            self._after()
        if (rows := -(-len(self.shown) // across)) > self._rows:
            share = height * self._rows / rows
            bar = Box(box.right + 7, box.top + 54 + self._first_row * share, 4, self._rows * share)
            canvas.panel(bar, theme.MUTED)
        about = self.shown[self.index].meaning if self.shown else "Nothing has that name."
        if across > 1 or not self.shown or canvas.measure(about, 14) > width - 190:
            for number, line in enumerate(canvas.wrap(about, box.width, 16)[:2]):
                canvas.text(line, box.left + 2, box.bottom - 22 + 20 * number, 16, theme.MUTED)

    def _draw_choice(self, canvas: Canvas, choice: Choice, box: Box, is_selected: bool) -> None:
        canvas.panel(box, theme.faded(theme.RAISED, 1.0 if is_selected else 0.45), 10)
        if is_selected:
            canvas.panel(box, theme.AMBER, 10, outline=2.5)
        ink = theme.GREEN if choice.name == self._now else theme.TEXT
        name = choice.name or "(none)"
        if self._grid is WORDS:
            canvas.text(name, *box.centre, 19, ink, align="centre", bold=True, within=box.width - 8)
            return
        if self._grid.columns > 1:
            side = box.height - 32
            picture = Box.around(box.centre[0], box.top + 7 + side / 2, side, side)
            y = box.bottom - 13
            canvas.text(name, box.centre[0], y, 13, ink, align="centre", within=box.width - 6)
        else:
            picture, y = Box.around(box.left + 22, box.centre[1], 26, 26), box.centre[1]
            left = box.left + (44 if choice.draw else 14)
            taken = canvas.text(name, left, y, 19, ink, bold=True, within=box.right - left - 12)
            left += max(taken + 16, 150)
            if box.right - left > 60:
                canvas.text(choice.meaning, left, y, 14, theme.MUTED, within=box.right - left - 12)
        if choice.draw:
            choice.draw(picture)
