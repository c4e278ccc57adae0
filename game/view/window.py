"""The window. It owns what every screen shares, and passes events to the screen on top."""

from collections.abc import Mapping, Sequence
from typing import Any

import arcade
import pyglet

from game.core.errors import GameError
from game.core.folders import ASSETS
from game.profile.settings import load_settings
from game.view import theme
from game.view.audio import Audio
from game.view.canvas import Canvas
from game.view.keys import Bindings
from game.view.notices import Notices
from game.view.renderer import Renderer
from game.view.warmup import Warmup

TITLE = "Sidewinder"
SIZE = 1280, 720
_SMALLEST = 480, 320


class Screen:
    """Positions are in canvas units. A GameError from any handler becomes a notice."""

    caption = ""  # follows the game's name in the title bar
    standing_warning = ""

    def __init__(self, window: "GameWindow") -> None:
        self.window, self.canvas = window, window.canvas

    def on_show(self) -> None:
        """It has come to the top, perhaps again."""

    def on_leave(self) -> None:
        """It is closing, perhaps with the whole window."""

    def may_close(self) -> bool:
        """Asked before the window closes. A screen that says no must show why."""
        return True

    def update(self, seconds: float) -> None: ...
    def draw(self) -> None: ...
    def press(self, symbol: int, modifiers: int) -> None: ...
    def release(self, symbol: int) -> None: ...
    def type_text(self, text: str) -> None: ...
    def point(self, x: float, y: float) -> None: ...
    def click(self, x: float, y: float, button: int) -> None: ...
    def unclick(self, x: float, y: float, button: int) -> None: ...
    def scroll(self, x: float, y: float, steps: float) -> None: ...
    def lose_focus(self) -> None: ...


class GameWindow(arcade.Window):
    def __init__(self, visible: bool = True) -> None:
        self.screens: list[Screen] = []
        super().__init__(
            *SIZE, TITLE, resizable=True, antialiasing=False, vsync=True, visible=visible
        )
        self.set_minimum_size(*_SMALLEST)
        self.set_icon(pyglet.image.load(str(ASSETS / "images" / "ui" / "icon.png")))
        self.notices, self.warmup = Notices(), Warmup()
        self.canvas = Canvas(self)
        self.renderer = Renderer(self.ctx, self.canvas, self.notices.warn)
        self.audio = Audio(self.notices.warn)
        self.settings, notice = load_settings()
        if notice:
            self.notices.warn(notice)

    def bindings(self, actions: Mapping[str, Sequence[str]]) -> Bindings:
        return Bindings(actions, self.settings.keys)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.on_show()

    def pop(self) -> None:
        self._tell("on_leave")
        self.screens.pop()
        self._tell("on_show")

    def swap(self, screen: Screen) -> None:
        self._tell("on_leave")
        self.screens.pop()
        self.push(screen)

    def _tell(self, handler: str, *args: Any) -> None:
        try:
            if self.screens:
                getattr(self.screens[-1], handler)(*args)
        except GameError as error:
            self.notices.warn(str(error))

    def paint_background(self) -> None:
        self.canvas.resize(*self.get_framebuffer_size())
        self.ctx.active_framebuffer.viewport = 0, 0, *self.canvas.pixels
        self.ctx.active_framebuffer.clear(color_normalized=theme.BACKGROUND)

    def on_draw(self) -> None:
        if not self.screens:
            return
        self.paint_background()
        self._tell("draw")
        self.notices.draw(self.canvas, self.screens[-1].standing_warning)
        self.canvas.flush()
        caption = " - ".join(filter(None, [TITLE, self.screens[-1].caption]))
        if caption != self.caption:
            self.set_caption(caption)
        self.warmup.start()  # only now, so that it does not delay the first frame

    def on_update(self, delta_time: float) -> None:
        self._tell("update", delta_time)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11:
            self.set_fullscreen(not self.fullscreen)
        else:
            self._tell("press", symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._tell("release", symbol)

    def on_text(self, text: str) -> None:
        self._tell("type_text", text)

    def _on_canvas(self, x: float, y: float) -> tuple[float, float]:
        width, height = (max(side, 1) for side in self.get_size())
        return x / width * self.canvas.width, (1 - y / height) * self.canvas.height

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """arcade sends drags here too."""
        self._tell("point", *self._on_canvas(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._tell("click", *self._on_canvas(x, y), button)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._tell("unclick", *self._on_canvas(x, y), button)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._tell("scroll", *self._on_canvas(x, y), scroll_y)

    def on_deactivate(self) -> None:
        self._tell("lose_focus")

    def on_close(self) -> None:
        if all(screen.may_close() for screen in self.screens[::-1]):
            while self.screens:
                self._tell("on_leave")
                self.screens.pop()
            self.audio.close()
            arcade.exit()
