"""The most memory that the window's process holds in a level. It needs a display, and Linux.

The environment's LEVELS may name others than the heaviest, with spaces between.
"""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from benchmarks.measurements.frames import horde, play
from benchmarks.timing import Row, process_mb
from benchmarks.windows import new_window
from game.level.catalogue import find_level

HEAVIEST = "thousand_cinders golden_wheel last_ferry boids endless"
BUDGET = 400.0  # MB


def peak_mb(name: str) -> float:
    """Over its whole run with a ghost. A software renderer keeps its textures in the process."""
    with new_window() as window:
        if name == "endless":
            list(horde(window))
        else:
            play(window, find_level(name))
        return process_mb("VmHWM")


def measure() -> Iterator[Row]:
    for name in os.environ.get("LEVELS", HEAVIEST).split():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            peak = fresh.submit(peak_mb, name).result()
        yield f"peak memory in {name} (MB)", peak, "the budget", BUDGET
