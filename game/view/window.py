"""The window. It owns what every screen shares, and passes events to the screen on top."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import arcade
import pyglet

from game.profile.settings import load_settings
from game.util.errors import GameError
from game.util.folders import ASSETS
from game.util.garbage import collect_if_due, collect_young, put_off_full_collections
from game.util.text import printable
from game.view.audio.player import Audio
from game.view.desktop import SystemWindow
from game.view.input.bindings import Bindings
from game.view.input.gamepads import Gamepads
from game.view.input.keys import as_navigation
from game.view.input.wheel import Wheel
from game.view.render.gl_calls import clear, set_viewport
from game.view.render.renderer import Renderer
from game.view.ui import theme
from game.view.ui.canvas import Canvas
from game.view.ui.motion import ease_out
from game.view.ui.notices import Notices
from game.view.ui.transition import Transition
from game.view.warmup import Warmup

TITLE = "Sidewinder"
_ARRIVAL = 0.35  # s
_LONGEST_STEP = 0.1  # s of an animation in a frame, so that a slow frame does not skip it
MENU_KEYS = {
    "up": arcade.key.UP,
    "down": arcade.key.DOWN,
    "left": arcade.key.LEFT,
    "right": arcade.key.RIGHT,
    "a": arcade.key.ENTER,
    "start": arcade.key.ENTER,
    "b": arcade.key.ESCAPE,
    "x": arcade.key.SPACE,
}


class Screen:
    """Positions are in canvas units. A GameError from any handler becomes a notice."""

    caption = ""  # follows the game's name in the title bar
    standing_warning = ""
    tells_keypad_apart = False  # from the arrows that it stands in for without NumLock
    foot = 0.0  # the height of a bar along its bottom, which notices keep clear of
    has_small_print = False  # which is set in a plain typeface

    def __init__(self, window: "GameWindow") -> None:
        self.window, self.canvas = window, window.ui
        self._wheel = Wheel()
        self.shown_at = self.canvas.clock.now

    @property
    def arrival(self) -> float:
        """From 0 to 1, as it eases in."""
        return ease_out(self.canvas.clock.share(self.shown_at, _ARRIVAL))

    def on_show(self) -> None:
        """It has come to the top, perhaps again."""

    def on_leave(self) -> None:
        """It is closing, perhaps with the whole window."""

    def may_close(self) -> bool:
        """Asked before the window closes. A screen that says no must show why."""
        return True

    def press_button(self, slot: int, button: str) -> None:
        """A gamepad works a screen as these keys do, unless the screen knows better."""
        if button in MENU_KEYS:
            self.press(MENU_KEYS[button], 0)

    def turn_wheel(self, x: float, y: float, notches: float) -> None:
        """Towards the top of a page. Fractions add up, and reach `scroll` as whole steps."""
        if steps := self._wheel.turn(notches):
            self.scroll(x, y, steps)

    def release_button(self, slot: int, button: str) -> None: ...
    def survives(self, error: Exception) -> bool:
        """Asked when a handler raises anything else. A screen that says yes must report it."""
        return False

    def take_file(self, path: Path) -> bool:
        """One was dropped on the window. Unless the screen says that it took it, it is opened."""
        return False

    def use_spare_time(self) -> None:
        """The frame is drawn. What can wait may be done, while the canvas's pace allows."""

    def update(self, seconds: float) -> None: ...
    def draw(self) -> None: ...
    def press(self, symbol: int, modifiers: int) -> None: ...
    def release(self, symbol: int) -> None: ...
    def type_text(self, text: str) -> None: ...
    def point(self, x: float, y: float) -> None: ...
    def click(self, x: float, y: float, button: int) -> None: ...
    def unclick(self, x: float, y: float, button: int) -> None: ...
    def scroll(self, x: float, y: float, steps: int) -> None: ...
    def lose_focus(self) -> None: ...


