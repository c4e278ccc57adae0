"""The parts of the level list: a level's card, a world's heading, and the tabs of the worlds."""

from collections.abc import Sequence
from typing import NamedTuple

from game.level.catalogue import Entry
from game.profile.medals import Medal, lasts_a_set_time
from game.profile.standings import LevelStanding
from game.replay.file import Replay
from game.view.ui import theme
from game.view.ui.canvas import Box, Canvas
from game.view.ui.card_grid import CAPTION
from game.view.ui.level_pictures import LevelPictures
from game.view.ui.motion import Glide
from game.view.ui.widgets import clock_text, draw_bar, draw_button, draw_medal

_TAB = 54  # canvas units


class Group(NamedTuple):
    name: str
    colour: theme.Colour
    first: int  # its first level's place in the list
    medals: list[Medal]  # of each of its levels; arenas have none


def result_text(run: Replay, entry: Entry) -> str:
    is_timed = run.status == "won" and not lasts_a_set_time(entry.goals)
    return clock_text(run.ticks / entry.tick_rate) if is_timed else f"{run.score} points"


def draw_level_card(
    canvas: Canvas,
    card: Box,
    entry: Entry,
    standing: LevelStanding,
    pictures: LevelPictures,
    colour: theme.Colour | None,
) -> None:
    """The chosen one has a `colour`."""
    if colour:
        draw_button(canvas, card.inset(-2), colour, 19)
    else:
        canvas.panel(card, theme.faded(theme.INK, 0.55), 17)
    pictures.draw(entry.path, card.inset(6)._replace(height=card.height - CAPTION - 4))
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


def draw_heading(canvas: Canvas, place: Box, group: Group) -> None:
    y, right = place.centre[1] - 4, place.right - 4
    for medal in (Medal.BRONZE, Medal.SILVER, Medal.GOLD) if group.medals else ():
        count = group.medals.count(medal)
        with canvas.posed(opacity=1 if count else 0.45):
            right -= canvas.text(str(count), right, y, 21, align="right", bold=True) + 20
            draw_medal(canvas, medal, right, y, 30)
        right -= 34
    name, room = group.name, right - place.left
    canvas.text(name, place.left + 4, y, 34, group.colour, bold=True, within=room, edged=True)


class Tabs:
    def __init__(self) -> None:
        self._places: list[tuple[Box, Group]] = []
        self._highlight = Glide(22)

    def at(self, x: float, y: float) -> Group | None:
        return next((group for box, group in self._places if box.holds(x, y)), None)

    def draw(self, canvas: Canvas, box: Box, groups: Sequence[Group], chosen: Group) -> None:
        step = min(box.height / len(groups), _TAB)
        first = box._replace(height=step - 6)
        self._places = [(first.moved(0, step * n), group) for n, group in enumerate(groups)]
        place = self._highlight.follow(groups.index(chosen), canvas.clock)
        draw_button(canvas, first.moved(0, step * place), chosen.colour)
        for number, (tab, group) in enumerate(self._places):
            is_lit = abs(place - number) < 0.5
            ink, mark = (theme.BACKGROUND,) * 2 if is_lit else (theme.TEXT, group.colour)
            left, right, y = tab.left + 14, tab.right - 14, tab.centre[1] - 5
            won = sum(map(bool, group.medals))
            count = f"{won}/{len(group.medals)}"
            room = right - left - canvas.text(count, right, y + 1, 16, mark, align="right") - 6
            canvas.text(group.name, left, y, 20, ink, bold=True, within=room)
            share = sum(group.medals) / (Medal.GOLD * len(group.medals))
            track = theme.faded(mark, 0.25)
            draw_bar(canvas, Box(left, tab.bottom - 12, right - left, 5), share, mark, track)
