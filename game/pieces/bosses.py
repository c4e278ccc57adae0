"""Enemies that take long enough to kill for their health to be worth showing."""

from dataclasses import dataclass
from math import ceil

from game.components import Health
from game.ecs.fields import look
from game.engine.mod import Mod
from game.engine.world import World


@dataclass
class Boss:
    """Its Health is shown on the HUD while it lives."""

    name: str = look("", "Shown before the number.")


def read_boss_health(world: World) -> str | None:
    bosses = world.query(Boss, Health)
    lines = [f"{boss.name} {ceil(health.points)}".strip() for _, (boss, health) in bosses]
    return ", ".join(lines) or None


def setup(mod: Mod) -> None:
    mod.add_component(Boss)
    mod.add_readout("Boss", read_boss_health)
