"""python -m benchmarks.solving [forms] [FIRST] [COUNT]

Solves COUNT generated levels (40), numbered from FIRST. Exits with 1 below 90% won in time.
With `forms`, they are puzzles of changing form.
"""

import gc
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.solving.form_puzzles import generate_puzzle
from benchmarks.solving.levels import generate
from game.bots.solving import solve
from game.level.source import Source
from game.loading import load_level
from game.util.kernel import compile_kernels

SECONDS_ALLOWED = 30.0  # of processor time
SHARE_NEEDED = 0.9


def main(make: Callable[[int], tuple[str, str]], first: int = 5000, count: int = 40) -> int:
    compile_kernels()
    gc.freeze()
    wins = []
    print("| level | result | s | ticks simulated |\n| --- | --- | ---: | ---: |")
    for name, text in map(make, range(first, first + count)):
        start = time.process_time()
        outcome = solve(load_level(Source(Path(f"{name}.toml"), text)))
        seconds = time.process_time() - start
        if outcome.replay and seconds <= SECONDS_ALLOWED:
            wins.append(seconds)
        result = " ".join(outcome.report.splitlines())
        print(f"| {name} | {result} | {seconds:.1f} | {outcome.ticks:,} |", flush=True)
    print(f"\nWon {len(wins)} of {count} within {SECONDS_ALLOWED:g} s each.")
    if wins:
        print(
            f"The median win took {statistics.median(wins):.1f} s, the slowest {max(wins):.1f} s."
        )
    return int(len(wins) < SHARE_NEEDED * count)


numbers = [int(each) for each in sys.argv[1:] if each != "forms"]
sys.exit(main(generate_puzzle if "forms" in sys.argv else generate, *numbers[:2]))
