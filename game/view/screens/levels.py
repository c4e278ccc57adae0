"""Choosing a level. None is ever locked."""

from collections import defaultdict
from itertools import chain, compress, count, groupby

import arcade
from arcade import key

from game.level.catalogue import Entry, ordered_levels
from game.loading import load_level
from game.profile.medals import Medal
from game.profile.standings import Totals
from game.view.editor.entry import edit
from game.view.library.library import library_of
from game.view.screens.level_options import replay_items
from game.view.screens.listing import MENU_MUSIC
from game.view.screens.lobby import LobbyScreen, PairScreen
from game.view.screens.play import PlayScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.card_grid import CardGrid
from game.view.ui.dialog import Dialog
from game.view.ui.level_cards import Group, Tabs, draw_heading, draw_level_card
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
    Hint("Race or watch", "Space", "X", key.SPACE),
    BACK,
)
_WIDEST, _NO_TABS, _TABS, _FOOT = 1360, 1040, 210, 98  # canvas units
_AHEAD = 9  # levels out of view that are made ready
_LISTING = 0.2  # s between bringing the headings up to date
_NOTCH = 110  # canvas units that a notch of the wheel scrolls


class LevelsScreen(Screen):
    foot = _FOOT

    def __init__(self, window: GameWindow, arenas: bool = False, heading: str = "") -> None:
        """With a `heading`, it lists the levels that the title menu has under that."""
        super().__init__(window)
        self.caption = heading or ("Versus" if arenas else "Levels")
        self._wants_arenas, self._heading, self._library = arenas, heading, library_of(window)
        self._grid, self._tabs, self._hints = CardGrid((), 3), Tabs(), HintBar()
        self._ground = [Glide(5) for _ in range(3)]  # red, green and blue
        self._lifts: dict[int, Glide] = defaultdict(lambda: Glide(20, start=0))  # by card
        self._entries: list[Entry] = []
        self._groups: list[Group] = []
        self._listed_changes, self._listed_at = -1, 0.0

    def on_show(self) -> None:
        self.window.audio.loop(MENU_MUSIC)
        self._dialog: Dialog | None = None
        library = self._library
        library.refresh()  # a level that was just played has new records
        while len(library.entries) < len(ordered_levels()):  # the title has rarely left any
            library.find_more()
        is_new = not self._entries
        self._list()
        if is_new:
            self._grid.go_to(self._next_to_win())

    def _next_to_win(self) -> int:
        """In the campaign, the first level without a medal that "Next level" would lead to."""
        campaign = self._entries[0].path.parent if self._entries else None
        is_open = (
            each.path.parent == campaign
            and "optional" not in each.marks
            and not self._library.summary(each).medal
            for each in self._entries
        )
        return next(compress(count(), is_open), 0)

    def _is_listed(self, entry: Entry) -> bool:
        if self._heading or "title" in entry.marks:
            return entry.group == self._heading and "title" in entry.marks
        return entry.has_lobby == self._wants_arenas

    def _list(self) -> None:
        library, chosen = self._library, self._entry.path if self._entries else None
        self._listed_changes, self._listed_at = library.changes, self.canvas.clock.now
        self._entries, self._groups = list(filter(self._is_listed, library.entries)), []
        first = 0
        for (name, author), each in groupby(self._entries, lambda e: (e.group, e.author)):
            levels = list(each)
            totals = Totals.of(library.summary(level) for level in levels if not level.is_arena)
            colour = theme.WORLDS[(len(self._groups) - self._wants_arenas) % len(theme.WORLDS)]
            self._groups.append(Group(name, colour, first, len(levels), author, totals))
            first += len(levels)
        self._grid.groups = tuple(group.size for group in self._groups)
        self._grid.index = min(self._grid.index, len(self._entries) - 1)
        if chosen and self._entry.path != chosen:  # others have come or gone before it
            places = (index for index, each in enumerate(self._entries) if each.path == chosen)
            self._grid.index = next(places, self._grid.index)

    @property
    def _entry(self) -> Entry:
        return self._entries[self._grid.index]

    @property
    def _group_number(self) -> int:
        return sum(group.first <= self._grid.index for group in self._groups) - 1

    def _play(self) -> None:
        window, entry = self.window, self._entry
        window.audio.cue("menu_select")
        if entry.is_arena:
            alike = [e.path for e in self._entries if e.is_arena and e.group == entry.group]
            place = alike.index(entry.path)
            window.push(LobbyScreen(window, entry.path, alike[place + 1 :] + alike[:place]))
        elif entry.has_lobby:
            window.push(PairScreen(window, entry.path))
        else:
            window.push(PlayScreen(window, load_level(entry.path, window.settings.mods_with())))

    def _offer_more(self) -> None:
        items = [
            Item("Play", self._play, icon="play"),
            Item("Edit", self._edit, keys=["E"], icon="pencil"),
            *replay_items(self.window, self._entry),
            Item("Back", self._close_dialog, icon="back"),
        ]
        self._dialog = Dialog(self._entry.name, theme.TEXT, [], items, self.window.audio)

    def _edit(self) -> None:
        edit(self.window, self._entry.path, self.window.settings.mods_with())

    def _close_dialog(self) -> None:
        self._dialog = None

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
            place = (self._group_number + _WORLD_STEPS[symbol]) % len(self._groups)
            self._grid.go_to(self._groups[place].first)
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
        library, cards = self._library, list(self._grid.cards) or [0]
        first, last = min(cards), max(cards)
        near = self._entries[first : last + _AHEAD] + self._entries[max(first - _AHEAD, 0) : first]
        is_due = self.canvas.clock.now - self._listed_at > _LISTING
        if is_due and library.changes != self._listed_changes:
            self._list()
        else:
            library.update(chain([self._entry], near, self._entries))
            library.pictures.update(() if self._grid.is_moving else (each.path for each in near))

    def draw(self) -> None:
        with self.canvas.unhurried():
            self._draw_list()
        if self._dialog:
            self._dialog.draw(self.canvas, veil=0.6)

    def _draw_list(self) -> None:
        canvas, groups = self.canvas, self._groups
        chosen = groups[self._group_number]
        shade = theme.deepened(chosen.colour)
        red, green, blue = (
            g.follow(c, canvas.clock) for g, c in zip(self._ground, shade, strict=False)
        )
        canvas.snakeskin((red, green, blue, 1))
        width = min(canvas.width - 48, _WIDEST)
        page = Box((canvas.width - width) / 2, 0, width, canvas.height - _FOOT)
        if len(groups) > 1:
            with canvas.posed(-40 * (1 - self.arrival)):
                self._tabs.draw(canvas, Box(page.left, 18, _TABS, page.height - 26), groups, chosen)
            page = Box(page.left + _TABS + 26, 0, page.width - _TABS - 26, page.height)
        else:
            page = Box.around(*page.centre, min(page.width, _NO_TABS), page.height)
        self._grid.lay_out(page._replace(top=10, height=page.height - 10), canvas.clock)
        with canvas.clipped(Box(0, 0, canvas.width, page.height)):
            self._draw_cards({group.first: group for group in groups}, chosen)
        self._draw_details(Box((canvas.width - width) / 2, page.bottom, width, _FOOT))

    def _draw_cards(self, groups: dict[int, Group], chosen: Group) -> None:
        canvas, grid = self.canvas, self._grid
        for first, place in grid.headings:
            draw_heading(canvas, place, groups[first])
        for order, (index, card) in enumerate(grid.cards.items()):
            entry, is_chosen = self._entries[index], index == grid.index
            arrival = ease_out(canvas.clock.share(self.shown_at, 0.25, after=0.015 * min(order, 6)))
            lift = self._lifts[index].follow(is_chosen, canvas.clock)
            standing, colour = self._library.summary(entry), chosen.colour if is_chosen else None
            with canvas.posed(dy=30 * (1 - arrival) - 5 * lift, opacity=arrival):
                draw_level_card(canvas, card, entry, standing, self._library.pictures, colour)

    def _draw_details(self, box: Box) -> None:
        canvas, entry = self.canvas, self._entry
        canvas.panel(Box(-1, box.top, canvas.width + 2, box.height + 1), theme.GLASS, 0)
        canvas.text(entry.hint or entry.name, box.left, box.top + 26, 19, within=box.width)
        right = self._hints.draw(canvas, _HINTS, self.window.was_pad_last, box.right) - 24
        x, y = box.left, box.bottom - 30
        if not entry.is_arena and (par := self._library.summary(entry).par):
            for medal in (Medal.GOLD, Medal.SILVER):
                draw_medal(canvas, medal, x + 14, y, 28)
                text = target_text(par, medal, entry.tick_rate)
                x += canvas.text(text, x + 35, y, 19, theme.MEDALS[medal], bold=True) + 56
        if mods := ", ".join(dict.fromkeys([*entry.mods, *self.window.settings.mods])):
            canvas.icon("ui/puzzle", x + 12, y, 22, theme.AMBER)
            canvas.text(f"With {mods}", x + 30, y, 17, theme.AMBER, within=max(right - x - 30, 1))
