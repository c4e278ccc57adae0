"""Playing ticks for a search, and making a replay of those that it keeps."""

from collections.abc import Iterable

from game.bots.keys import Keys
from game.engine.commands import Commands
from game.engine.world import World
from game.replay.file import Replay
from game.util.errors import LimitError


def command_of(keys: Keys) -> Keys:
    """Each once, and in order."""
    return tuple(sorted(set(keys)))


def play_tick(world: World, commands: Commands) -> None:
    """To pass a limit loses the level, and the search goes on elsewhere."""
    try:
        world.step(commands)
    except LimitError as error:
        world.lose(f"Stopped: {error}.")


def replay_of(legs: Iterable[list[Commands]]) -> Replay:
    """Each leg has the commands of some ticks. The first leg starts the level."""
    replay = Replay()
    for leg in legs:
        for commands in leg:
            replay.append(commands)
    return replay
