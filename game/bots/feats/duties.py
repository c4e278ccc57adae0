"""Husks that were left for a purpose. They make a moment new, and are not lightly replaced."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from game.engine.traits import Belongs
from game.engine.world import World


@dataclass
class Duties:
    """A resource of the search's own world, so that it is saved with each moment."""

    purposes: dict[int, Hashable] = field(default_factory=dict)  # by husk; an entity is a switch


def assign_newest_husk(world: World, purpose: Hashable) -> int:
    """It gives the husk, or 0 where nothing is shed."""
    husks = world.entity_at[world.registry.traits.mask(world, Belongs)]
    newest = int(husks.max(initial=0))
    world.resource(Duties).purposes = duties_of(world) | {newest: purpose}
    return newest


def duties_of(world: World) -> dict[int, Hashable]:
    return {e: it for e, it in world.resource(Duties).purposes.items() if world.is_alive(e)}
