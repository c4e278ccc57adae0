"""Shields keep all harm off."""

from dataclasses import dataclass

from game.components import Health
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World


@dataclass
class Shield:
    """Nothing harms it, not even a wall."""


def raise_shields(world: World) -> None:
    for _, (_, health) in world.query(Shield, Health):
        health.safe_until = max(health.safe_until, world.tick + 2)  # the view sees the next


def setup(mod: Mod) -> None:
    mod.add_component(Shield)
    mod.add_system(raise_shields, Phase.INPUT, before="steer_by_walk")
    # In SPAWN, to follow the pickup that gives one.
    mod.before_harm(lambda world, _body, _time: raise_shields(world), Phase.SPAWN)
