"""The box in which a player answers `world.ask`, while the level waits."""

from collections.abc import Callable
from functools import partial

from arcade import key

from game.engine.questions import Question
from game.view.audio.player import Audio
from game.view.input.settling import Settling
from game.view.render.cues import draw_badge
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.dialog import Dialog
from game.view.ui.menu import ROW, Item
from game.view.ui.widgets import draw_card

_AS_MENU_KEYS = {"up": key.UP, "down": key.DOWN, "fire": key.ENTER}
_DIGITS = range(key.KEY_1, key.KEY_9 + 1)
_NARROWEST, _MARGIN, _LINE, _TITLE_SIZE = 440, 24, 36, 28
_MOST_LINES = 5


class ChoiceBox(Dialog):
    def __init__(
        self, question: Question, answer: Callable[[int], object], audio: Audio, with_badge: bool
    ) -> None:
        """The badge says whose choice it is."""
        self.question, self._with_badge = question, with_badge
        items = [
            Item(option, partial(answer, index), str(index + 1) if index < len(_DIGITS) else "")
            for index, option in enumerate(question.options)
        ]
        super().__init__(question.title, theme.AMBER, [], items, audio)
        self._hands = Settling()
        self._hands.expect_stray_presses()

    def advance(self, seconds: float) -> None:
        self._hands.advance(seconds)

    def press(self, meanings: list[tuple[int, str]], menu_key: int) -> None:
        """`meanings` are the players and actions that the key or button plays for."""
        own = [action for player, action in meanings if player == self.question.player]
        if meanings and (not own or self._hands.is_stray()):
            return
        if menu_key in _DIGITS[: len(self.menu.items)]:
            self.menu.index, menu_key = _DIGITS.index(menu_key), key.ENTER
        elif menu_key not in (key.UP, key.DOWN, key.ENTER):
            menu_key = next(
                (_AS_MENU_KEYS[each] for each in own if each in _AS_MENU_KEYS), menu_key
            )
        self.menu.press(menu_key)

    def point(self, x: float, y: float, clicked: bool) -> None:
        self.menu.point(x, y, clicked and not self._hands.is_stray())

    def scroll(self, steps: int) -> None:
        self.menu.move(-steps)

    def _draw_card(self, canvas: Canvas, opened_at: float) -> None:
        longest, with_badge = max(self.question.options, key=len), self._with_badge
        wanted = canvas.measure(longest, 22, bold=True) + 2 * _MARGIN + 100
        width = min(max(wanted, _NARROWEST), canvas.width - 2 * _MARGIN)
        room = width - 2 * _MARGIN
        lines = canvas.wrap(self.question.title, room * 0.9, _TITLE_SIZE)[:_MOST_LINES]
        menu_top = 36 + _LINE * (len(lines) + with_badge)
        rows = min(len(self.menu.items), (canvas.height - menu_top - 140) // ROW)
        height = menu_top + ROW * rows + 20
        box = Box((canvas.width - width) / 2, (canvas.height - height) / 2, width, height)
        draw_card(canvas, box)
        x, y = box.centre[0], box.top + 38
        if with_badge:
            draw_badge(canvas, x, y, self.question.player)
        for place, line in enumerate(lines, start=with_badge):
            line_y = y + _LINE * place
            canvas.text(line, x, line_y, _TITLE_SIZE, theme.AMBER, align="centre", bold=True)
        self.menu.draw(canvas, Box(box.left + _MARGIN, box.top + menu_top, room, ROW * rows))
