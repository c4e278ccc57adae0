"""The systems that all bodies share. They register themselves as a mod would."""

from game.engine.mod import Mod
from game.systems import (
    collision,
    effects,
    friction,
    input,
    motion,
    rules,
    spawning,
    steering,
    tags,
    trail,
)


def setup(mod: Mod) -> None:
    for part in (
        motion,
        friction,
        input,
        steering,
        trail,
        collision,
        spawning,
        effects,
        tags,
        rules,
    ):
        part.setup(mod)
