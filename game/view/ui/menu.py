"""A list of choices for the keyboard and the mouse."""

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

from arcade import key

from game.view.audio.player import Audio
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.menu_row import Item as Item
from game.view.ui.menu_row import draw_item, side_clicked
from game.view.ui.motion import Glide, ease_out
from game.view.ui.widgets import draw_button

T = TypeVar("T")
ROW = 48  # canvas units
# These work a menu whatever else they are bound to.
OWN_KEYS = (key.UP, key.DOWN, key.LEFT, key.RIGHT, key.ENTER, key.NUM_ENTER)
_STEPS = {key.UP: -1, key.W: -1, key.DOWN: 1, key.S: 1, key.PAGEUP: -8, key.PAGEDOWN: 8}
_SIDEWAYS = {key.LEFT: -1, key.A: -1, key.RIGHT: 1, key.D: 1}


def choice(
    label: str,
    options: Sequence[T],
    now: T,
    set_to: Callable[[T], object],
    show: Callable[[T], str] = str,
) -> Item:
    """An item that steps round some options."""
    place = options.index(now) if now in options else 0

    def adjust(step: int) -> None:
        set_to(options[(place + step) % len(options)])

    return Item(label, lambda: adjust(1), show(now), adjust=adjust)


class Menu:
    def __init__(self, items: list[Item], audio: Audio) -> None:
        self.items, self._audio = items, audio
        self.index = self._choices()[0]
        self._first_shown = 0
        self._shown: dict[int, Box] = {}
        self._highlight = Glide(26)

    @property
    def selected(self) -> Item:
        return self.items[self.index]

    def replace_items(self, items: list[Item]) -> None:
        if len(items) != len(self.items):  # else a click before the next frame still lands
            self._shown = {}
        self.items = items
        if self.index not in self._choices():
            self.index = self._choices()[0]

    def _choices(self) -> list[int]:
        return [index for index, item in enumerate(self.items) if item.choose]

    def press(self, symbol: int) -> None:
        if symbol in _STEPS:
            self.move(_STEPS[symbol], wraps=abs(_STEPS[symbol]) == 1)
        elif symbol in (key.ENTER, key.NUM_ENTER):
            self._choose()
        elif symbol in _SIDEWAYS and self.selected.adjust:
            self.selected.adjust(_SIDEWAYS[symbol])
            self._audio.cue("menu_move")

    def move(self, steps: int, wraps: bool = False) -> None:
        choices = self._choices()
        place = choices.index(self.index) + steps
        place = place % len(choices) if wraps else min(max(place, 0), len(choices) - 1)
        self._select(choices[place])

    def point(self, x: float, y: float, clicked: bool) -> None:
        for index, box in self._shown.items():
            if box.holds(x, y) and self.items[index].choose:
                self._select(index)
                if clicked:
                    self._click(side_clicked(self.selected, box, x))
                return

    def _click(self, side: int) -> None:
        if side:
            self.press(key.RIGHT if side > 0 else key.LEFT)
        else:
            self._choose()

    def _select(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self._audio.cue("menu_move")

    def _choose(self) -> None:
        self._audio.cue("menu_select")
        if self.selected.choose:
            self.selected.choose()

    def draw(self, canvas: Canvas, box: Box, row: float = ROW, since: float = -inf) -> None:
        """It scrolls to keep the selection in the box. Its rows slide in, from a moment on."""
        room = max(int(box.height // row), 1)
        top_needed = self.index - (self.index > 0 and not self.items[self.index - 1].choose)
        self._first_shown = max(min(self._first_shown, top_needed), self.index - room + 1)
        shown = range(self._first_shown, min(self._first_shown + room, len(self.items)))
        first = box._replace(height=row - 8)
        self._shown = {index: first.moved(0, row * (index - shown[0])) for index in shown}
        place = self._highlight.follow(self.index - shown[0], canvas.clock)
        with canvas.posed(opacity=canvas.clock.share(since, 0.2)):
            draw_button(canvas, first.moved(0, row * place))
        for number, (index, where) in enumerate(self._shown.items()):
            arrival = ease_out(canvas.clock.share(since, 0.3, after=0.03 * number))
            with canvas.posed(-24 * (1 - arrival), opacity=arrival):
                draw_item(canvas, self.items[index], where, abs(place - number) < 0.5)
        if len(shown) < len(self.items):
            share = box.height / len(self.items)
            thumb = Box(box.right + 7, box.top + shown[0] * share, 4, len(shown) * share - 8)
            canvas.panel(thumb, theme.MUTED)
