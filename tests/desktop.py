"""Driving the game's window from outside. Its title tells what it is showing."""

import os
import re
import subprocess
import sys
import time

from PIL import ImageGrab

PATIENCE = 90  # s; only a failing test waits this long


class Desktop:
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

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def exit_code(self):
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _environment(self):
        return os.environ | {"DISPLAY": self.display}
