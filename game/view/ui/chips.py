"""The HUD's small parts. Each knows its width, so that they can be set in rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from game.engine.readout import Readout
from game.view.render.cues import draw_badge
from game.view.ui import theme
from game.view.ui.atlas import Picture
from game.view.ui.canvas import ALIGNED, Align, Box, Canvas
from game.view.ui.widgets import draw_bar

HEIGHT, GAP = 36, 6  # canvas units
_SIZE, _LARGE, _WIDEST_TEXT = 19, 38, 400
_CLEAR = 24.0  # canvas units from which a chip begins to fade
_COUNTER = re.compile(r"(?=.*[0-9])[ -~−×]{1,24}")
_MOST_HEARTS, _HEART = 6, 26


@dataclass(frozen=True, eq=False)
class Chip:
    """It always draws the same, so its quads are made once and then remembered."""

    width: float
    draw: Callable[[Box], object]


Popping = tuple[Chip, float]  # from 1, as it changes, down to 0


def draw_pill(canvas: Canvas, box: Box) -> None:
    canvas.panel(box, theme.GLASS, HEIGHT)
    canvas.panel(box, theme.faded(theme.WHITE, 0.14), HEIGHT, outline=1)


def _is_figures(text: str) -> bool:
    """A counter is set digit by digit, or each of its values would be a new picture."""
    return bool(_COUNTER.fullmatch(text))


def readout_chip(
    canvas: Canvas,
    readout: Readout,
    icon: Picture | None,
    ink: theme.Colour = theme.TEXT,
    tints_icon: bool = True,
) -> Chip:
    text, tint, is_figures = readout.text, theme.colour(readout.tint), _is_figures(readout.text)
    if readout.style == "large":
        width = min(canvas.measure(text, _LARGE, bold=True), _WIDEST_TEXT)
        write = partial(canvas.text, size=_LARGE, colour=tint, bold=True, edged=True)
        return Chip(
            width + 10,
            lambda box: write(text, box.left + 5, box.centre[1], within=_WIDEST_TEXT),
        )
    is_alone = not text and readout.share is None  # the icon, which is then larger
    has_mark = icon is not None or readout.share is not None
    lead = HEIGHT + 3 * (readout.share is not None) if has_mark else 14
    length = canvas.figures_width(text, _SIZE) if is_figures else canvas.measure(text, _SIZE, True)

    def draw(box: Box) -> None:
        draw_pill(canvas, box)
        mark, y = box._replace(width=HEIGHT) if text else box, box.centre[1]
        if readout.share is not None:
            canvas.ring(mark.inset(2), theme.faded(theme.WHITE, 0.18), 3.5)
            canvas.ring(mark.inset(2), tint, 3.5, readout.share)
        if icon:
            is_glyph = isinstance(icon, str) and "medal" not in icon
            size = (20 if is_glyph else 40 if is_alone else 28) - 5 * (readout.share is not None)
            canvas.icon(
                icon,
                mark.centre[0] + bool(text and readout.share is None),
                y,
                size,
                tint if tints_icon else theme.WHITE,
            )
        if is_figures:
            canvas.figures(text, box.left + lead, y, _SIZE, ink)
        else:
            canvas.text(text, box.left + lead, y, _SIZE, ink, bold=True, within=_WIDEST_TEXT)

    width = lead + min(length, _WIDEST_TEXT) + 14 if text else HEIGHT + 14 * is_alone
    return Chip(width, draw)


def health_chip(canvas: Canvas, health: int, most: int) -> Chip:
    """Hearts while they can be counted at a glance, and else a bar."""
    few = most <= _MOST_HEARTS

    def draw(box: Box) -> None:
        draw_pill(canvas, box)
        y = box.centre[1]
        for index in range(most if few else 1):
            colour = theme.WHITE if index < health else (0.3, 0.45, 0.6, 0.75)
            canvas.icon("heart", box.left + 20 + _HEART * index, y, 26, colour)
        if not few:
            draw_bar(canvas, Box(box.left + 38, y - 6, 84, 12), health / most, theme.RED)
            canvas.figures(str(health), box.left + 130, y, _SIZE)

    width = 14 + _HEART * most if few else 144 + canvas.figures_width(str(most), _SIZE)
    return Chip(width, draw)


def badge_chip(canvas: Canvas, number: int, score: int, is_alive: bool) -> Chip:
    """A player's mark and score."""

    def draw(box: Box) -> None:
        with canvas.posed(opacity=1 if is_alive else 0.5):
            draw_pill(canvas, box)
            draw_badge(canvas, box.left + HEIGHT / 2 + 1, box.centre[1], number)
            canvas.figures(str(score), box.left + HEIGHT + 1, box.centre[1], _SIZE)

    return Chip(readout_chip(canvas, Readout(str(score)), None).width + 23, draw)


def draw_rows(
    canvas: Canvas,
    chips: Sequence[Popping],
    area: Box,
    align: Align,
    avoid: Sequence[tuple[float, float]],
    upwards: bool = False,
) -> float:
    """From the top of an area, or its foot. One that hides a place in `avoid` is faint.

    Returns the height that they take.
    """
    placed, height = _lay_out(tuple([chip for chip, _ in chips]), area, align, upwards)
    for index, box in placed:
        (chip, pop), opacity = chips[index], clearance(box, avoid)
        if pop or opacity < 1:
            with canvas.posed(opacity=opacity, zoom=1 + 0.22 * pop**2, about=box.centre):
                canvas.remembered((chip, box), partial(chip.draw, box))
        else:
            canvas.remembered((chip, box), partial(chip.draw, box))
    return height


@lru_cache(maxsize=32)
def _lay_out(
    chips: tuple[Chip, ...], area: Box, align: Align, upwards: bool
) -> tuple[list[tuple[int, Box]], float]:
    """The index and the box of each that has room, and the height that they take."""
    rows: list[list[int]] = []
    for index, chip in enumerate(chips):
        if not rows or row_width([*chips[rows[-1][0] : index], chip]) > area.width:
            rows.append([])
        rows[-1].append(index)
    rows, placed = rows[: int(area.height // (HEIGHT + GAP))], []
    for number, row in enumerate(rows):
        x = area.left + (area.width - row_width([chips[index] for index in row])) * ALIGNED[align]
        down = number * (HEIGHT + GAP)
        y = area.bottom - HEIGHT - down if upwards else area.top + down
        for index in reversed(row) if align == "right" else row:
            placed.append((index, Box(x, y, chips[index].width, HEIGHT)))
            x += chips[index].width + GAP
    return placed, len(rows) * (HEIGHT + GAP)


def clearance(box: Box, places: Sequence[tuple[float, float]]) -> float:
    """An opacity, which falls as any of the places comes near the box."""
    (left, top, width, height), gap = box, _CLEAR
    for x, y in places:
        if -gap < y - top < height + gap:
            gap = min(gap, max(left - x, x - left - width, top - y, y - top - height, 0))
    return 1 - 0.7 * (1 - gap / _CLEAR)


def row_width(row: Sequence[Chip]) -> float:
    return sum([chip.width + GAP for chip in row]) - GAP
