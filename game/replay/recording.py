"""A run that is being played becomes a replay."""

from dataclasses import replace

from game.engine.world import World
from game.level.catalogue import name_of
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.systems.players import total_score


def sealed(actions: Replay, loaded: LoadedLevel, world: World) -> Replay:
    """The actions that led to this world, with all that it takes to play them again."""
    return replace(
        actions,
        runs=list(actions.runs),
        level=name_of(loaded.source.path),
        seed=world.seed,
        mods=tuple(loaded.mods.registry.mods),
        seats=loaded.source.seats,
        status=world.status,
        score=total_score(world),
        digest=world.digest(),
        fingerprint=loaded.fingerprint(),
    )
