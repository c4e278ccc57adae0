"""Secrets: something hidden for those who look. No goal needs one."""

from dataclasses import dataclass

from game.components import Player, Position
from game.ecs.schedule import Phase
from game.engine.events import Sound, Sparks
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.players import counts_for_people


@dataclass
class Secret:
    """A person who touches it has found it. The result, and the level's card, show that."""


@dataclass
class FoundSecrets:
    """A resource: how many Secrets people have found in this run."""

    count: int = 0


def find_secrets(world: World) -> None:
    for _, finder, secret in world.timed_contacts(Player, Secret):
        if counts_for_people(world, finder):
            place = world.get(secret, Position)
            world.resource(FoundSecrets).count += 1
            world.emit(Sound("bonus", place.x, place.y))
            world.emit(Sparks(place.x, place.y, tint=0xFF8AD8))
            world.destroy(secret)


def setup(mod: Mod) -> None:
    mod.add_component(Secret)
    mod.add_system(find_secrets, Phase.RULES, before="count_progress", needs=Secret)
