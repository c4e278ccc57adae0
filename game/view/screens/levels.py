"""Choosing a level. None is ever locked."""

from collections import defaultdict
from functools import cache, partial

import arcade
from arcade import key

from game.level.catalogue import Entry, catalogue
from game.loading import load_level
from game.profile.medals import Medal, Par, lasts_a_set_time
from game.profile.standings import Standings
from game.replay.file import Replay
from game.replay.origin import level_for
from game.view.editor.entry import edit
from game.view.screens.listing import MENU_MUSIC
from game.view.screens.lobby import LobbyScreen
from game.view.screens.play import PlayScreen
from game.view.screens.watch import WatchScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.card_grid import CardGrid
from game.view.ui.dialog import Dialog
from game.view.ui.level_cards import Group, Tabs, draw_heading, draw_level_card, result_text
from game.view.ui.level_pictures import LevelPictures
from game.view.ui.menu import Item
from game.view.ui.motion import Glide, ease_out
from game.view.ui.prompts import BACK, Hint, HintBar
from game.view.ui.results import target_text
from game.view.ui.widgets import draw_medal
from game.view.window import GameWindow, Screen

_MOVES = {
    key.LEFT: (-1, 0),
    key.A: (-1, 0),
    key.RIGHT: (1, 0),
    key.D: (1, 0),
    key.UP: (0, -1),
    key.W: (0, -1),
    key.DOWN: (0, 1),
    key.S: (0, 1),
}
_WORLD_STEPS = {key.PAGEUP: -1, key.PAGEDOWN: 1}
_SHOULDERS = {"leftshoulder": key.PAGEUP, "rightshoulder": key.PAGEDOWN}
_HINTS = (
    Hint("Play", "Enter", "A", key.ENTER),
    Hint("Edit", "E", "", key.E),
    Hint("Replays", "Space", "X", key.SPACE),
    BACK,
)
_WIDEST, _ARENAS, _TABS, _FOOT = 1360, 780, 210, 98  # canvas units
_AHEAD = 9  # levels out of view that are made ready
_NOTCH = 110  # canvas units that a notch of the wheel scrolls


