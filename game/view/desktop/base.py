"""The window's size and pace, on any system."""

import arcade
import pyglet
from pyglet.display.base import Screen

SIZE = 1280, 720  # points, which the system's scale turns into pixels
_SMALLEST = 480, 320
_MOST_WIDTH, _MOST_HEIGHT = 0.95, 0.85  # of the screen, leaving room for a title bar and a dock
_USUAL_RATE = 60  # Hz, for a screen that does not tell its own
# Frames fall due a little early, so that vsync sets the pace. Without vsync, the timer does.
_EARLY = 0.95


class DesktopWindow(arcade.Window):
    """Drawing is in the framebuffer's pixels. `get_size` and the mouse are in points."""

    def __init__(self, title: str, visible: bool) -> None:
        display = pyglet.display.get_display()
        # The fastest, since the window may be dragged to any of them.
        interval = _EARLY / max(map(_refresh_rate, display.get_screens()))
        self._size_in_window = width, height = self._first_size(display.get_default_screen())
        super().__init__(
            width,
            height,
            title,
            resizable=True,
            antialiasing=False,
            vsync=True,
            visible=visible,
            update_rate=interval,
            draw_rate=interval,
        )
        self.set_minimum_size(*_SMALLEST)

    def _first_size(self, screen: Screen) -> tuple[int, int]:
        """`SIZE`, or the same shape as large as the screen has room for."""
        width, height = self.points_of(screen)
        share = min(_MOST_WIDTH * width / SIZE[0], _MOST_HEIGHT * height / SIZE[1], 1)
        return round(SIZE[0] * share), round(SIZE[1] * share)

    def points_of(self, screen: Screen) -> tuple[float, float]:
        return screen.width / screen.get_scale(), screen.height / screen.get_scale()

    def get_pixel_ratio(self) -> float:
        """arcade multiplies the window's viewports by this, and ours are in pixels already."""
        return 1.0

    def get_requested_size(self) -> tuple[int, int]:
        """pyglet goes back to this size when it leaves full screen."""
        return self._size_in_window

    def show_full_screen(self, is_full: bool) -> None:
        if not self.fullscreen:
            self._size_in_window = self.get_size()
        self.set_fullscreen(is_full)

    def read_wheel(self, x: float, y: float, turn: float) -> tuple[float, float, float]:
        """The pointer, and the notches towards the top of a page, in pyglet's scroll event."""
        return x, y, turn

    def read_key(self, symbol: int | None) -> int | None:
        """The key in pyglet's key event, if it can be told."""
        return symbol


def _refresh_rate(screen: Screen) -> float:
    mode = screen.get_mode()
    return max((mode.rate if mode else 0) or 0, _USUAL_RATE)
