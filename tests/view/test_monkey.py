"""Random keys, clicks and resizes, on every screen of the real window."""

import os
import random

import pytest

EVENTS = int(os.environ.get("MONKEY_EVENTS", 200))  # a screen
# Without F11, since full screen needs a window manager.
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *["Up", "Down", "Left", "Right", "Return", "space"] * 5,
    *["Escape", "Tab", "BackSpace", "Delete", "Home", "End", "Prior", "Next", "comma", "period"],
    *["F1", "F2", "F3", "F4", "F5", "F6", "bracketleft", "bracketright", "minus", "plus", "eacute"],
    *(f"ctrl+{letter}" for letter in "aczyvxs"),
]
STARTS = {
    "title": ([], []),
    "levels": ([], ["Return"]),
    "lobby": ([], ["Down", "Return", "Return"]),
    "settings": ([], ["Up", "Up", "Return"]),
    "play": (["play", "manor"], ["Right"]),
    "arena": (["play", "shoot_out"], ["Right"]),
    "watch": (["watch", "levels/classic/car.replay"], []),
    "editor": (["edit", "manor"], []),
}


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


@pytest.mark.parametrize("screen", STARTS)
def test_nothing_crashes(desktop, screen, pytestconfig):
    chance, (arguments, way_there) = random.Random(screen), STARTS[screen]
    sent = 0
    while sent < EVENTS:  # it starts again whenever it finds Quit
        desktop.start(*arguments, cwd=pytestconfig.rootpath)
        desktop.press(*way_there)
        while sent < EVENTS and desktop.process.poll() is None:
            desktop.xdotool(*random_event(chance))
            sent += 1
        assert desktop.process.poll() in (None, 0), desktop.stderr
        desktop.kill()
    assert "Traceback" not in desktop.stderr
