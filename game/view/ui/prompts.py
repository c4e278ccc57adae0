"""Rows of keys, each with what it does."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade import key

from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.widgets import cap_width, draw_cap

Prompt = tuple[Sequence[str], str]  # the labels of some keys, and what they do
_SIZE, _GAP = 17, 22  # canvas units


def prompts_width(canvas: Canvas, prompts: Sequence[Prompt]) -> float:
    caps = sum(cap_width(canvas, label) + 3 for labels, _ in prompts for label in labels)
    return caps + sum(canvas.measure(does, _SIZE) + 4 + _GAP for _, does in prompts) - _GAP


def draw_prompts(canvas: Canvas, prompts: Sequence[Prompt], x: float, y: float) -> list[Box]:
    """Gives where each one is."""
    boxes = []
    for labels, does in prompts:
        left = x
        for label in labels:
            x += draw_cap(canvas, label, x, y) + 3
        x += canvas.text(does, x + 4, y, _SIZE, theme.TEXT) + 4 + _GAP
        boxes.append(Box(left - 8, y - 19, x - left - _GAP + 16, 38))
    return boxes


class Hint(NamedTuple):
    does: str
    keys: str  # their labels, with spaces between
    buttons: str = ""  # a gamepad's
    symbol: int = 0  # the key that a click on it stands for


CHANGE = Hint("Change", "← →", "← →")
SELECT = Hint("Select", "Enter", "A", key.ENTER)
BACK = Hint("Back", "Esc", "B", key.ESCAPE)


class HintBar:
    """A screen's keys, along its foot. Each is also a button for the mouse."""

    def __init__(self) -> None:
        self._buttons: list[tuple[Box, int]] = []
        self._pointed: Box | None = None

    def draw(self, canvas: Canvas, hints: Sequence[Hint], on_pad: bool, right: float) -> float:
        """Returns where it begins."""
        hints = [hint for hint in hints if hint.buttons or not on_pad]
        prompts = [((hint.buttons if on_pad else hint.keys).split(), hint.does) for hint in hints]
        if self._pointed and self._pointed in dict(self._buttons):
            canvas.panel(self._pointed, theme.faded(theme.WHITE, 0.14), 12)
        left = right - prompts_width(canvas, prompts)
        boxes = draw_prompts(canvas, prompts, left, canvas.height - 30)
        self._buttons = [(box, h.symbol) for box, h in zip(boxes, hints, strict=True) if h.symbol]
        return left

    def point(self, x: float, y: float) -> int:
        """The key that a click here stands for, or 0."""
        under = (button for button in self._buttons if button[0].holds(x, y))
        self._pointed, symbol = next(under, (None, 0))
        return symbol