class LevelsScreen(Screen):
    foot = _FOOT

    def __init__(self, window: GameWindow, arenas: bool = False) -> None:
        super().__init__(window)
        self.caption, self._wants_arenas = "Versus" if arenas else "Levels", arenas
        self._grid, self._tabs, self._hints = CardGrid([], 2 if arenas else 3), Tabs(), HintBar()
        self._ground = [Glide(5) for _ in range(3)]  # red, green and blue
        self._lifts: dict[int, Glide] = defaultdict(lambda: Glide(20, start=0))  # by card

    def on_show(self) -> None:
        self.window.audio.loop(MENU_MUSIC)
        self._entries = [each for each in catalogue() if each.is_arena == self._wants_arenas]
        self._grid.groups = [entry.group for entry in self._entries]
        self._grid.index = min(self._grid.index, len(self._entries) - 1)
        self._pictures = LevelPictures(self.window)
        self._dialog: Dialog | None = None
        # Read once a showing, since a level that was just played has new records.
        self._standings, self._par = Standings(self.window.settings), cache(_par_of)
        if self._standings.notice:
            self.window.notices.warn(self._standings.notice)

    @property
    def _entry(self) -> Entry:
        return self._entries[self._grid.index]

    def _groups(self) -> list[Group]:
        groups: list[Group] = []
        for index, entry in enumerate(self._entries):
            if not groups or groups[-1].name != entry.group:
                colour = theme.WORLDS[(len(groups) - self._wants_arenas) % len(theme.WORLDS)]
                groups.append(Group(entry.group, colour, index, []))
            if not entry.is_arena:
                groups[-1].medals.append(self._standings.so_far(entry).medal)
        return groups

    def _place_among(self, groups: list[Group]) -> int:
        return sum(group.first <= self._grid.index for group in groups) - 1

    def _play(self) -> None:
        window, path = self.window, self._entry.path
        window.audio.cue("menu_select")
        if self._wants_arenas:
            window.push(LobbyScreen(window, path))
        else:
            window.push(PlayScreen(window, load_level(path, window.settings.mods_with())))

    def _offer_more(self) -> None:
        entry, par = self._entry, self._par(self._entry)
        standing = self._standings.of(entry)
        runs = {
            "your best": standing.best,
            "your earlier best": self._standings.earlier_best(entry),
            "your last": standing.last,
        }
        items = [
            Item("Play", self._play, icon="play"),
            Item("Edit", self._edit, keys=["E"], icon="pencil"),
        ]
        for whose, run in (runs | {"the gold": par.run if par else None}).items():
            if run:
                watch, result = partial(self._watch, run), result_text(run, entry)
                items.append(Item(f"Watch {whose} run", watch, result, icon="eye"))
        items.append(Item("Back", self._close_dialog, icon="back"))
        self._dialog = Dialog(entry.name, theme.TEXT, [], items, self.window.audio)

    def _edit(self) -> None:
        edit(self.window, self._entry.path, self.window.settings.mods_with())

    def _close_dialog(self) -> None:
        self._dialog = None

    def _watch(self, run: Replay) -> None:
        self.window.push(WatchScreen(self.window, level_for(run), run))

    def press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.ESCAPE and self._dialog:
            self._close_dialog()
        elif symbol == key.ESCAPE:
            self.window.pop()
        elif symbol == key.E:
            self._edit()
        elif self._dialog:
            self._dialog.menu.press(symbol)
        elif symbol in _MOVES:
            self._grid.move(*_MOVES[symbol])
            self.window.audio.cue("menu_move")
        elif symbol in _WORLD_STEPS:
            groups = self._groups()
            place = (self._place_among(groups) + _WORLD_STEPS[symbol]) % len(groups)
            self._grid.go_to(groups[place].first)
            self.window.audio.cue("menu_move")
        elif symbol in (key.ENTER, key.NUM_ENTER):
            self._play()
        elif symbol == key.SPACE:
            self._offer_more()

    def press_button(self, slot: int, button: str) -> None:
        if button in _SHOULDERS:
            self.press(_SHOULDERS[button], 0)
        else:
            super().press_button(slot, button)

    def point(self, x: float, y: float) -> None:
        self._hints.point(x, y)
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=False)
        elif (index := self._grid.card_at(x, y)) is not None and index < len(self._entries):
            self._grid.index = index
            self._grid.scroll(0)  # the list holds still under the pointer

    def click(self, x: float, y: float, button: int) -> None:
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=True)
        elif symbol := self._hints.point(x, y):
            self.press(symbol, 0)
        elif group := self._tabs.at(x, y):
            self._grid.go_to(group.first)
            self.window.audio.cue("menu_move")
        elif self._grid.card_at(x, y) is not None:
            self.point(x, y)
            if button == arcade.MOUSE_BUTTON_LEFT:
                self._play()
            else:
                self._offer_more()

    def turn_wheel(self, x: float, y: float, notches: float) -> None:
        if self._dialog:
            super().turn_wheel(x, y, notches)
        else:
            self._grid.scroll(-notches * _NOTCH)

    def scroll(self, x: float, y: float, steps: int) -> None:
        if self._dialog:
            self._dialog.menu.move(-steps)

    def update(self, seconds: float) -> None:
        """Levels are read only while nothing glides, since each takes longer than a frame."""
        if self._grid.cards and not self._grid.is_moving and self.arrival == 1:
            first, last = min(self._grid.cards), max(self._grid.cards)
            near = self._entries[first : last + _AHEAD] + self._entries[:first][-_AHEAD:]
            self._pictures.update(entry.path for entry in near)
            self._standings.look_up_one_of(near)

    def draw(self) -> None:
        canvas, groups = self.canvas, self._groups()
        chosen = groups[self._place_among(groups)]
        shade = theme.deepened(chosen.colour)
        red, green, blue = (
            g.follow(c, canvas.clock) for g, c in zip(self._ground, shade, strict=False)
        )
        canvas.snakeskin((red, green, blue, 1))
        width = min(canvas.width - 48, _WIDEST)
        page = Box((canvas.width - width) / 2, 0, width, canvas.height - _FOOT)
        if len(groups) > 1 and not self._wants_arenas:
            with canvas.posed(-40 * (1 - self.arrival)):
                self._tabs.draw(canvas, Box(page.left, 18, _TABS, page.height - 26), groups, chosen)
            page = Box(page.left + _TABS + 26, 0, page.width - _TABS - 26, page.height)
        else:
            page = Box.around(*page.centre, _ARENAS, page.height)
        self._grid.lay_out(page._replace(top=10, height=page.height - 10), canvas.clock)
        with canvas.clipped(Box(0, 0, canvas.width, page.height)):
            self._draw_cards({group.name: group for group in groups}, chosen)
        self._draw_details(Box((canvas.width - width) / 2, page.bottom, width, _FOOT))
        if self._dialog:
            self._dialog.draw(canvas, veil=0.6)

    def _draw_cards(self, groups: dict[str, Group], chosen: Group) -> None:
        canvas, grid = self.canvas, self._grid
        for name, place in grid.headings:
            draw_heading(canvas, place, groups[name])
        for order, (index, card) in enumerate(grid.cards.items()):
            entry, is_chosen = self._entries[index], index == grid.index
            arrival = ease_out(canvas.clock.share(self.shown_at, 0.25, after=0.015 * min(order, 6)))
            lift = self._lifts[index].follow(is_chosen, canvas.clock)
            standing, colour = self._standings.so_far(entry), chosen.colour if is_chosen else None
            with canvas.posed(dy=30 * (1 - arrival) - 5 * lift, opacity=arrival):
                draw_level_card(canvas, card, entry, standing, self._pictures, colour)

    def _draw_details(self, box: Box) -> None:
        canvas, entry = self.canvas, self._entry
        canvas.panel(Box(-1, box.top, canvas.width + 2, box.height + 1), theme.GLASS, 0)
        canvas.text(entry.hint or entry.name, box.left, box.top + 26, 19, within=box.width)
        right = self._hints.draw(canvas, _HINTS, self.window.was_pad_last, box.right) - 24
        x, y = box.left, box.bottom - 30
        if not entry.is_arena and (par := self._par(entry)):
            for medal in (Medal.GOLD, Medal.SILVER):
                draw_medal(canvas, medal, x + 14, y, 28)
                text = target_text(par, medal, entry.tick_rate)
                x += canvas.text(text, x + 35, y, 19, theme.MEDALS[medal], bold=True) + 56
        if mods := ", ".join(dict.fromkeys([*entry.mods, *self.window.settings.mods])):
            canvas.icon("ui/puzzle", x + 12, y, 22, theme.AMBER)
            canvas.text(f"With {mods}", x + 30, y, 17, theme.AMBER, within=max(right - x - 30, 1))


def _par_of(entry: Entry) -> Par | None:
    return Par.of(entry.path, lasts_a_set_time(entry.goals))
