"""How a run is set up, and how far it has got."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from game.api import DURATION, ENTITIES, Mod, World, setting

BEAT = 0.2  # s from one burst of foes to the next


@dataclass
class Endless:
    """Makes a level an endless one. It lays arenas over the whole map, for player 1."""

    first_wave: int = setting(1, "The wave that a run begins with.", low=1, high=1000)
    seconds: float = setting(18.0, "Of a wave without a boss.", "s", low=1, high=DURATION)
    foes: int = setting(120, "Sent in wave 1.", low=1, high=ENTITIES)
    growth: float = setting(1.42, "Multiplies that from wave to wave.", low=1, high=10)
    most: int = setting(5000, "Alive at once.", low=1, high=ENTITIES // 2)


@dataclass
class Run:
    """It is the player's and not the body's, so upgrades outlast every change of form."""

    wave: int = 0
    began: int = 0  # the wave's first tick
    sent: int = 0  # of the wave's crowd
    ends: int = 0  # the tick, once a wave has been won early
    slain: int = 0
    ranks: dict[str, int] = field(default_factory=dict)  # by upgrade
    offered: list[str] = field(default_factory=list)  # while the player chooses


def rules_of(world: World) -> Endless:
    _, (rules,) = world.query(Endless)[0]
    return rules


def rank(world: World, upgrade: str) -> int:
    return world.resource(Run).ranks.get(upgrade, 0)


def dice(world: World, purpose: str, *occasion: int) -> np.random.RandomState:
    """Chance that play cannot disturb, so that one seed deals everybody the same run.

    NumPy promises never to change the numbers of this generator. The next call for the same
    purpose seeds it again, which is ten times as quick as making another.
    """
    chance = _generator(purpose)
    chance.seed([world.seed % 2**32, *purpose.encode(), *occasion])
    return chance


@cache
def _generator(purpose: str) -> np.random.RandomState:
    return np.random.RandomState()


def setup(mod: Mod) -> None:
    mod.add_component(Endless)
