"""The window on macOS. pyglet's Cocoa modules load only there, so they are imported late."""

import signal
from string import ascii_lowercase, digits

import pyglet
from pyglet.display.base import Screen

from game.view.desktop.base import DesktopWindow

_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1  # NSApplicationTerminateReply


class MacWindow(DesktopWindow):
    def __init__(self, title: str, visible: bool) -> None:
        super().__init__(title, visible)
        self._close_before_quitting()

    def _close_before_quitting(self) -> None:
        """Cmd+Q, the Dock's Quit and logging out all ask the application's delegate first."""
        from pyglet.app.cocoa import _AppDelegate_Implementation as pyglets
        from pyglet.libs.darwin.cocoapy import NSUIntegerEncoding

        def applicationShouldTerminate_(delegate: object, sender: object) -> int:
            self.on_close()
            return _TERMINATE_NOW if pyglet.app.event_loop.has_exit else _TERMINATE_CANCEL

        pyglets._AppDelegate.method(NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
        # pyglet answers these by stopping its frames and quitting, so nothing could be asked.
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, signal.SIG_DFL)

    def points_of(self, screen: Screen) -> tuple[float, float]:
        return screen.width, screen.height

    def read_wheel(self, x: float, y: float, turn: float) -> tuple[float, float, float]:
        """pyglet turns it over, as it does the mouse's own movement."""
        return x, y, -turn

    def read_key(self, symbol: int | None) -> int | None:
        """A letter of another alphabet has no symbol. It goes by its place on a US keyboard."""
        if symbol is not None:
            return symbol
        from pyglet.app.cocoa import NSApplication
        from pyglet.libs.darwin import quartzkey

        code = NSApplication.sharedApplication().currentEvent().keyCode()
        places = {getattr(quartzkey, f"QZ_{each}"): ord(each) for each in ascii_lowercase + digits}
        return places.get(code, pyglet.window.key.user_key(code))
