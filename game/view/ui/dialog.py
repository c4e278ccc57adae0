"""A card in the middle of the window, with a few lines and a menu."""

from game.view.audio.player import Audio
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.menu import ROW, Item, Menu
from game.view.ui.motion import overshoot
from game.view.ui.widgets import draw_card

_NARROW, _WIDE, _LINE = 440, 760, 28  # canvas units
_SHORT_TEXT, _MOST_LINES = 160, 14  # characters that suit a narrow card, and lines of any
_OPENING, _CLOSING = 0.28, 0.12  # s


class Dialog:
    def __init__(
        self, title: str, colour: theme.Colour, lines: list[str], items: list[Item], audio: Audio
    ) -> None:
        self.title, self.lines, self._colour = title, lines, colour
        self.menu = Menu(items, audio)
        self._opened_at: float | None = None
        self._closed_at: float | None = None

    def draw(self, canvas: Canvas, veil: float = 0.0) -> None:
        """`veil` is how much it darkens all that is behind it."""
        self.draw_veil(canvas, veil)
        opened_at = self._open(canvas)
        share = canvas.clock.share(opened_at, _OPENING)
        zoom, centre = 0.86 + 0.14 * overshoot(share), canvas.whole.centre
        with canvas.posed(opacity=share * 2.5, zoom=zoom, about=centre), canvas.unhurried():
            self._draw_card(canvas, opened_at)

    def draw_veil(self, canvas: Canvas, veil: float) -> None:
        with canvas.posed(opacity=canvas.clock.share(self._open(canvas), _OPENING) * 2.5):
            canvas.panel(canvas.whole, theme.faded(theme.INK, veil), radius=0)

    def _open(self, canvas: Canvas) -> float:
        """It opens when it is first drawn."""
        if self._opened_at is None:
            self._opened_at = canvas.clock.now
        return self._opened_at

    def draw_closing(self, canvas: Canvas, veil: float = 0.0) -> None:
        """In place of `draw`, once it has been answered."""
        if self._closed_at is None:
            self._closed_at = canvas.clock.now
        share = canvas.clock.share(self._closed_at, _CLOSING)
        if share < 1 and self._opened_at is not None:
            with canvas.posed(opacity=1 - share):
                self.draw(canvas, veil)

    def _draw_card(self, canvas: Canvas, opened_at: float) -> None:
        is_long = sum(map(len, self.lines)) > _SHORT_TEXT
        width = min(_WIDE if is_long else _NARROW, max(canvas.width - 20, _NARROW))
        wrapped = [canvas.wrap(line, width - 48, 19) for line in self.lines if line]
        lines = [part for parts in wrapped for part in parts][:_MOST_LINES]
        menu_top = 92 + _LINE * len(lines) + 12 * bool(lines)
        height = min(menu_top + ROW * len(self.menu.items) + 20, canvas.height - 20)
        box = Box.around(*canvas.whole.centre, width, height)
        draw_card(canvas, box)
        x, y, room = box.centre[0], box.top + 48, width - 40
        size = max(min(40, 40 * room // max(canvas.measure(self.title, 41, bold=True), 1)), 22)
        canvas.text(
            self.title, x, y, size, self._colour, align="centre", bold=True, within=room, edged=True
        )
        for number, line in enumerate(lines):
            canvas.text(line, x, box.top + 100 + _LINE * number, 19, align="centre")
        menu_box = Box(box.left + 24, box.top + menu_top, width - 48, height - menu_top - 12)
        self.menu.draw(canvas, menu_box)
