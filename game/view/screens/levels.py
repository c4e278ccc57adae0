"""Choosing a level. None is ever locked."""

from functools import cache, partial

import arcade
from arcade import key

from game.level.catalogue import Entry, catalogue
from game.loading import load_level
from game.profile.medals import Medal, Par
from game.profile.standings import Standings
from game.replay.file import Replay
from game.replay.origin import level_for
from game.view.editor.entry import edit
from game.view.render.thumbnails import Thumbnails
from game.view.screens.listing import MENU_MUSIC
from game.view.screens.lobby import LobbyScreen
from game.view.screens.play import PlayScreen
from game.view.screens.watch import WatchScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.card_grid import CardGrid
from game.view.ui.dialog import Dialog
from game.view.ui.hud import clock_text
from game.view.ui.menu import Item
from game.view.ui.results import target_text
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
    key.PAGEUP: (0, -3),
    key.PAGEDOWN: (0, 3),
}
_KEY_HELP = "Enter play   ·   E edit   ·   Space replays and more   ·   Esc back"
_PAD_HELP = "A play   ·   X replays and more   ·   B back"


class LevelsScreen(Screen):
    def __init__(self, window: GameWindow, arenas: bool = False) -> None:
        super().__init__(window)
        self.caption, self._wants_arenas = "Versus" if arenas else "Levels", arenas
        self._grid = CardGrid([])

    def on_show(self) -> None:
        self.window.audio.loop(MENU_MUSIC)
        self._entries = [each for each in catalogue() if each.is_arena == self._wants_arenas]
        self._grid.groups = [entry.group for entry in self._entries]
        self._grid.index = min(self._grid.index, len(self._entries) - 1)
        self._thumbnails = Thumbnails(self.window)
        self._dialog: Dialog | None = None
        # Read once a showing, since a level that was just played has new records.
        self._standings, self._par = Standings(self.window.settings), cache(_par_of)
        if self._standings.notice:
            self.window.notices.warn(self._standings.notice)

    @property
    def _entry(self) -> Entry:
        return self._entries[self._grid.index]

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
        runs = {"your best": standing.best, "your last": standing.last}
        items = [Item("Play", self._play), Item("Edit", self._edit, "E")]
        for whose, run in (runs | {"the gold": par.run if par else None}).items():
            if run:
                items.append(
                    Item(f"Watch {whose} run", partial(self._watch, run), _result(run, entry))
                )
        items.append(Item("Back", self._close_dialog))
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
        elif symbol in (key.ENTER, key.NUM_ENTER):
            self._play()
        elif symbol == key.SPACE:
            self._offer_more()

    def point(self, x: float, y: float) -> None:
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=False)
        elif (index := self._grid.card_at(x, y)) is not None and index < len(self._entries):
            self._grid.index = index

    def click(self, x: float, y: float, button: int) -> None:
        if self._dialog:
            self._dialog.menu.point(x, y, clicked=True)
        elif self._grid.card_at(x, y) is not None:
            self.point(x, y)
            if button == arcade.MOUSE_BUTTON_LEFT:
                self._play()
            else:
                self._offer_more()

    def scroll(self, x: float, y: float, steps: int) -> None:
        if self._dialog:
            self._dialog.menu.move(-steps)
        else:
            self._grid.move(0, -steps)

    def draw(self) -> None:
        canvas = self.canvas
        width = min(canvas.width - 60, 1420)
        box = Box((canvas.width - width) / 2, 8, width, canvas.height - 98)
        self._grid.lay_out(box)
        for group, place in self._grid.headings:
            canvas.text(
                group.upper(), place.left + 4, place.centre[1] + 2, 16, theme.AMBER, bold=True
            )
        self._standings.look_up_one_of(self._entries[index] for index in self._grid.cards)
        for index, card in self._grid.cards.items():
            self._draw_card(self._entries[index], card, index == self._grid.index)
        self._draw_details(Box(box.left, box.bottom + 4, width, 76))
        if self._dialog:
            canvas.panel(canvas.whole, theme.faded(theme.BACKGROUND, 0.7), radius=0)
            self._dialog.draw(canvas)

    def _draw_card(self, entry: Entry, card: Box, is_chosen: bool) -> None:
        canvas = self.canvas
        canvas.panel(card, theme.RAISED if is_chosen else theme.PANEL)
        self._thumbnails.draw(entry.path, card.inset(8)._replace(height=card.height - 58))
        ink = theme.GREEN if is_chosen else theme.TEXT
        canvas.text(
            entry.name, card.left + 10, card.bottom - 36, 17, ink, bold=True, within=card.width - 20
        )
        standing = self._standings.so_far(entry)
        if best := standing.best:
            result = _result(best, entry)
            canvas.text(result, card.right - 10, card.bottom - 15, 15, theme.MUTED, align="right")
        won = standing.medal
        for medal in () if entry.is_arena else (Medal.BRONZE, Medal.SILVER, Medal.GOLD):
            disc = Box(card.left - 8 + 18 * medal, card.bottom - 22, 14, 14)
            canvas.panel(disc, theme.MEDALS[medal], 7, outline=0 if won >= medal else 1)
        if is_chosen:
            canvas.panel(card, theme.GREEN, outline=3)

    def _draw_details(self, box: Box) -> None:
        canvas, entry = self.canvas, self._entry
        canvas.panel(box)
        canvas.text(
            entry.hint or entry.name, box.left + 16, box.top + 22, 18, within=box.width - 32
        )
        help_text = _PAD_HELP if self.window.was_pad_last else _KEY_HELP
        help_text += "   ·   ↓ more levels" if self._grid.has_more else ""
        x, y = box.left + 16, box.bottom - 22
        help_width = canvas.text(help_text, box.right - 16, y, 15, theme.MUTED, align="right")
        right = box.right - 32 - help_width
        if mods := ", ".join(dict.fromkeys([*entry.mods, *self.window.settings.mods])):
            text = f"With mods: {mods}"
            x += canvas.text(text, x, y, 16, theme.AMBER, within=(right - x) / 2) + 24
        if not entry.is_arena and (par := self._par(entry)):
            for medal in (Medal.GOLD, Medal.SILVER):
                text = f"{medal.name.title()} {target_text(par, medal, entry.tick_rate)}"
                x += canvas.text(text, x, y, 16, theme.MEDALS[medal], within=max(right - x, 1)) + 24


def _par_of(entry: Entry) -> Par | None:
    return Par.of(entry.path, entry.lasts_a_set_time)


def _result(run: Replay, entry: Entry) -> str:
    is_timed = run.status == "won" and not entry.lasts_a_set_time
    return clock_text(run.ticks / entry.tick_rate) if is_timed else f"score {run.score}"
