"""Finding what would spoil play in a level that loads. None of it stops a level from running."""

from game.level.model import Level
from game.level.playability.spoiler import Spoiler
from game.level.playability.tiles import unknown_tiles

__all__ = ["Spoiler", "find_spoilers"]


def find_spoilers(level: Level) -> list[Spoiler]:
    return list(unknown_tiles(level))