class GameWindow(SystemWindow):
    def __init__(self, visible: bool = True) -> None:
        put_off_full_collections()
        self.screens: list[Screen] = []
        self.notices = Notices()
        self.setbacks: Counter[Path] = Counter()  # each level's losses and restarts
        self.closers: list[Callable[[], None]] = []  # called as it closes
        self.open_file: Callable[[Path], None] = lambda path: None  # for one that is dropped
        self._screens_caption: str | None = None
        self.settings, notice = load_settings()
        self.audio = Audio(self.settings, self.notices.warn)
        if visible:
            self.audio.preload(())  # starts the speaker now, before painting needs every core
        super().__init__(TITLE, visible)
        self.set_icon(pyglet.image.load(str(ASSETS / "images" / "ui" / "icon.png")))
        self.warmup = Warmup(visible, self.notices.warn)
        self.ui = Canvas(self)  # not `canvas`, which pyglet sets
        self._transition = Transition(self.ctx, self.ui)
        self.renderer = Renderer(self.ctx, self.ui, self.settings, self.notices.warn)
        if notice:
            self.notices.warn(notice)
        self.gamepads, self.was_pad_last = Gamepads(self._on_button, self._on_plug), False
        if visible:
            self.gamepads.watch()
            self.show_full_screen(self.settings.full_screen)

    def _create(self) -> None:
        """arcade does not pass on pyglet's `file_drops`."""
        self._file_drops = True
        super()._create()

    def bindings(
        self, actions: Mapping[str, Sequence[str]], players: Sequence[int] = (1,)
    ) -> Bindings:
        return Bindings(actions, self.settings, players)

    def toggle_full_screen(self) -> None:
        self.show_full_screen(not self.fullscreen)
        self.settings.full_screen = self.fullscreen
        self.save_settings()

    def save_settings(self) -> None:
        try:
            self.settings.save()
        except GameError as error:
            self.notices.warn(str(error))

    def push(self, screen: Screen) -> None:
        self._ease_out()
        self._show(screen)

    def pop(self) -> None:
        self._ease_out()
        self._tell("on_leave")
        self.screens.pop()
        if self.screens:
            self.screens[-1].shown_at = self.ui.clock.now
        self._tell("on_show")

    def swap(self, screen: Screen) -> None:
        self._ease_out()
        self._tell("on_leave")
        self.screens.pop()
        self._show(screen)

    def _show(self, screen: Screen) -> None:
        collect_if_due()
        self.screens.append(screen)
        screen.shown_at = self.ui.clock.now
        screen.on_show()

    def _ease_out(self) -> None:
        if self.screens:
            self._transition.begin(self._paint_screen)

    def _paint_screen(self) -> None:
        self.paint_background(self.get_framebuffer_size())
        self.ui.is_plain = self.screens[-1].has_small_print
        self._tell("draw")

    def _tell(self, handler: str, *args: Any) -> None:
        try:
            if self.screens:
                getattr(self.screens[-1], handler)(*args)
        except GameError as error:
            self.notices.warn(str(error))
        except Exception as error:
            if not (self.screens and self.screens[-1].survives(error)):
                raise

    def paint_background(self, pixels: tuple[int, int]) -> None:
        self.ui.resize(*pixels)
        self.ui.clock.is_calm = self.settings.reduced_motion
        set_viewport(self.ctx, (0, 0, *self.ui.pixels))
        clear(theme.BACKGROUND)

    def on_draw(self) -> None:
        if not self.screens:
            return
        with self.warmup.frame():
            self.ui.is_live = True
            self._paint_screen()
            self.ui.is_live = False
            self._transition.draw()
            self.notices.draw(self.ui, self.screens[-1].standing_warning, self.screens[-1].foot)
            self.ui.flush()
            self.ui.pace.end_drawing()
            collect_young(self.ui.pace.has_time_to_spare())
            self._tell("use_spare_time")
        if (caption := self.screens[-1].caption) != self._screens_caption:
            self._screens_caption = caption
            self.set_caption(" - ".join(filter(None, [TITLE, printable(caption)])))
        self.warmup.start()  # only now, so that it does not delay the first frame

    def on_update(self, delta_time: float) -> None:
        self.ui.clock.now += min(delta_time, _LONGEST_STEP)
        self.ui.pace.begin_frame(min(delta_time, _LONGEST_STEP))
        with self.warmup.frame():
            self._tell("update", delta_time)

    def _tell_key(self, handler: str, symbol: int | None, *args: int) -> None:
        symbol = self.read_key(symbol)
        if symbol is not None and self.screens:
            is_exact = self.screens[-1].tells_keypad_apart
            self._tell(handler, symbol if is_exact else as_navigation(symbol), *args)

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        self.was_pad_last = False
        if symbol == arcade.key.F11:
            self.toggle_full_screen()
        else:
            self._tell_key("press", symbol, modifiers)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._tell_key("release", symbol)

    def _on_button(self, slot: int, button: str, is_down: bool) -> None:
        self.was_pad_last = True
        self._tell("press_button" if is_down else "release_button", slot, button)

    def _on_plug(self, is_plugged_in: bool) -> None:
        self.notices.tell("Gamepad connected" if is_plugged_in else "Gamepad unplugged")
        if not is_plugged_in:
            self._tell("lose_focus")

    def on_text(self, text: str) -> None:
        self._tell("type_text", text)

    def _on_canvas(self, x: float, y: float) -> tuple[float, float]:
        width, height = (max(side, 1) for side in self.get_size())
        return x / width * self.ui.width, (1 - y / height) * self.ui.height

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """arcade sends drags here too."""
        self._tell("point", *self._on_canvas(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._tell("click", *self._on_canvas(x, y), button)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._tell("unclick", *self._on_canvas(x, y), button)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        at_x, at_y, notches = self.read_wheel(x, y, scroll_y)
        self._tell("turn_wheel", *self._on_canvas(at_x, at_y), notches)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._tell("lose_focus")
        for path in map(Path, paths):
            try:
                if self.screens and not self.screens[-1].take_file(path):
                    self.open_file(path)
            except GameError as error:
                self.notices.warn(str(error))

    def on_deactivate(self) -> None:
        self._tell("lose_focus")

    def on_close(self) -> None:
        if all(screen.may_close() for screen in self.screens[::-1]):
            while self.screens:
                self._tell("on_leave")
                self.screens.pop()
            for close in (self.audio.close, *self.closers):
                close()
            arcade.exit()
