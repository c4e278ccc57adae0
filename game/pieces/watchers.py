"""Who has a player in sight."""

from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.aiming import Aim
from game.pieces.chasing import Chase


def watchers(world: World) -> list[int]:
    """The entities whose Chase or Aim sees a player in this tick, and not a Lure."""
    aimers = [entity for entity, (aim,) in world.query(Aim) if aim.sees_player]
    if not world.count(Chase):
        return aimers
    sees = world.mask_with(Chase) & (world.records(Chase)["sees_player"] != 0)
    return list(dict.fromkeys(world.entity_at[sees].tolist() + aimers))


def setup(mod: Mod) -> None:
    """It has no rule of its own."""
