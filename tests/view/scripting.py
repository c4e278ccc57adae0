"""Working a window from inside its own process, frame by frame."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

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
from tests.view.scripting import leave_out_draw_calls

class Pad:
    def open(self): pass
    def push_handlers(self, handlers): pass

window = GameWindow()
if not PAINTS:
    leave_out_draw_calls()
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


def leave_out_draw_calls():
    """A software renderer spends most of a test's time in them."""
    from arcade.gl import Geometry

    for kind in (Geometry, *Geometry.__subclasses__()):
        kind.render = lambda *args, **named: None


def in_window(display, script, before="", paints=False):
    """Run a script inside a window's own process. `before` runs before there is a window.

    A script that looks at pixels needs `paints`.
    """
    prelude = PRELUDE.replace("PAINTS", str(paints))
    program = textwrap.dedent(before) + prelude + textwrap.dedent(script)
    command = [sys.executable, "-c", program]
    settings = os.environ | {"DISPLAY": display, "PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, re.sub(  # Python does not quote the lines of a -c program
        r'"<string>", line (\d+).*',
        lambda found: f"{found[0]}: {program.splitlines()[int(found[1]) - 1].strip()}",
        done.stderr,
    )
