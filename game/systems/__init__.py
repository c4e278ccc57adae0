"""The game's rules. Each file registers itself as a mod would, with one `setup(mod)`."""

from game.engine.mod import Mod
from game.systems import (
    collision,
    combat,
    content,
    contests,
    enemies,
    friction,
    goals,
    guns,
    motion,
    pickups,
    pieces,
    players,
    racing,
    respawning,
    spawning,
    steering,
    trail,
)

# Within a phase, systems run in this order.
_PARTS = (
    motion,
    friction,
    players,
    enemies,
    steering,
    guns,
    trail,
    collision,
    combat,
    pickups,
    racing,
    spawning,
    respawning,
    goals,
    contests,
    pieces,
    content,
)


def setup(mod: Mod) -> None:
    for part in _PARTS:
        part.setup(mod)
