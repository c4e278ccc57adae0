"""The first screen."""

from dataclasses import replace
from math import sin

from game.view.editor.entry import editor_item
from game.view.screens.backdrop import Backdrop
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

_SIDE, _MENU, _ROW = 620, 330, 56  # canvas units
_WIDEST = 1500
_TAGLINE = "A snake, a car, a walker and a gunship"


class TitleScreen(ListScreen):
    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self._backdrop = Backdrop(window)
        self._opened_at = self.canvas.clock.now

    def update(self, seconds: float) -> None:
        self._backdrop.update(seconds)

    def on_show(self) -> None:
        super().on_show()
        self.refresh()

    def items(self) -> list[Item]:
        window = self.window
        return [
            Item("Play", lambda: window.push(LevelsScreen(window)), icon="play"),
            Item("Versus", lambda: window.push(LevelsScreen(window, arenas=True)), icon="people"),
            Item("Mods", lambda: window.push(ModsScreen(window)), icon="puzzle"),
            replace(editor_item(window), icon="pencil"),
            Item("Settings", lambda: window.push(SettingsScreen(window)), icon="gear"),
            Item("Quit", window.on_close, icon="power"),
        ]

    def back(self) -> None:
        """Leaving takes a second, deliberate press."""
        self.menu.move(len(self.menu.items))

    def draw(self) -> None:
        canvas = self.canvas
        clock, top = canvas.clock, canvas.height / 2 - 236
        left = max(canvas.width - _WIDEST, 0) / 2
        self._backdrop.draw()
        veil = theme.faded(theme.mixed(theme.BACKGROUND, theme.GROUND, 0.25), 0.93)
        canvas.wash(Box(0, 0, left + _SIDE + 160, canvas.height), veil, 0.35)
        landing = clock.share(self._opened_at, 0.55)
        with canvas.posed(dy=-90 * (1 - overshoot(landing)), opacity=landing * 3):
            sway = 0.8 * sin(clock.idle * 1.3) - 2.5
            canvas.icon("ui/logo", left + 36 + _SIDE / 2, top, _SIDE, angle=sway)
            canvas.text(_TAGLINE, left + 72, top + 106, 23, bold=True, edged=True)
        width = max(_MENU, *(canvas.measure(item.label, 27, True) + 90 for item in self.menu.items))
        place = Box(left + 64, top + 158, width, _ROW * len(self.menu.items))
        self.menu.draw(canvas, place, _ROW, since=self.shown_at)
        if (loaded := self.window.warmup.progress()) < 1:
            draw_progress(canvas, place.centre[0], canvas.height - 44, loaded)
