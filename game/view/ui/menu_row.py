"""One row of a menu: a label, and a note, a switch, a slider or a choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.theme import Colour
from game.view.ui.widgets import cap_width, draw_bar, draw_cap

_CONTROL = 160  # canvas units


@dataclass
class Item:
    label: str
    choose: Callable[[], object] | None = None  # without it, the item is a heading
    note: str = ""  # shown on the right
    value: object = None  # for the screen's own use
    adjust: Callable[[int], object] | None = None  # left gives it −1, and right 1
    icon: str = ""  # one of assets/images/ui
    state: bool | float | None = None  # shown as a switch, or from 0 to 1 as a slider
    keys: Sequence[str] = ()  # their labels, shown as key caps


def _control_of(row: Box) -> Box:
    return Box(row.right - _CONTROL - 10, row.top, _CONTROL, row.height)


def side_clicked(item: Item, row: Box, x: float) -> int:
    """−1 or 1 for a click that turns an item down or up, and 0 for one that chooses it."""
    control = _control_of(row)
    if not item.adjust or isinstance(item.state, bool):
        return 0
    if item.state is None:
        return -1 if control.left - 10 <= x < control.left + 30 else 0
    return -1 if control.left - 10 <= x < _knob_x(control, item.state) else 1


def _knob_x(control: Box, share: float) -> float:
    return control.left + 10 + (control.width - 20) * share


def draw_item(canvas: Canvas, item: Item, row: Box, is_selected: bool) -> None:
    left, y, size = row.left + 16, row.centre[1], min(row.height * 0.54, 26)
    if not item.choose:
        canvas.text(item.label.upper(), left, y + 6, 14, theme.AMBER, bold=True)
        return
    ink, soft_ink = (theme.BACKGROUND,) * 2 if is_selected else (theme.TEXT, theme.MUTED)
    if item.icon:
        canvas.icon(f"ui/{item.icon}", left + size / 2, y, size * 1.1, soft_ink)
        left += size + 12
    control = _control_of(row)
    if isinstance(item.state, bool):
        right = _draw_switch(canvas, control, item.state)
    elif item.state is not None:
        _draw_slider(canvas, control, item.state, is_selected)
        right = control.left - canvas.text(
            item.note, control.left - 4, y, 16, soft_ink, align="right"
        )
    elif item.keys:
        right = row.right - 8
        for label in reversed(item.keys):
            right -= cap_width(canvas, label) + 6
            draw_cap(canvas, label, right, y)
    elif item.adjust:
        right = _draw_choice(canvas, control, item.note, ink, soft_ink)
    else:
        right, room = row.right - 16, row.width / 2
        right -= canvas.text(item.note, right, y, 18, soft_ink, align="right", within=room)
    canvas.text(item.label, left, y, size, ink, bold=True, within=right - left - 10)


def _draw_switch(canvas: Canvas, control: Box, is_on: bool) -> float:
    track = Box(control.right - 52, control.centre[1] - 13, 50, 26)
    canvas.panel(track, theme.colour(0x2FB55A) if is_on else theme.faded(theme.INK, 0.7), 13)
    knob = Box(track.right - 26 if is_on else track.left, track.top, 26, 26).inset(3)
    canvas.panel(knob, theme.WHITE if is_on else theme.MUTED, 13)
    return track.left


def _draw_slider(canvas: Canvas, control: Box, share: float, is_selected: bool) -> None:
    y, colour = control.centre[1], theme.BACKGROUND if is_selected else theme.AMBER
    track = Box(control.left + 10, y - 4, control.width - 20, 8)
    draw_bar(canvas, track, share, colour, theme.faded(theme.INK, 0.25 if is_selected else 0.7))
    knob = Box.around(_knob_x(control, share), y, 20, 20)
    canvas.panel(knob, theme.BACKGROUND, 10)
    canvas.panel(knob.inset(2), theme.WHITE, 10)


def _draw_choice(canvas: Canvas, control: Box, text: str, ink: Colour, soft_ink: Colour) -> float:
    x, y = control.centre
    canvas.icon("ui/chevron", control.left + 10, y, 16, soft_ink, 180)
    canvas.icon("ui/chevron", control.right - 10, y, 16, soft_ink)
    canvas.text(text, x, y, 18, ink, align="centre", within=control.width - 40)
    return control.left
