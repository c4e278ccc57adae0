"""A window that behaves alike on X11, Windows and macOS, where pyglet's does not."""

import sys

import arcade
import pyglet
from pyglet.display.base import Screen

SIZE = 1280, 720  # points, which the system's scale turns into pixels
_SMALLEST = 480, 320
_MOST_OF_SCREEN = 0.85  # leaves room for the title bar, and for a taskbar or a dock


def first_size(screen: Screen) -> tuple[int, int]:
    """In points: `SIZE`, or the same shape as large as the screen has room for."""
    scale = 1 if sys.platform == "darwin" else screen.get_scale()  # a Mac measures it in points
    share = min(screen.width / SIZE[0], screen.height / SIZE[1]) * _MOST_OF_SCREEN / scale
    return round(SIZE[0] * min(share, 1)), round(SIZE[1] * min(share, 1))


class SystemWindow(arcade.Window):
    """Drawing is in the framebuffer's pixels. `get_size` and the mouse are in points."""

    def __init__(self, title: str, visible: bool) -> None:
        self._size_in_window = width, height = first_size(
            pyglet.display.get_display().get_default_screen()
        )
        super().__init__(
            width, height, title, resizable=True, antialiasing=False, vsync=True, visible=visible
        )
        self.set_minimum_size(*_SMALLEST)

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
