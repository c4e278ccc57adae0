"""Ten thousand of each prefab, placed by a level file, round a player who cannot die."""

import gc
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.contenders import chipmunk
from benchmarks.timing import Row, median_ms
from benchmarks.workload import Swarm
from game.api import Health, World
from game.level.source import Source
from game.loading import load_level

CROWD, TICKS = 10_000, 300
PATIENCE = 5_000  # ms for one crowd
LEVEL = """
tiles = '''
{tiles}
'''
[legend]
"@" = {{ prefab = "walker", player = 1, Shield = {{}} }}
x = {{ {thing} }}
"""
# What a level may add to a prefab, where that is a piece of its own.
VARIANTS = {
    "missiles that seek enemies": 'prefab = "homing_missile", Homing.target = "enemies", '
    'Velocity.x = 60, Collider.on_wall = "bounce", Team.name = "enemies", Enemy = {}',
    "swarmers that all see the player": 'prefab = "swarmer", Chase.sight = 9000',
    "apples that relocate": 'prefab = "apple", Relocate = { every = 2 }',
    "things that expire and respawn": 'prefab = "target", Lifetime.seconds = 1, Respawn = {}',
}


def crowd_level(thing: str, count: int) -> Source:
    """One to every four tiles, among 4% of walls."""
    side = 2 * round(count**0.5) + 1
    cells = np.where(np.random.default_rng(0).random((side, side)) < 0.04, "#", ".")
    cells[1::2, 1::2], cells[side // 4 * 2, side // 4 * 2] = "x", "@"
    tiles = "\n".join(map("".join, cells.tolist()))
    return Source(Path("crowd.toml"), LEVEL.format(tiles=tiles, thing=thing))


def tick_times(world: World, ticks: int = TICKS) -> list[float]:
    """In ms of processor time, while the player walks in a square."""
    gc.collect()
    gc.freeze()
    times = []
    for tick in range(ticks):
        start = time.process_time()
        world.step({1: (("right", "down", "left", "up")[tick // 40 % 4],)})
        times.append(1000 * (time.process_time() - start))
        if sum(times) > PATIENCE:
            break
    gc.unfreeze()
    return times


@cache
def things() -> dict[str, str]:
    """Every prefab but those that are made to be played, and the variants."""
    prefabs = load_level(crowd_level('prefab = "apple"', 1)).level.prefabs
    return {
        name: f'prefab = "{name}"'
        for name, blueprint in prefabs.items()
        if not blueprint.components.get(Health, Health()).mercy
    } | VARIANTS


def measure() -> Iterator[Row]:
    peers = {str(hashed): chipmunk(Swarm(CROWD), TICKS, hashed) for hashed in (False, True)}
    step = min(median_ms(peers, TICKS).values())
    for name, thing in things().items():
        times = tick_times(load_level(crowd_level(thing, CROWD)).new_world())
        yield f"10,000 of {name}, mean tick", fmean(times), "half of pymunk's step", step / 2
        yield f"10,000 of {name}, worst tick", max(times), "twice pymunk's step", 2 * step
