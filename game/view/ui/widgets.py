"""The parts that all screens share: cards, buttons, bars, medals and key caps."""

from game.profile.medals import Medal
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.theme import Colour

_ARROWS = {"→": 0, "↓": 90, "←": 180, "↑": 270}  # degrees
_CAP, _CAP_TEXT = 26, 15  # canvas units


def draw_card(canvas: Canvas, box: Box, colour: Colour = theme.PANEL, radius: float = 22) -> None:
    canvas.shadow(box.moved(0, 8), theme.faded(theme.INK, 0.5), radius, 18)
    canvas.panel(box, theme.mixed(colour, theme.RAISED, 0.3), radius, shade=0.3)
    canvas.panel(box, theme.faded(theme.WHITE, 0.1), radius, outline=1.5)


def draw_button(canvas: Canvas, box: Box, colour: Colour = theme.AMBER, radius: float = 13) -> None:
    """A thick tile with a dark edge, as the logo's letters are."""
    canvas.panel(box._replace(height=box.height + 4).inset(-2), theme.INK, radius + 2)
    canvas.panel(box.moved(0, 4), theme.mixed(colour, theme.colour(0x7A2A1A), 0.5), radius)
    canvas.panel(box, colour, radius, shade=0.1)
    gleam = Box(box.left + radius * 0.7, box.top + 3, box.width - radius * 1.4, 3)
    canvas.panel(gleam, theme.faded(theme.WHITE, 0.45), 2)


def draw_bar(
    canvas: Canvas, box: Box, share: float, colour: Colour, track: Colour | None = None
) -> None:
    canvas.panel(box, track or theme.faded(theme.WHITE, 0.16), box.height)
    if share > 0:
        filled = box._replace(width=max(box.width * min(share, 1), box.height))
        canvas.panel(filled, colour, box.height, shade=0.15)


def draw_medal(canvas: Canvas, medal: Medal, x: float, y: float, size: float) -> None:
    canvas.icon(f"ui/medal_{medal.name.lower()}", x, y, size)


def cap_width(canvas: Canvas, label: str) -> float:
    if label in _ARROWS:
        return _CAP
    return max(canvas.measure(label, _CAP_TEXT, bold=True) + 14, _CAP)


def draw_cap(canvas: Canvas, label: str, left: float, y: float) -> float:
    """A key or a gamepad's button. Returns its width."""
    box = Box(left, y - _CAP / 2, cap_width(canvas, label), _CAP - 3)
    canvas.panel(box.moved(0, 3), theme.colour(0x8E89BC), 7)
    canvas.panel(box, theme.TEXT, 7, shade=0.08)
    if label in _ARROWS:
        canvas.icon("ui/arrow", *box.centre, 15, theme.BACKGROUND, _ARROWS[label])
    else:
        canvas.text(label, *box.centre, _CAP_TEXT, theme.BACKGROUND, align="centre", bold=True)
    return box.width


def draw_progress(canvas: Canvas, centre: float, y: float, share: float) -> None:
    text = "Preparing the engine (slow only the first time)"
    canvas.panel(Box.around(centre, y, 370, 50), theme.GLASS, 16)
    canvas.text(text, centre, y - 7, 15, theme.MUTED, align="centre")
    draw_bar(canvas, Box(centre - 150, y + 8, 300, 6), share, theme.GREEN)


def clock_text(seconds: float) -> str:
    minutes, tenths = divmod(int(seconds * 10 + 1e-6), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
