"""A window that behaves alike on X11, Windows and macOS, where pyglet's does not."""

import sys

if sys.platform == "win32":
    from game.view.desktop.windows import WindowsWindow as SystemWindow
elif sys.platform == "darwin":
    from game.view.desktop.macos import MacWindow as SystemWindow
else:
    from game.view.desktop.x11 import X11Window as SystemWindow

__all__ = ["SystemWindow"]
