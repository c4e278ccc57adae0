"""The window on Windows."""

from collections.abc import Callable
from functools import partial

from arcade import key

from game.view.desktop.base import DesktopWindow

Handler = Callable[[int, int, int], int | None]  # of a message, its wParam and its lParam
_KEY_DOWN, _KEY_UP = (0x100, 0x104), (0x101, 0x105)  # WM_KEYDOWN and WM_SYSKEYDOWN, and so on
_EXTENDED, _WAS_DOWN = 1 << 24, 1 << 30  # in lParam
_KEYPAD = {  # by virtual key, without NumLock or with Shift
    0x0C: key.NUM_BEGIN,
    0x21: key.NUM_PAGE_UP,
    0x22: key.NUM_PAGE_DOWN,
    0x23: key.NUM_END,
    0x24: key.NUM_HOME,
    0x25: key.NUM_LEFT,
    0x26: key.NUM_UP,
    0x27: key.NUM_RIGHT,
    0x28: key.NUM_DOWN,
    0x2D: key.NUM_INSERT,
    0x2E: key.NUM_DELETE,
}


class WindowsWindow(DesktopWindow):
    _event_handlers: dict[int, Handler]  # pyglet's, by message
    _get_modifiers: Callable[[int], int]

    def __init__(self, title: str, visible: bool) -> None:
        super().__init__(title, visible)
        for message in _KEY_DOWN + _KEY_UP:
            self._event_handlers[message] = partial(
                self._read_message, self._event_handlers[message]
            )

    def _read_message(self, otherwise: Handler, message: int, code: int, flags: int) -> int | None:
        """pyglet takes the keypad's arrows for the others, which alone are extended keys."""
        if code not in _KEYPAD or flags & _EXTENDED:
            return otherwise(message, code, flags)
        if message in _KEY_UP:
            self.dispatch_event("on_key_release", _KEYPAD[code], self._get_modifiers(flags))
        elif not flags & _WAS_DOWN:
            self.dispatch_event("on_key_press", _KEYPAD[code], self._get_modifiers(flags))
        return None

    def set_vsync(self, vsync: bool) -> None:
        """pyglet turns it off in a window, and then waits for nothing in its place."""
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    def read_wheel(self, x: float, y: float, turn: float) -> tuple[float, float, float]:
        """This one event has its place in pixels."""
        return x / self.scale, y / self.scale, turn
