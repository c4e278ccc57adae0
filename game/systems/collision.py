"""Touching pairs become contacts."""

import numpy as np

from game import physics
from game.components import Collider, Position, TrailSegment
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.physics.arrays import TOUCH, Touches
from game.util import limits
from game.util.errors import LimitError


def find_contacts(world: World) -> None:
    scratch, segments = world.scratch, world.table(TrailSegment)
    while True:
        room = Touches(scratch.touches[: limits.CONTACTS])
        count = physics.contacts.find_touches(
            world.rows_with(Position, Collider),
            world.entity_at,
            world.table(Position).records,
            world.table(Collider).records,
            segments.records,
            segments.present,
            scratch.paths,
            world.tiles.terrain,
            world.tick,
            scratch.grid,
            room,
        )
        if count <= len(room):
            break
        if count > limits.CONTACTS:
            raise LimitError(f"the level passed the limit of {limits.CONTACTS:,} contacts a tick")
        scratch.touches = Touches(np.empty(8 * count, TOUCH))
    touches = room[:count]
    world.touches = Touches(_earliest_of_each_pair(touches) if world.tiles.wrap else touches)
    world.newest_touched = world.last_entity


def _earliest_of_each_pair(touches: np.typing.NDArray[np.void]) -> np.typing.NDArray[np.void]:
    """On a map that wraps, two bodies can meet both ways round."""
    touches = touches[np.argsort(touches["time"], kind="stable")]
    _, firsts = np.unique(touches["first"] << 32 | touches["second"], return_index=True)
    return touches[firsts]


def setup(mod: Mod) -> None:
    mod.add_system(find_contacts, Phase.COLLISION)
