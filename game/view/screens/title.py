"""The first screen."""

from game.util.folders import ASSETS
from game.view.editor.entry import editor_item
from game.view.screens.backdrop import Backdrop
from game.view.screens.levels import LevelsScreen
from game.view.screens.listing import ListScreen
from game.view.screens.mods import ModsScreen
from game.view.screens.settings import SettingsScreen
from game.view.ui import theme
from game.view.ui.briefing import draw_progress
from game.view.ui.canvas import Box
from game.view.ui.menu import ROW, Item
from game.view.window import GameWindow

_SIDE = 460  # canvas units
_TAGLINE = "A snake, a car, a walker and a gunship,", "under one set of rules"


class TitleScreen(ListScreen):
    def __init__(self, window: GameWindow) -> None:
        super().__init__(window)
        self._backdrop = Backdrop(window)

    def update(self, seconds: float) -> None:
        self._backdrop.update(seconds)

    def on_show(self) -> None:
        super().on_show()
        self.refresh()

    def items(self) -> list[Item]:
        window = self.window
        return [
            Item("Play", lambda: window.push(LevelsScreen(window))),
            Item("Versus", lambda: window.push(LevelsScreen(window, arenas=True))),
            Item("Mods", lambda: window.push(ModsScreen(window))),
            editor_item(window),
            Item("Settings", lambda: window.push(SettingsScreen(window))),
            Item("Quit", window.on_close),
        ]

    def back(self) -> None:
        """Leaving takes a second, deliberate press."""
        self.menu.move(len(self.menu.items))

    def draw(self) -> None:
        canvas = self.canvas
        self._backdrop.draw(Box(_SIDE, 0, canvas.width - _SIDE, canvas.height))
        canvas.panel(Box(0, 0, _SIDE, canvas.height), theme.PANEL, radius=0)
        centre, top = _SIDE / 2, canvas.height / 2 - 230
        canvas.icon(ASSETS / "images" / "ui" / "logo.png", centre, top, _SIDE - 40)
        for number, line in enumerate(_TAGLINE):
            canvas.text(line, centre, top + 76 + 26 * number, 19, theme.MUTED, align="centre")
        self.menu.draw(canvas, Box(60, top + 160, _SIDE - 120, ROW * len(self.menu.items)))
        if (loaded := self.window.warmup.progress()) < 1:
            draw_progress(canvas, centre, canvas.height - 56, loaded)
