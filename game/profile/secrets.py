"""How many secrets a level hides, and how many a run has found."""

from game.engine.world import World
from game.level.model import Level
from game.pieces.secrets import FoundSecrets, Secret


def secrets_in(level: Level) -> int:
    return sum(Secret in spawn.blueprint.components for spawn in level.spawns)


def secrets_found(world: World) -> int:
    """Without making the resource, which would change the world's digest."""
    found: FoundSecrets = world.resources.get(FoundSecrets, FoundSecrets())
    return found.count
