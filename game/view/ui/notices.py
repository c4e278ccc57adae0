"""Messages that float over any screen for a while."""

import sys
import time
from collections import deque

from game.engine.world import World
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.theme import Colour
from game.view.ui.widgets import draw_card

_NEWS, _WARNING = 2.5, 12.0  # s on screen
_LINE = 22
_MOST_LINES = 8


class Notices:
    def __init__(self) -> None:
        self._showing: deque[tuple[float, str, Colour]] = deque(maxlen=3)

    def tell(self, text: str) -> None:
        self._showing.append((time.monotonic() + _NEWS, text, theme.GREEN))

    def warn(self, text: str) -> None:
        """It goes to standard error too."""
        print(text, file=sys.stderr, flush=True)
        self._showing.append((time.monotonic() + _WARNING, text, theme.RED))

    def warn_of_faults(self, world: World) -> None:
        """Each of its mods' faults, once."""
        for fault in world.guard.take_new_faults():
            self.warn(str(fault))

    def clear(self) -> None:
        self._showing.clear()

    def draw(self, canvas: Canvas, standing: str, foot: float) -> None:
        """Above a screen's `foot`. `standing` is a warning that stays while it is given."""
        now, showing = time.monotonic(), tuple(self._showing)  # the audio thread warns too
        if not (showing or standing):
            return
        messages = list({text: colour for until, text, colour in showing if until > now}.items())
        bottom, width = canvas.height - foot - 12, min(canvas.width - 24, 1100)
        for text, colour in [(standing, theme.RED)] * bool(standing) + messages:
            lines = canvas.wrap(text, width - 32, 17)
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES - 1 :] = ["… and more, on standard error."]
            fitted = max(canvas.measure(line, 17) for line in lines) + 32
            height = _LINE * len(lines) + 16
            box = Box((canvas.width - fitted) / 2, bottom - height, fitted, height)
            draw_card(canvas, box, radius=14)
            canvas.panel(box, colour, 14, outline=2)
            for number, line in enumerate(lines):
                canvas.text(line, box.left + 16, box.top + 19 + _LINE * number, 17)
            bottom = box.top - 8
