"""The first screen."""

from game.core.folders import ASSETS
from game.view import theme
from game.view.briefing import draw_progress
from game.view.canvas import Box
from game.view.menu import ROW, Item
from game.view.screens.controls import ControlsScreen
from game.view.screens.levels import LevelsScreen
from game.view.screens.listing import ListScreen
from game.view.screens.mods import ModsScreen


class TitleScreen(ListScreen):
    def items(self) -> list[Item]:
        window = self.window
        return [
            Item("Play", lambda: window.push(LevelsScreen(window))),
            Item("Mods", lambda: window.push(ModsScreen(window))),
            Item("Keys", lambda: window.push(ControlsScreen(window))),
            Item("Quit", window.on_close),
        ]

    def back(self) -> None:
        self.window.on_close()

    def draw(self) -> None:
        canvas = self.canvas
        centre, top = canvas.width / 2, canvas.height / 2 - 200
        canvas.icon(ASSETS / "images" / "ui" / "logo.png", centre, top, 720)
        tagline = "A snake, a car, a walker and a gunship, under one set of rules"
        canvas.text(tagline, centre, top + 110, 21, theme.TEXT, align="centre")
        box = Box(centre - 150, top + 180, 300, ROW * len(self.menu.items))
        canvas.panel(Box(box.left - 16, box.top - 16, box.width + 32, box.height + 28), radius=16)
        self.menu.draw(canvas, box)
        if not self.window.warmup.is_done:
            draw_progress(canvas, centre, canvas.height - 56, self.window.warmup.progress)
