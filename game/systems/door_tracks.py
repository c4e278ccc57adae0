"""The picture of an open door: a track that runs from wall to wall, with a post at each end."""

from collections.abc import Container

from game.engine.world import World
from game.util.folders import ASSETS

SILL = "door_open"  # for a door that lies neither way
_BUILT_IN = ASSETS / "images" / f"{SILL}.png"
_POSTS = "", "_start", "_end", "_both"
Cell = tuple[int, int]


def track_at(world: World, cell: Cell, leaves: Container[Cell]) -> str:
    """The picture of an open door in a cell. `leaves` are the cells of the doors of its name."""
    if world.registry.definitions.images.get(SILL) != _BUILT_IN:  # a level or a mod has its own
        return SILL
    column, row = cell
    across, down = [(column - 1, row), (column + 1, row)], [(column, row - 1), (column, row + 1)]
    held_across, held_down = (
        sum(each in leaves or world.tiles.is_solid(*each) for each in ends)
        for ends in (across, down)
    )
    if held_across == held_down:
        return SILL
    way, (start, end) = ("across", across) if held_across > held_down else ("down", down)
    return f"track_{way}{_POSTS[(start not in leaves) + 2 * (end not in leaves)]}"
