"""The window on X11, and so on Wayland."""

import re
from typing import Any

from arcade import key
from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib

from game.view.desktop.base import DesktopWindow

_KEY_PRESS, _KEY_RELEASE, _SHIFT = 2, 3, 1  # as in X.h


def _dpi_of(screen: Any) -> int:
    """pyglet's own reading fails on a fraction, such as 115.2 for text at 120%."""
    resources = xlib.XResourceManagerString(screen.display._display) or b""
    found = re.search(rb"^Xft\.dpi:\s*([1-9]\d*)", resources, re.MULTILINE)
    return int(found[1]) if found else 96


class X11Window(DesktopWindow):
    """X11 names a key by what it would type, so one player's Shift renames the others' keys."""

    pressed_keys: set[int]  # pyglet's, for telling presses from repeats

    def __init__(self, title: str, visible: bool) -> None:
        XlibScreen.get_dpi = _dpi_of  # type: ignore[method-assign, assignment]
        self._pressed_as: dict[int, int] = {}  # symbols, by keycode
        super().__init__(title, visible)
        self.push_handlers(on_deactivate=self._forget_keys)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """A key has the name that it has without Shift, and keeps it until it is released."""
        look_up = super()._event_text_symbol
        text, symbol = look_up(event)
        is_digit = symbol in range(key.KEY_0, key.KEY_9 + 1)  # which need Shift on some layouts
        if event.xkey.state & _SHIFT and not is_digit:
            plain = type(event).from_buffer_copy(event)
            plain.type = _KEY_RELEASE  # which types nothing
            plain.xkey.state &= ~_SHIFT
            _, symbol = look_up(plain)
        if event.type == _KEY_PRESS:
            return text, self._pressed_as.setdefault(event.xkey.keycode, symbol)
        return text, self._pressed_as.pop(event.xkey.keycode, symbol)

    def _forget_keys(self) -> None:
        """Their releases go to another window, and the next press would pass for a repeat."""
        self._pressed_as.clear()
        self.pressed_keys.clear()
