"""Catching a mod's drawing that changes the world, which would make play depend on the window."""

from collections.abc import Callable
from functools import wraps
from itertools import count
from pathlib import Path

from game.engine.drawing import Draw
from game.engine.isolation import home_of
from game.engine.world import World
from game.util.errors import GameError
from game.util.folders import SHIPPED_MODS

# A full check takes about 0.04 ms an entity, so it cannot be made in every frame.
_CALLS_BETWEEN_CHECKS = 10
_MOST_CHECKED_IN_PLAY, _MOST_CHECKED_AT_START = 200, 5_000  # entities
_TILES_AN_ENTITY = 5  # of those that were laid, which the check goes through too
Drawer = Callable[[World, Draw], object]


def only_reading(function: Drawer, turn: int) -> Drawer:
    """The function, but it fails if it is seen to write. A full check also undoes what it wrote.

    Drawings with different `turn`s have theirs in different frames. Shipped mods are trusted.
    """
    if Path(home_of(function)[0]).is_relative_to(SHIPPED_MODS):
        return function
    calls = count()

    @wraps(function)
    def checked(world: World, draw: Draw) -> None:
        call, size = next(calls), len(world.row_of) + len(world.tiles.changed) / _TILES_AN_ENTITY
        is_due = call == 0 or (call + turn) % _CALLS_BETWEEN_CHECKS == 0
        is_start = call == 0 and world.tick == 0
        is_full = is_due and size <= (_MOST_CHECKED_AT_START if is_start else _MOST_CHECKED_IN_PLAY)
        saved, random = world.save() if is_full else None, world.random.state
        before = _state(world, is_full)
        try:
            function(world, draw)
        finally:
            has_written = _state(world, is_full) != before
            world.random.state = random
            if has_written and saved:
                world.restore(saved)
        if has_written:
            raise GameError("a drawing only reads, and this one changed the world or its random")

    return checked


def _state(world: World, is_full: bool) -> object:
    entities = world.last_entity, len(world.living), len(world.pending_removal)
    outline = entities, world.random.state, world.status, world.tiles.revision
    return outline, is_full and world.digest()
