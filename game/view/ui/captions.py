"""What a level says, in boxes above the foot of the window."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from game.engine.commands import BUILT_IN_SPECIAL
from game.engine.readout import Readout
from game.view.input.layout import form_action
from game.view.ui import theme
from game.view.ui.atlas import Picture
from game.view.ui.canvas import Box, Canvas

_SIZE, _LINE, _ICON = 22, 29, 34  # canvas units
_PADDING, _GAP, _WIDEST = 12, 8, 760
_MOST_LINES = 16  # of one
_FADE = 0.2  # s
_CLEAR = 30  # canvas units that are kept free round a player
_BELOW_CHIPS = 96
_PLACEHOLDER = re.compile(r"\{(special|fire|restart|form ([1-9]))\}")


def with_keys(text: str, key_of: Callable[[str], str] | None) -> str:
    """Each placeholder becomes its action's key. Where nobody has keys, it names the action."""

    def key(found: re.Match[str]) -> str:
        name, form = found.groups()
        action = form_action(int(form)) if form else BUILT_IN_SPECIAL if name == "special" else name
        return f"[{key_of(action) if key_of else form or name}]"

    return _PLACEHOLDER.sub(key, text)


class Captions:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._shown: dict[tuple[str, float], tuple[list[str], float]] | None = None  # lines, since
        self._is_at_top = False

    def draw(
        self,
        captions: Sequence[tuple[Readout, Picture | None]],
        area: Box,
        avoid: Sequence[tuple[float, float]],
    ) -> None:
        """They go to the top of the area while they would hide a place to `avoid`."""
        if not captions:
            self._shown, self._is_at_top = {}, False
            return
        canvas, before, widest = self._canvas, self._shown, min(area.width, _WIDEST)
        room, since = widest - 4 * _PADDING - _ICON, -_FADE if before is None else canvas.clock.now
        self._shown = shown = {
            key: (before or {}).get(key) or (self._wrapped(*key), since)
            for key in ((each.text, room) for each, _ in captions)
        }
        heights = [len(shown[each.text, room][0]) * _LINE + 2 * _PADDING for each, _ in captions]
        total = sum(heights) + _GAP * (len(heights) - 1)
        low = Box(area.centre[0] - widest / 2, area.bottom - total, widest, total)
        high = low._replace(top=area.top + _BELOW_CHIPS)
        hides = [any(box.inset(-_CLEAR).holds(*each) for each in avoid) for box in (low, high)]
        self._is_at_top = hides[0] if hides[0] != hides[1] else self._is_at_top
        top = (high if self._is_at_top else low).top
        for (caption, icon), height in zip(captions, heights, strict=True):
            lines, since = shown[caption.text, room]
            row = Box(low.left, top, widest, height)
            with canvas.posed(opacity=canvas.clock.share(since, _FADE)):
                draw = partial(self._draw_one, lines, icon, caption.tint, row)
                canvas.remembered((caption, icon, row), draw)
            top += height + _GAP

    def _wrapped(self, text: str, room: float) -> list[str]:
        return self._canvas.wrap(text.strip().expandtabs(4), room, _SIZE)[:_MOST_LINES]

    def _draw_one(self, lines: list[str], icon: Picture | None, tint: int, row: Box) -> None:
        canvas, indent = self._canvas, _ICON + _PADDING if icon else 0
        width = max(canvas.measure(line, _SIZE) for line in lines) + indent + 3 * _PADDING
        box = Box.around(*row.centre, width, row.height)
        canvas.panel(box, theme.faded(theme.INK, 0.9), 12)
        canvas.panel(box, theme.faded(theme.colour(tint), 0.55), 12, outline=1.5)
        left = box.left + 1.5 * _PADDING
        if icon:
            canvas.icon(icon, left + _ICON / 2, box.centre[1], _ICON)
        for number, line in enumerate(lines):
            canvas.text(line, left + indent, box.top + _PADDING + (number + 0.5) * _LINE, _SIZE)
