"""python -m benchmarks.solving.live

What a live bot costs in each tick of the classic levels, in processor time.
"""

import gc
import statistics
import time

from game.bots import STRENGTHS, Bot
from game.level.catalogue import shipped_levels
from game.loading import load_level
from game.util.kernel import compile_kernels

LONGEST_RUN = 120.0  # s


def main() -> None:
    compile_kernels()
    gc.freeze()
    print("| level | strength | result | mean, ms | worst, ms |\n| --- | --- | --- | ---: | ---: |")
    for level in (path for path in shipped_levels() if path.parent.name == "classic"):
        for strength in STRENGTHS:
            world, bot, costs = load_level(level).new_world(), Bot(1, strength), []
            while world.status == "playing" and world.time < LONGEST_RUN:
                start = time.process_time()
                keys = bot.act(world)
                costs.append(1000 * (time.process_time() - start))
                world.step({1: keys})
            result, mean = f"{world.status} after {world.time:.0f} s", statistics.mean(costs)
            print(f"| {level.stem} | {strength} | {result} | {mean:.2f} | {max(costs):.1f} |")


main()
