"""The first screen."""

from dataclasses import replace
from functools import partial
from math import atan2, cos, degrees, sin

from game.level.catalogue import ordered_levels
from game.view.editor.entry import editor_item
from game.view.library.library import library_of
from game.view.screens.backdrop import Backdrop, shown_levels
from game.view.screens.levels import LevelsScreen
from game.view.screens.listing import ListScreen
from game.view.screens.mods import ModsScreen
from game.view.screens.settings import SettingsScreen
from game.view.ui import theme
from game.view.ui.canvas import Box
from game.view.ui.menu import Item
from game.view.ui.motion import overshoot
from game.view.ui.widgets import draw_progress
from game.view.window import GameWindow

_LOGO, _MENU, _ROW = 620, 340, 56  # canvas units
_EDGE, _LEAN = 450, 56
_WIDEST, _TALLEST_MENU = 1500, 400
_TAGLINE = "Shed your body. Use what you leave."


class TitleScreen(ListScreen):
    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self._backdrop = Backdrop(window, shown_levels())
        self._opened_at = self.canvas.clock.now

    def update(self, seconds: float) -> None:
        self._backdrop.update(seconds)
        library_of(self.window).find_more()

    def on_show(self) -> None:
        super().on_show()
        self.refresh()

    def items(self) -> list[Item]:
        window = self.window
        headings = dict.fromkeys(each.group for each in ordered_levels() if "title" in each.marks)
        return [
            Item("Play", lambda: window.push(LevelsScreen(window)), icon="play"),
            Item("Versus", lambda: window.push(LevelsScreen(window, arenas=True)), icon="people"),
            *(Item(each, partial(self._open, each), icon="waves") for each in headings),
            Item("Mods", lambda: window.push(ModsScreen(window)), icon="puzzle"),
            replace(editor_item(window), icon="pencil"),
            Item("Settings", lambda: window.push(SettingsScreen(window)), icon="gear"),
            Item("Quit", window.on_close, icon="power"),
        ]

    def _open(self, heading: str) -> None:
        self.window.push(LevelsScreen(self.window, heading=heading))

    def back(self) -> None:
        """Leaving takes a second, deliberate press."""
        self.menu.move(len(self.menu.items))

    def draw(self) -> None:
        canvas = self.canvas
        clock, top = canvas.clock, canvas.height / 2 - 236
        left = max(canvas.width - _WIDEST, 0) / 2
        edge = left + _EDGE
        self._backdrop.draw(Box(edge - _LEAN, 0, canvas.width - edge + _LEAN, canvas.height))
        self._draw_side(edge)
        landing = clock.share(self._opened_at, 0.55)
        with canvas.posed(dy=-90 * (1 - overshoot(landing)), opacity=landing * 3):
            sway = 0.8 * sin(clock.idle * 1.3) - 2.5
            canvas.icon("ui/logo", left + 36 + _LOGO / 2, top, _LOGO, angle=sway)
            canvas.text(_TAGLINE, left + 56, top + 108, 22, bold=True, edged=True)
        row = min(_ROW, _TALLEST_MENU // len(self.menu.items))
        place = Box(left + 48, top + 158, _MENU, row * len(self.menu.items))
        self.menu.draw(canvas, place, row, since=self.shown_at)
        if (loaded := self.window.warmup.progress()) < 1:
            draw_progress(canvas, canvas.width - 210, canvas.height - 44, loaded)

    def _draw_side(self, edge: float) -> None:
        """The menu's ground. Its leaning edge passes this x halfway down."""
        canvas = self.canvas
        lean, y, height = atan2(_LEAN, canvas.height / 2), canvas.height / 2, canvas.height * 1.5

        def slab(offset: float, width: float) -> Box:
            across = offset - width / 2
            return Box.around(edge + across * cos(lean), y + across * sin(lean), width, height)

        angle = degrees(lean)
        canvas.panel(slab(24, 30), theme.faded(theme.INK, 0.3), 0, angle=angle)
        canvas.panel(slab(11, 20), theme.INK, 0, angle=angle)
        canvas.snakeskin(theme.GROUND, slab(0, edge + 2 * _LEAN), angle)
        canvas.panel(slab(7, 9), theme.AMBER, 0, angle=angle)
