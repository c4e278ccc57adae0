"""The HUD tells how a fight with a boss is going."""

from math import ceil

import esper

from game.components import Boss, Health
from game.engine.mod import Mod
from game.engine.world import World


def read_boss_health(world: World) -> str | None:
    if not world.count(Boss):
        return None
    bosses = esper.get_components(Boss, Health)
    lines = [f"{boss.name} {ceil(health.points)}".strip() for _, (boss, health) in bosses]
    return ", ".join(lines) or None


def setup(mod: Mod) -> None:
    mod.add_component(Boss)
    mod.add_readout("Boss", read_boss_health)
