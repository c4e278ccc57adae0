"""The most memory that the window's process holds in a level. It needs a display, and Linux.

The environment's LEVELS may name others than the heaviest, with spaces between.
"""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

from benchmarks.measurements import frames
from benchmarks.timing import Row, process_mb
from benchmarks.windows import frame_ms, new_window
from game.level.catalogue import find_level
from game.view.window import GameWindow

HEAVIEST = "thousand_cinders golden_wheel last_ferry boids endless"
BUDGET = 400.0  # MB


def _shown_frame_ms(window: GameWindow) -> float:
    """A driver keeps all the frames that have yet to be shown."""
    ms = frame_ms(window)
    window.flip()
    return ms


def peak_mb(name: str) -> float:
    """Over its whole run with a ghost. A software renderer keeps its textures in the process."""
    with new_window() as window, mock.patch.object(frames, "frame_ms", _shown_frame_ms):
        if name == "endless":
            list(frames.horde(window))
        else:
            frames.play(window, find_level(name))
        return process_mb("VmHWM")


def measure() -> Iterator[Row]:
    for name in os.environ.get("LEVELS", HEAVIEST).split():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            peak = fresh.submit(peak_mb, name).result()
        yield f"peak memory in {name} (MB)", peak, "the budget", BUDGET
