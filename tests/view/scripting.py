"""Working a window from inside its own process, frame by frame."""

import os
import re
import subprocess
import sys
import textwrap

PRELUDE = """
from types import SimpleNamespace as Vector
from game.loading import load_level
from game.level.catalogue import find_level
from game.level.lineup import with_lineup
from game.level.source import Source
from game.systems.seats import vitals_of
from game.view.screens.play import PlayScreen
from game.view.screens.title import TitleScreen
from game.util.kernel import compile_kernels
from game.view.window import GameWindow

class Pad:
    def open(self): pass
    def push_handlers(self, handlers): pass

window = GameWindow()
pads = window.gamepads
window.push(TitleScreen(window))
window.on_draw()
compile_kernels()

def frames(count=3):
    for _ in range(count):
        window.on_update(1 / 30)
    window.on_draw()
    return window.caption

def held_in(screen):
    screen._drivers.forget_presses()
    commands = screen._drivers.commands(screen.world, screen.run.scene.camera)
    return {n: tuple(command.words) for n, command in commands.items() if command}

def tap(pad, button):
    pads.on_button_press(pad, button)
    pads.on_button_release(pad, button)
    return frames()
"""


def in_window(display, script, before=""):
    """Run a script inside a window's own process. `before` runs before there is a window."""
    program = textwrap.dedent(before) + PRELUDE + textwrap.dedent(script)
    command = [sys.executable, "-c", program]
    done = subprocess.run(
        command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, re.sub(  # Python does not quote the lines of a -c program
        r'"<string>", line (\d+).*',
        lambda found: f"{found[0]}: {program.splitlines()[int(found[1]) - 1].strip()}",
        done.stderr,
    )
