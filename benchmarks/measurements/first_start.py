"""The first start, with nothing compiled. It needs a display."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.timing import ROUNDS, Row
from game.level.catalogue import find_level

_EMPTY_WINDOW = """
import os, arcade
arcade.Window.flip = lambda window: os._exit(0)
arcade.Window(1280, 720).run()
"""
# It presses a key after the first frame, and calls `after_frame` with that run after each.
_PLAY = """
import json, os, time, game.view, arcade
from game.cli import main
from game.util.kernel_loader import LOADER
flip = arcade.Window.flip
def flip_and_look(window):
    flip(window)
    run = window.screens[-1].run
    if run.stage == "ready":
        window.on_key_press(arcade.key.RIGHT, 0)
    elif run.is_over:
        window.screens[-1].restart()
    after_frame(window, run)
arcade.Window.flip = flip_and_look
{}
main(["play", "first_bite"])
"""
_UNTIL_THE_FIRST_TICK = """
def after_frame(window, run):
    if run.stage == "playing":
        LOADER.stop()  # or its compiler would slow the next contender
        os._exit(0)
"""
# Each time is from the start of an update to the end of its frame's drawing, in play.
_UNTIL_ALL_IS_COMPILED = """
cold, warm, began = [], [], [0.0]
dispatch = arcade.Window.dispatch_event
def timed_dispatch(window, event, *args):
    began[0] = time.perf_counter() if event == "on_update" else began[0]
    result = dispatch(window, event, *args)
    run = window.screens[-1].run if event == "on_draw" else None
    if run and run.stage == "playing" and run.seconds_in_stage > 0.1:
        (warm if window.warmup.is_done else cold).append(1000 * (time.perf_counter() - began[0]))
    return result
arcade.Window.dispatch_event = timed_dispatch
def after_frame(window, run):
    if len(warm) > 600:
        print(json.dumps([cold, warm]), flush=True)
        os._exit(0)
"""


def _python(*args: object, cache: str | None = None, has_shaders: bool = True) -> tuple[float, str]:
    """Its ms and its output. The cache is empty unless one is given. Mesa has its own."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache or folder, "SIDEWINDER_HOME": folder}
        environment |= {} if has_shaders else {"MESA_SHADER_CACHE_DIR": folder}
        command, start = [sys.executable, *map(str, args)], time.perf_counter()
        output = subprocess.check_output(command, env=environment, text=True)
        return 1000 * (time.perf_counter() - start), output


def _medians(
    first: tuple[object, ...],
    second: tuple[object, ...],
    second_cache: str | None = None,
    has_shaders: bool = True,
) -> list[float]:
    python = partial(_python, has_shaders=has_shaders)
    rounds = [(python(*first)[0], python(*second, cache=second_cache)[0]) for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def runs() -> Iterator[Row]:
    replay = find_level("snake8").with_suffix(".replay")
    with tempfile.TemporaryDirectory() as warm:
        fill = "import game.systems, game.util.kernel as kernels; kernels.compile_kernels()"
        _python("-c", fill, cache=warm)
        for name, options in (("", ()), (" with its replay", ("--inputs", replay))):
            run = ("-m", "game", "run", "snake8", *options)
            cold_ms, warm_ms = _medians(run, run, second_cache=warm)
            yield f"run snake8{name}, empty cache", cold_ms, "full cache", warm_ms


def first_key() -> Iterator[Row]:
    starts = ("-c", _PLAY.format(_UNTIL_THE_FIRST_TICK)), ("-c", _EMPTY_WINDOW)
    for name, has_shaders in (("empty cache", True), ("no shaders cached by Mesa either", False)):
        ours, empty = _medians(*starts, has_shaders=has_shaders)
        yield f"play first_bite to its first tick, {name}", ours, "an empty arcade window", empty


def frames() -> Iterator[Row]:
    cold, warm = json.loads(_python("-c", _PLAY.format(_UNTIL_ALL_IS_COMPILED))[1])
    for name, pick in (("median", statistics.median), ("longest", max)):
        yield f"{name} frame while compiling", pick(cold), "afterwards", pick(warm)


def measure() -> Iterator[Row]:
    yield from runs()
    yield from first_key()
    yield from frames()
