"""What lies over the map while time runs backwards."""

from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas

_TINT = theme.colour(0x6A4CFF)
LABEL_TOP = 103  # canvas units above the foot
_BANDS, _BARS = 7, 26  # the bars are in canvas units


def draw_rewinding(canvas: Canvas, strength: float, pace: float) -> None:
    """`strength` goes from 0 to 1 as it sets in, and `pace` is in times the game's speed."""
    with canvas.posed(opacity=strength):
        canvas.panel(canvas.whole, theme.faded(_TINT, 0.3), 0)
        for band in () if canvas.clock.is_calm else range(_BANDS):
            y = (1 - (canvas.clock.now * (0.5 + 0.13 * band) + band * 0.37) % 1) * canvas.height
            streak = Box(-1, y, canvas.width + 2, 2 + 9 * (band % 3))
            canvas.panel(streak, theme.faded(theme.WHITE, 0.09), 0)
        for top in (0, canvas.height - _BARS * strength):
            canvas.panel(Box(-1, top, canvas.width + 2, _BARS * strength), theme.INK, 0)
        x, y = canvas.width / 2, canvas.height - LABEL_TOP + 27
        canvas.panel(Box.around(x, y, 250, 54), theme.GLASS, 27)
        for offset in (-92, -74):
            canvas.icon("ui/play", x + offset, y, 24, theme.AMBER, 180)
        canvas.text("Rewinding", x - 52, y, 23, bold=True)
        canvas.text(f"{pace:.0f}×", x + 106, y, 19, theme.MUTED, align="right")
