"""Driving the game's window from outside. Its title tells what it is showing."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

from game.util.kernel import compile_kernels

PATIENCE = 90  # s; only a failing test waits this long
_SEND_CLOSE = """
import sys
from pyglet.libs.x11 import xlib
display, window, event = xlib.XOpenDisplay(None), int(sys.argv[1]), xlib.XEvent()
event.xclient.type, event.xclient.window, event.xclient.format = xlib.ClientMessage, window, 32
event.xclient.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", False)
event.xclient.data.l[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
xlib.XSendEvent(display, window, False, 0, event)
xlib.XCloseDisplay(display)
"""


@contextmanager
def virtual_screen(width, height, dpi=96):
    """An X server of its own, scaled as a desktop scales one. Gives its DISPLAY."""
    if sys.platform != "linux":
        pytest.skip("only on Linux does the game draw through an X server")
    if not all(map(shutil.which, ("Xvfb", "xdotool", "xprop"))):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the window tests need Xvfb, xdotool and xprop")
    compile_kernels()  # so that no window has to compile them
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            scale = ["-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi: {dpi}"]
            subprocess.run(["xprop", "-display", display, "-root", *scale], check=True)
            yield display
        finally:
            server.terminate()


class Desktop:
    expects_a_traceback = False

    def __init__(self, display, log):
        self.display, self._log, self.process = display, log, None

    def start(self, *args, program=(sys.executable, "-m", "game"), cwd=None):
        self.xdotool("mousemove", 3, 3)  # with no window manager, keys go where the pointer is
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*program, *map(str, args)], env=self._environment(), stderr=log, cwd=cwd
            )
        self.wait_for("Sidewinder")

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        done = subprocess.run(command, env=self._environment(), capture_output=True, text=True)
        return done.stdout.strip()

    def press(self, *keys):
        self.xdotool("key", "--delay", 60, *keys)

    def on_window(self, command, *args):
        return self.xdotool(
            "search", "--onlyvisible", "--name", "^Sidewinder", command, "%1", *args
        )

    @property
    def title(self):
        return self.on_window("getwindowname")

    @property
    def stderr(self):
        return self._log.read_text() if self._log.exists() else ""

    def wait_for(self, pattern):
        """Until the title matches."""
        self.wait_until(lambda: re.search(pattern, self.title), f"a title with {pattern!r}")

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.process.poll() is None, f"the game ended before {what}:\n{self.stderr}"
            assert time.monotonic() < deadline, (
                f"waited for {what}, saw {self.title!r}\n{self.stderr}"
            )
            time.sleep(0.03)

    @property
    def size(self):
        """In pixels. With no window manager, the window is at the screen's top left."""
        found = re.search(r"Geometry: (\d+)x(\d+)", self.on_window("getwindowgeometry"))
        return int(found[1]), int(found[2])

    def point(self, x, y):
        """At what would be this pixel if the window were 720 high."""
        scale = self.size[1] / 720
        self.xdotool("mousemove", round(x * scale), round(y * scale))

    def click(self, x, y, button=1):
        self.point(x, y)
        self.xdotool("click", button)

    def screenshot(self):
        """What the X server shows of the window."""
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self.display)

    def close(self):
        """As the button in the title bar does, with the message that a window manager sends."""
        window = self.xdotool("search", "--onlyvisible", "--name", "^Sidewinder")
        command = [sys.executable, "-c", _SEND_CLOSE, window]
        subprocess.run(command, env=self._environment(), check=True)

    def exit_code(self):
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _environment(self):
        return os.environ | {"DISPLAY": self.display}
