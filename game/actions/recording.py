"""A run that is being played becomes a replay."""

from dataclasses import replace

from game.actions.replay import Replay
from game.assembly import Assembly
from game.engine.world import World
from game.level.catalogue import name_of
from game.systems.players import total_score


def sealed(actions: Replay, assembly: Assembly, world: World) -> Replay:
    """The actions that led to this world, with all that it takes to play them again."""
    return replace(
        actions,
        runs=list(actions.runs),
        level=name_of(assembly.source.path),
        seed=world.seed,
        mods=tuple(assembly.mods.registry.mods),
        seats=assembly.source.seats,
        status=world.status,
        score=total_score(world),
        digest=world.digest(),
        fingerprint=assembly.fingerprint(),
    )
