"""`python -m benchmarks.endless [CARE] [RUNS]` has the pilot play runs, and says how each ended."""

import statistics
import sys
from collections import Counter

from benchmarks.endless.pilot import Pilot
from game.api import Hit, body_of
from game.testing import play_level
from game.util.kernel import compile_kernels

_LONGEST = 600  # s


def main(care: float = 1.0, runs: float = 8) -> None:
    times, hits = [], Counter[str]()
    for seed in range(int(runs)):
        game, pilot, most = play_level("endless/endless", seed=seed), Pilot(seed, care), 0
        world = game.world
        compile_kernels()
        while world.status == "playing" and world.time < _LONGEST:
            body = body_of(world) or 0
            form = world.prefab_of(body) or ""
            world.step({1: pilot.act(world)})
            hits[form] += sum(hit.victim == body for hit in world.events(Hit))
            most = max(most, world.count(world.component("Foe")))
        assert not world.guard.faults, world.guard.faults
        times.append(world.time)
        print(f"{seed}: {world.time:.0f} s, {game.score} points, {most} at once. {world.reason}")
    print(f"median {statistics.median(times):.0f} s; hits taken: {dict(hits)}")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
