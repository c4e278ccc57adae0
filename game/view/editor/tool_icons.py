"""The tools' icons, as strokes within a square from −1 to 1."""

from itertools import pairwise
from math import cos, pi, sin

from game.editor.tools import Tool
from game.view.ui.canvas import Box, Canvas
from game.view.ui.theme import Colour

Stroke = list[tuple[float, float]]
_WEIGHT = 0.2  # of a stroke


def _ring(x: float, y: float, radius: float) -> Stroke:
    return [(x + radius * cos(n * pi / 5), y + radius * sin(n * pi / 5)) for n in range(11)]


def _frame(across: float, down: float) -> Stroke:
    return [(-across, -down), (across, -down), (across, down), (-across, down), (-across, -down)]


_CORNERS = [[(x * 0.4, y * 0.8), (x, y * 0.8), (x, y * 0.3)] for x in (-1, 1) for y in (-1, 1)]
_STROKES: dict[Tool | None, list[Stroke]] = {
    Tool.BRUSH: [[(-1, 0.6), (-0.7, -0.2), (-0.3, -0.4), (0.2, 0.4), (0.6, 0.3), (1, -0.6)]],
    Tool.LINE: [[(-0.9, 0.8), (0.9, -0.8)]],
    Tool.RECTANGLE: [_frame(0.9 - n * 0.15, 0.7 - n * 0.15) for n in range(5)],
    Tool.OUTLINE: [_frame(0.9, 0.7)],
    Tool.FILL: [
        [(-0.5, -0.9), (0.5, 0.1), (-0.2, 0.8), (-1, 0), (-0.3, -0.7)],
        [(-1, 0), (0.4, 0)],
        _ring(0.85, 0.65, 0.12),
    ],
    Tool.ERASER: [
        [(0.2, -0.9), (0.9, -0.2), (-0.1, 0.8), (-0.5, 0.8), (-1, 0.3), (0.2, -0.9)],
        [(-0.4, -0.3), (0.3, 0.4)],
        [(-0.1, 0.8), (0.9, 0.8)],
    ],
    Tool.PICKER: [[(-0.9, 0.9), (0.3, -0.3)], [(-0.1, -0.6), (0.6, 0.1)], _ring(0.55, -0.55, 0.2)],
    Tool.SELECT: [[(-0.6, -0.9), (0.7, 0.2), (0, 0.3), (-0.5, 0.9), (-0.6, -0.9)]],
    Tool.ROUTE: [
        [(-0.8, 0.7), (-0.3, -0.5), (0.3, 0.4), (0.8, -0.7)],
        _ring(-0.8, 0.7, 0.16),
        _ring(0.8, -0.7, 0.16),
    ],
    Tool.LINK: [_ring(-0.65, 0.5, 0.35), _ring(0.65, -0.5, 0.35), [(-0.3, 0.23), (0.3, -0.23)]],
    Tool.ZONE: _CORNERS,
    None: [_ring(-0.2, -0.2, 0.6), [(0.3, 0.3), (0.85, 0.85)]],
}


def draw_tool_icon(canvas: Canvas, tool: Tool | None, box: Box, colour: Colour) -> None:
    """Without a tool, a magnifying glass."""
    (x, y), half = box.centre, box.width / 2

    def draw() -> None:
        for stroke in _STROKES[tool]:
            for start, end in pairwise((x + dx * half, y + dy * half) for dx, dy in stroke):
                canvas.line(start, end, colour, _WEIGHT * half)

    canvas.remembered(("tool", tool, box, colour), draw)
