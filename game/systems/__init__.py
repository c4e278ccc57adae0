"""The game's rules. Each file registers itself as a mod would, with one `setup(mod)`."""

from game.engine.mod import Mod
from game.systems import (
    boosters,
    bosses,
    collision,
    combat,
    content,
    contests,
    doors,
    enemies,
    friction,
    goals,
    grants,
    guns,
    harm,
    hazards,
    motion,
    pads,
    pickups,
    players,
    portals,
    racing,
    respawning,
    spawning,
    steering,
    switches,
    trail,
    waves,
)

# Within a phase, systems run in this order.
_PARTS = (
    motion,
    friction,
    players,
    grants,
    enemies,
    steering,
    guns,
    trail,
    collision,
    portals,
    hazards,
    combat,
    harm,
    pickups,
    boosters,
    switches,
    doors,
    racing,
    pads,
    spawning,
    waves,
    bosses,
    respawning,
    goals,
    contests,
    content,
)


def setup(mod: Mod) -> None:
    for part in _PARTS:
        part.setup(mod)
