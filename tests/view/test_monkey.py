"""Random keys, clicks, sticks and resizes, on every screen."""

import os
import random
import subprocess
import sys

import pytest

from tests.desktop import virtual_screen

EVENTS = int(os.environ.get("MONKEY_EVENTS", 60))  # a screen
# Without F11, since full screen needs a window manager.
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *["Up", "Down", "Left", "Right", "Return", "space"] * 5,
    *["Escape", "Tab", "BackSpace", "Delete", "Home", "End", "Prior", "Next", "comma", "period"],
    *["F1", "F2", "F3", "F4", "F5", "F6", "bracketleft", "bracketright", "minus", "plus", "eacute"],
    *(f"ctrl+{letter}" for letter in "aczyvxs"),
]


def random_event(chance):
    roll, x, y = chance.random(), chance.randrange(640), chance.randrange(480)
    if roll < 0.6:
        return ["key", "--delay", 2, chance.choice(KEYS)]
    if roll < 0.85:
        return ["mousemove", x, y, "click", "--delay", 2, chance.choice([1, 1, 1, 2, 3, 4, 5])]
    if roll < 0.98:
        button = chance.choice([1, 1, 2, 3])
        return ["mousedown", button, "mousemove", x, y, "mouseup", button]
    return ["search", "--name", "^Sidewinder", "windowsize", "%1", 640 + x, 480 + y // 2]


def test_events_from_the_desktop_crash_nothing(desktop, pytestconfig):
    chance, sent = random.Random(0), 0
    while sent < 2 * EVENTS:  # it starts again whenever it finds Quit
        desktop.start("play", "manor", cwd=pytestconfig.rootpath)
        while sent < 2 * EVENTS and desktop.process.poll() is None:
            desktop.xdotool(*random_event(chance))
            sent += 1
        assert desktop.process.poll() in (None, 0), desktop.stderr
        desktop.kill()
    assert "Traceback" not in desktop.stderr


@pytest.mark.parametrize("dpi", [96, 192])
def test_no_screen_crashes(dpi, pytestconfig):
    command = [sys.executable, "-m", "tests.view.monkey", str(EVENTS), str(dpi)]
    with virtual_screen(1920, 1440, dpi) as display:
        done = subprocess.run(
            command,
            env=os.environ | {"DISPLAY": display},
            cwd=pytestconfig.rootpath,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
