"""Timing our own work in a window's frames: the processor time of its thread."""

import game.view  # noqa: F401 (it sets up pyglet, so it comes first)

# isort: split
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest import mock

import arcade
from pyglet import gl

from game.util.kernel import compile_kernels
from game.view.window import GameWindow

FRAME = 1 / 60  # s
BUDGET, LONGEST = 4.0, 16.0  # ms, at the 99th percentile and at the most


@contextmanager
def new_window() -> Iterator[GameWindow]:
    """With a user's folder of its own, and every kernel ready."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SIDEWINDER_HOME=home):
        window = GameWindow()
        import game.view.screens.title  # noqa: F401 (it brings the kernels of every screen)

        window.warmup.start()
        compile_kernels()
        yield window
        window.on_close()
        window.close()


@contextmanager
def without_drawing() -> Iterator[None]:
    """All is done but the draw calls, in which a software renderer does a graphics card's work."""
    with ExitStack() as patches:
        patches.enter_context(mock.patch.object(gl, "glClear", lambda _: None))
        for kind in arcade.gl.Geometry.__subclasses__():
            patches.enter_context(mock.patch.object(kind, "render", lambda *_, **__: None))
        yield


def frame_ms(window: GameWindow) -> float:
    start = time.thread_time()
    window.on_update(FRAME)
    window.on_draw()
    window.ctx.gc()  # as showing the frame would
    return 1000 * (time.thread_time() - start)
