"""Buttons. Each frame lists anew what can be clicked, as it is drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

TEXT_SIZE = 15  # canvas units


class Target(NamedTuple):
    box: Box
    act: Callable[[], object] | None
    hint: str


class Widgets:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.pointer = -1.0, -1.0
        self.tooltip: tuple[str, Box] | None = None  # and what it is about
        self._targets: list[Target] = []
        self._clip: Box | None = None

    def clear(self) -> None:
        """Before a frame, and once an input may have changed what they stand for."""
        self._targets, self.tooltip = [], None

    def add(self, box: Box, act: Callable[[], object] | None, hint: str = "") -> bool:
        """Says whether the pointer is on it."""
        if self._clip:
            top, bottom = max(box.top, self._clip.top), min(box.bottom, self._clip.bottom)
            box = Box(box.left, top, box.width, max(bottom - top, 0))
        self._targets.append(Target(box, act, hint))
        return box.holds(*self.pointer)

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        """What scrolls out above or below the box is neither seen nor clicked."""
        self._clip = box
        try:
            with self.canvas.clipped(Box(box.left - 2, box.top, box.width + 4, box.height)):
                yield
        finally:
            self._clip = None

    @property
    def pointed_at(self) -> Target | None:
        return next((each for each in self._targets[::-1] if each.box.holds(*self.pointer)), None)

    def button(
        self,
        box: Box,
        label: str,
        act: Callable[[], object] | None,
        *,
        key: str = "",
        hint: str = "",
        is_on: bool = False,
    ) -> None:
        """Without `act`, it is greyed out."""
        canvas, (centre, middle) = self.canvas, box.centre
        is_pointed_at = self.add(box, act, hint) and act is not None
        if is_on:
            canvas.panel(box.moved(0, 2), theme.mixed(theme.AMBER, theme.INK, 0.55), 8)
            canvas.panel(box, theme.AMBER, 8, shade=0.1)
        else:
            canvas.panel(
                box, theme.faded(theme.RAISED, 1.0 if is_pointed_at else 0.6), 8, shade=0.1
            )
        ink, soft_ink = (theme.BACKGROUND,) * 2 if is_on else (theme.TEXT, theme.MUTED)
        ink = ink if act else theme.faded(theme.MUTED, 0.6)
        if key:
            taken = canvas.text(key, box.right - 7, middle, 13, soft_ink, align="right")
            canvas.text(label, box.left + 8, middle, TEXT_SIZE, ink, within=box.width - taken - 16)
        elif label:
            canvas.text(label, centre, middle, TEXT_SIZE, ink, align="centre", within=box.width - 4)

    def draw_tooltip(self) -> None:
        if self.tooltip:
            text, about = self.tooltip
            width = self.canvas.measure(text, TEXT_SIZE) + 18
            box = Box(max(about.centre[0] - width / 2, 4), about.top - 28, width, 25)
            self.canvas.panel(box, theme.INK, 8)
            self.canvas.panel(box, theme.RAISED, 8, outline=1)
            self.canvas.text(text, *box.centre, TEXT_SIZE, align="centre")

    def heading(self, text: str, left: float, middle: float, within: float) -> None:
        self.canvas.text(text, left, middle, TEXT_SIZE, theme.AMBER, bold=True, within=within)


class Scroller:
    """Lays rows out from the top of a box down, and leaves out those that lie outside it."""

    def __init__(self) -> None:
        self.box = Box(0, 0, 0, 0)
        self._offset = self._length = 0.0

    def begin(self, box: Box) -> None:
        self._offset = max(min(self._offset, self._length - box.height), 0)
        self.box, self._length = box, 0.0

    def row(self, height: float) -> Box | None:
        box, top = self.box, self.box.top + self._length - self._offset
        self._length += height
        shows = box.top < top + height and top < box.bottom
        return Box(box.left, top, box.width, height) if shows else None

    def scroll(self, steps: float) -> None:
        self._offset -= steps * 52

    def rewind(self) -> None:
        self._offset = 0.0

    def draw_bar(self, canvas: Canvas) -> None:
        if self._length > (box := self.box).height:
            share = box.height / self._length
            bar = Box(box.right + 3, box.top + self._offset * share, 4, box.height * share)
            canvas.panel(bar, theme.faded(theme.MUTED, 0.6))
