"""Endless: waves without end, a new body in each, and one upgrade of three between them.

It does nothing in a level that has no thing with `Endless`.
"""

from game.api import Mod

from . import (
    arenas,
    blows,
    car,
    combos,
    effects,
    foes,
    gunship,
    hud,
    powers,
    run,
    scores,
    snake,
    walker,
    waves,
)

# Their systems run in this order: `blows` comes after all that strikes.
_PARTS = (run, arenas, foes, waves, snake, car, walker, gunship, powers, blows, combos, scores)


def setup(mod: Mod) -> None:
    for part in (*_PARTS, effects, hud):
        part.setup(mod)
