"""Finding what would spoil play in a level that loads. None of it stops a level from running.

Wherever it is unsure it assumes that the player gets through, so what it reports is so.
"""

from itertools import islice

from game.level.model import Level
from game.level.playability.links import loose_ends
from game.level.playability.objectives import unmet_objectives
from game.level.playability.spoiler import Spoiler
from game.level.playability.things import Things
from game.level.playability.tiles import spawns_in_walls, unknown_tiles

__all__ = ["Spoiler", "find_spoilers"]

_MOST_OF_A_KIND = 50


def find_spoilers(level: Level) -> list[Spoiler]:
    things = Things(level)
    kinds = (
        unknown_tiles(level),
        spawns_in_walls(things),
        loose_ends(things),
        unmet_objectives(things),
    )
    found = [
        spoiler
        for spoilers in kinds
        for spoiler in islice(sorted(spoilers, key=lambda each: each.severity), _MOST_OF_A_KIND)
    ]
    # A mod may change any rule, so nothing is certain.
    return [each._replace(severity="warning") for each in found] if things.has_mods else found
