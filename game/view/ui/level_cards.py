"""The parts of the level list: a level's card, a world's heading, and the tabs of the worlds."""

from collections.abc import Sequence
from typing import NamedTuple

from game.level.catalogue import Entry
from game.profile.medals import Medal, lasts_a_set_time
from game.profile.standings import Result, Summary, Totals
from game.view.library.pictures import LevelPictures
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.card_grid import CAPTION
from game.view.ui.motion import Glide
from game.view.ui.widgets import clock_text, draw_bar, draw_button, draw_medal

_TAB, _LEAST_TAB = 54, 44  # canvas units
_MARKS = {"boss": ("Boss", "skull", theme.RED), "optional": ("Hard, optional", "star", theme.AMBER)}


class Group(NamedTuple):
    name: str
    colour: theme.Colour
    first: int  # its first level's place in the list
    size: int
    author: str
    totals: Totals  # of its levels but the arenas


def result_text(run: Result, entry: Entry) -> str:
    is_timed = run.has_won and not lasts_a_set_time(entry.goals)
    return clock_text(run.ticks / entry.tick_rate) if is_timed else f"{run.score} points"


def draw_level_card(
    canvas: Canvas,
    card: Box,
    entry: Entry,
    standing: Summary,
    pictures: LevelPictures,
    colour: theme.Colour | None,
) -> None:
    """The chosen one has a `colour`."""
    if colour:
        draw_button(canvas, card.inset(-2), colour, 19)
    else:
        canvas.panel(card, theme.faded(theme.INK, 0.55), 17)
    pictures.draw(entry.path, card.inset(6)._replace(height=card.height - CAPTION - 4))
    _draw_marks(canvas, card, entry, standing)
    ink, soft_ink = (theme.BACKGROUND,) * 2 if colour else (theme.TEXT, theme.MUTED)
    left, right, y = card.left + 14, card.right - 14, card.bottom - CAPTION / 2
    if not entry.is_arena:
        size = 46 if standing.medal else 30
        draw_medal(canvas, standing.medal, card.right - 28, y - (10 if standing.medal else 0), size)
        right -= 44
    if standing.best:
        best = result_text(standing.best, entry)
        right -= canvas.text(best, right, y + 1, 16, soft_ink, align="right") + 8
    canvas.text(entry.name, left, y, 20, ink, bold=True, within=right - left)


def _draw_marks(canvas: Canvas, card: Box, entry: Entry, standing: Summary) -> None:
    y = card.top + 26
    for text, icon, colour in [_MARKS[mark] for mark in entry.marks if mark in _MARKS][:1]:
        pill = Box(card.left + 13, y - 13, canvas.measure(text, 16, bold=True) + 42, 26)
        canvas.panel(pill.inset(-2), theme.INK, 15)
        canvas.panel(pill, colour, 13)
        canvas.icon(f"ui/{icon}", pill.left + 16, y, 17, theme.BACKGROUND)
        canvas.text(text, pill.left + 30, y, 16, theme.BACKGROUND, bold=True)
    if standing.secrets and (standing.medal or standing.secrets_found):
        is_found = standing.secrets_found == standing.secrets
        canvas.panel(Box.around(card.right - 29, y + 3, 34, 34), theme.GLASS, 17)
        canvas.icon("secret", card.right - 29, y + 4, 24, theme.WHITE if is_found else theme.RAISED)


def draw_heading(canvas: Canvas, place: Box, group: Group) -> None:
    y, right, totals = place.centre[1] - 4, place.right - 4, group.totals
    for medal in (Medal.BRONZE, Medal.SILVER, Medal.GOLD) if totals.medals else ():
        count = totals.medals.count(medal)
        with canvas.posed(opacity=1 if count else 0.45):
            right -= canvas.text(str(count), right, y, 21, align="right", bold=True) + 20
            draw_medal(canvas, medal, right, y, 30)
        right -= 34
    if totals.timed:
        total = f"{clock_text(totals.seconds)} in {totals.timed} level{'s' * (totals.timed > 1)}"
        gap = totals.behind_gold
        behind = "" if gap is None else f"{gap:+.1f} s on the gold runs".replace("-", "−")
        right -= 16 + max(
            canvas.text(total, right, y - 9 * bool(behind), 18, align="right", bold=True),
            canvas.text(behind, right, y + 11, 14, theme.MUTED, align="right"),
        )
    name, left = group.name, place.left + 4
    left += canvas.text(name, left, y, 34, group.colour, bold=True, within=right - left, edged=True)
    if group.author and right - left > 80:
        canvas.text(f"by {group.author}", left + 14, y + 5, 18, within=right - left - 14)


class Tabs:
    def __init__(self) -> None:
        self._places: list[tuple[Box, Group]] = []
        self._highlight = Glide(22)

    def at(self, x: float, y: float) -> Group | None:
        return next((group for box, group in self._places if box.holds(x, y)), None)

    def draw(self, canvas: Canvas, box: Box, groups: Sequence[Group], chosen: Group) -> None:
        """If they do not all fit, it shows those round the chosen one."""
        most = max(int(box.height // _LEAST_TAB), 1)
        skipped = max(min(groups.index(chosen) - most // 2, len(groups) - most), 0)
        groups = groups[skipped : skipped + most]
        step = min(box.height / len(groups), _TAB)
        first = box._replace(height=step - 6)
        self._places = [(first.moved(0, step * n), group) for n, group in enumerate(groups)]
        place = self._highlight.follow(groups.index(chosen), canvas.clock)
        draw_button(canvas, first.moved(0, step * place), chosen.colour)
        for number, (tab, group) in enumerate(self._places):
            is_lit = abs(place - number) < 0.5
            ink, mark = (theme.BACKGROUND,) * 2 if is_lit else (theme.TEXT, group.colour)
            left, right, y = tab.left + 14, tab.right - 14, tab.centre[1] - 5
            medals = group.totals.medals
            count = f"{sum(map(bool, medals))}/{len(medals)}" if medals else str(group.size)
            room = right - left - canvas.text(count, right, y + 1, 16, mark, align="right") - 6
            canvas.text(group.name, left, y, 20, ink, bold=True, within=room)
            share = sum(medals) / (Medal.GOLD * len(medals) or 1)
            track = theme.faded(mark, 0.25)
            draw_bar(canvas, Box(left, tab.bottom - 12, right - left, 5), share, mark, track)
