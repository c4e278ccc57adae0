"""Husks that were left for a purpose. They make a moment new, and are not lightly replaced."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from game.engine.traits import Belongs
from game.engine.world import World


@dataclass
class Posts:
    """A resource of the search's own world, so that it is saved with each moment."""

    purposes: dict[int, Hashable] = field(default_factory=dict)  # by husk; an entity is a switch


def post_newest(world: World, purpose: Hashable) -> int:
    """It gives the husk, or 0 where nothing is shed."""
    husks = world.entity_at[world.registry.traits.mask(world, Belongs)]
    newest = int(husks.max(initial=0))
    world.resource(Posts).purposes = posts_of(world) | {newest: purpose}
    return newest


def posts_of(world: World) -> dict[int, Hashable]:
    return {e: it for e, it in world.resource(Posts).purposes.items() if world.is_alive(e)}
