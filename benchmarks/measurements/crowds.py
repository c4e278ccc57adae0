"""Ten thousand of each prefab, placed by a level file, round a player who cannot die.

It also holds each against a thousand: ten times as many may take twelve times as long.
"""

import gc
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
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
y = {{ {other} }}
"""
# What a level may add to a prefab, where that is a piece of its own. What follows "&" stands
# beside each.
VARIANTS = {
    "missiles that seek enemies": 'prefab = "homing_missile", Homing.target = "enemies", '
    'Velocity.x = 60, Collider.on_wall = "bounce", Team.name = "enemies", Enemy = {}',
    "swarmers that all see the player": 'prefab = "swarmer", Chase.sight = 9000',
    "apples that relocate": 'prefab = "apple", Relocate = { every = 2 }',
    "things that expire and respawn": 'prefab = "target", Lifetime.seconds = 1, Respawn = {}',
    "gunners that all see the player": 'prefab = "gunner", Aim.sight = 9000',
    "turrets that all see the player": 'prefab = "turret", Aim.sight = 9000',
    "lasers that sweep": 'prefab = "laser", Beam.turn_rate = 40',
    "shed cars at full speed": 'prefab = "shed_car", Velocity.x = 400',
    "things that go through portals": 'Velocity.x = 60, Collider.radius = 4 & prefab = "portal"',
    "cameras among lures": 'prefab = "spy_camera", Aim.cone = 360 & Lure = {}',
    "guards among rafts": 'prefab = "guard" & prefab = "raft"',
    "solid things that go through portals": "Velocity.x = 60, "
    'Collider = { radius = 4, solid = true } & prefab = "portal"',
    "rocks that relocate": 'prefab = "rock", Relocate.every = 2',
    "two kinds that relocate": 'prefab = "apple", Relocate.every = 2 & prefab = "target", '
    "Relocate.every = 2",
}
RULE = '[[zone]]\nname = "all"\nrect = [0, 0, SIDE, SIDE]\n[[when]]\ntime = 1\ndo = '
# Those that need more than a legend: each thing, with what ends its level file.
SCENES = {
    "apples that relocate among two players": (
        VARIANTS["apples that relocate"],
        '[[spawn]]\nprefab = "walker"\nplayer = 2\nShield = {}\nat = [1, 1]',
    ),
    "doors that a rule opens and closes": (
        'prefab = "red_door"',
        RULE + '[{ open = "red" }, { wait = 1 }, { close = "red" }]',
    ),
    "rocks that a rule spawns": (
        'prefab = "apple"',
        RULE + '[{ spawn = "rock", zone = "all", count = COUNT }]',
    ),
    "targets that a rule kills": (
        'prefab = "target", tag = "crowd"',
        RULE + '[{ hurt = 9, tag = "crowd" }]',
    ),
    "apples that a rule teleports": (
        'prefab = "apple", tag = "crowd"',
        RULE + '[{ teleport = "crowd", zone = "all" }]',
    ),
}


def crowd_level(thing: str, count: int, ending: str = "") -> Source:
    """One to every four tiles, among 4% of walls."""
    side = 2 * round(count**0.5) + 1
    cells = np.where(np.random.default_rng(0).random((side, side)) < 0.04, "#", ".")
    thing, _, other = thing.partition(" & ")
    if other:
        cells[1::2, 2::2] = "y"
    cells[1::2, 1::2], cells[side // 4 * 2, side // 4 * 2] = "x", "@"
    tiles = "\n".join(map("".join, cells.tolist()))
    text = LEVEL.format(tiles=tiles, thing=thing, other=other or thing)
    ending = ending.replace("SIDE", str(side)).replace("COUNT", str(count))
    return Source(Path("crowd.toml"), text + ending)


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


def load_and_play(source: Source, ticks: int) -> tuple[float, list[float]]:
    """The ms from a level's text to its world, and those of each tick."""
    gc.collect()
    start = time.process_time()
    world = load_level(Source(source.path, source.text)).new_world()
    return 1000 * (time.process_time() - start), tick_times(world, ticks)


def growth(
    name: str, level: Callable[[int], Source], count: int, ticks: int
) -> tuple[list[Row], list[float]]:
    """A level of so many against one of a tenth. With the rows come the larger one's ticks."""
    load_and_play(level(count // 100), ticks)  # kernels and caches warm up
    load, times = load_and_play(level(count), ticks)
    tenth_load, tenth_times = load_and_play(level(count // 10), len(times))
    work, peer = f"{count:,} of {name}", f"12 × that of {count // 10:,}"
    return [
        (f"{work}, loading", load, peer, 12 * tenth_load),
        (f"{work}, running", fmean(times), peer, 12 * fmean(tenth_times)),
    ], times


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
    scenes = {name: (thing, "") for name, thing in things().items()} | SCENES
    for name, (thing, ending) in scenes.items():
        rows, times = growth(name, partial(crowd_level, thing, ending=ending), CROWD, TICKS)
        yield f"10,000 of {name}, mean tick", fmean(times), "half of pymunk's step", step / 2
        yield f"10,000 of {name}, worst tick", max(times), "twice pymunk's step", 2 * step
        yield from rows
