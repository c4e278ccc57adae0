"""Timing contenders side by side."""

import gc
import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

Step = Callable[[], object]
Row = tuple[str, float, str, float]  # the work, its ms, what it is held against, and that one's ms
ROUNDS = 5
WARM_UP = 10  # calls


def median_ms(contenders: Mapping[str, Step], calls: int | Mapping[str, int]) -> dict[str, float]:
    """They take turns in rounds, so that a busy moment on the machine slows all alike."""
    gc.collect()
    gc.freeze()
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for step in contenders.values():
        for _ in range(WARM_UP):
            step()
    for _ in range(ROUNDS):
        for name, step in contenders.items():
            for _ in range((calls if isinstance(calls, int) else calls[name]) // ROUNDS):
                start = time.perf_counter()
                step()
                times[name].append(time.perf_counter() - start)
    gc.unfreeze()
    return {name: 1000 * statistics.median(each) for name, each in times.items()}


def process_mb(field: str) -> float:
    """On Linux: VmRSS is what this process holds, and VmHWM the most that it has held."""
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024
