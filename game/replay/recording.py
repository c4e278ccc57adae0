"""A run that is being played becomes a replay."""

from dataclasses import replace

from game.engine.kept import KeptValues
from game.engine.world import World
from game.level.catalogue import name_of
from game.loading import LoadedLevel
from game.replay.carried import pack_level
from game.replay.file import FORMAT, Replay
from game.systems.seats import total_score


def sealed(actions: Replay, loaded: LoadedLevel, world: World) -> Replay:
    """The actions that led to this world, with all that it takes to play them again."""
    ended = replace(
        actions,
        runs=list(actions.runs),
        seed=world.seed,
        status=world.status,
        score=total_score(world),
        digest=world.digest(),
        settings=_starting_values(loaded, "settings"),
        profile=_starting_values(loaded, "profile"),
    )
    return with_level(ended, loaded)


def _starting_values(loaded: LoadedLevel, purpose: str) -> KeptValues:
    names = (kept.name for kept in loaded.mods.registry.kept.values() if kept.purpose == purpose)
    return {name: loaded.starting_values[name] for name in names}


def with_level(run: Replay, loaded: LoadedLevel) -> Replay:
    return replace(
        run,
        format=FORMAT,
        level=name_of(loaded.source.path),
        mods=tuple(loaded.mods.registry.mods),
        seats=loaded.source.seats,
        fingerprint=loaded.fingerprint,
        play=pack_level(loaded),
    )
