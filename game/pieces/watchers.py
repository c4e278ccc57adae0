"""Who has a player in sight."""

import numpy as np

from game.engine.mod import Mod
from game.engine.words import Needs
from game.engine.world import World
from game.pieces.aiming import Aim
from game.pieces.chasing import Chase
from game.systems.tags import tagged

_FEW = 32  # things with a tag; these are quicker to ask one by one
_EYES: tuple[type[Chase | Aim], ...] = Chase, Aim


def watchers(world: World) -> list[int]:
    """The entities whose Chase or Aim sees a player in this tick, and not a Lure."""
    sees = np.zeros(len(world.entity_at), np.bool_)
    for kind in _EYES:
        sees |= world.mask_with(kind) & (world.records(kind)["sees_player"] != 0)
    return world.entity_at[sees].tolist()  # type: ignore[no-any-return]


def is_seen(world: World, by: bool | str) -> bool:
    """While a Chase or an Aim sees a player: any with `true`, or else one with that tag."""
    if isinstance(by, bool):
        return bool(watchers(world)) == by
    if len(things := tagged(world, by)) > _FEW:
        return not set(watchers(world)).isdisjoint(things)
    eyes = (world.find(thing, kind) for thing in things for kind in _EYES)
    return any(eye and eye.sees_player for eye in eyes)


def setup(mod: Mod) -> None:
    mod.add_condition(
        "seen",
        is_seen,
        bool | str,
        refers_to="tag",
        needs=lambda by: Needs(tag=by if isinstance(by, str) else ""),
    )
