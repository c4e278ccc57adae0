"""python -m benchmarks.fairness [LEVEL…]

Prints how often a bot with human reflexes wins each level, by default those of the campaign.
Exits with 1 unless it wins most runs of each of the campaign's first ten levels.
"""

import statistics
import sys
from collections import Counter

from benchmarks.fairness.runs import attempt
from game.level.catalogue import find_level, shipped_levels
from game.loading import load_level
from game.util.errors import GameError

RUNS = 10
GENTLE_LEVELS = 10


def main(names: list[str]) -> int:
    campaign = [path for path in shipped_levels() if path.parent.name == "campaign"]
    levels, is_fair = [find_level(name) for name in names] or campaign, True
    print("| level | won | median win, s | commonest loss |\n| --- | ---: | ---: | --- |")
    for level in levels:
        loaded = load_level(level)
        runs = [attempt(loaded, seed) for seed in range(RUNS)]
        wins = [run.seconds for run in runs if run.is_won]
        median = f"{statistics.median(wins):.1f}" if wins else ""
        losses = Counter(run.reason for run in runs if not run.is_won).most_common(1)
        loss = losses[0][0] if losses else ""
        print(f"| {level.stem} | {len(wins) / RUNS:.0%} | {median} | {loss} |", flush=True)
        is_fair &= len(wins) > RUNS / 2 or level.resolve() not in campaign[:GENTLE_LEVELS]
    return int(not is_fair)


try:
    sys.exit(main(sys.argv[1:]))
except GameError as error:
    sys.exit(str(error))
