"""Things expire or stray, and the dead are removed."""

from typing import Annotated

import numpy as np

from game.components import Lifetime, Position, StayNearMap
from game.ecs.columns import record_type_of
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.util.kernel import kernel
from game.util.kernel_types import Ints, Records


def expire(world: World) -> None:
    rows = world.rows_with(Lifetime)
    over = np.empty_like(rows)
    if count := _grow_older(rows, world.records(Lifetime), world.dt, over):
        world.destroy_many(world.entity_at[over[:count]].tolist())


@kernel
def _grow_older(
    rows: Ints, lifetimes: Annotated[Records, record_type_of(Lifetime)], dt: float, over: Ints
) -> int:
    """It lists those whose time is over, and counts them."""
    count = 0
    for row in rows:
        lifetime = lifetimes[row]
        lifetime.age += 1.0
        if lifetime.age * dt >= lifetime.seconds - 1e-9:
            over[count], count = row, count + 1
    return count


def drop_strays(world: World) -> None:
    rows, tiles = world.rows_with(StayNearMap, Position), world.tiles
    at = world.table(Position).records[rows]
    margin = world.table(StayNearMap).records["margin"][rows]
    is_out_across = abs(at["x"] - tiles.width / 2) > tiles.width / 2 + margin
    is_out_down = abs(at["y"] - tiles.height / 2) > tiles.height / 2 + margin
    for entity in world.entity_at[rows[is_out_across | is_out_down]].tolist():
        world.destroy(entity)


def remove_dead(world: World) -> None:
    world.remove_dead()


def setup(mod: Mod) -> None:
    for kind in (Lifetime, StayNearMap):
        mod.add_component(kind)
    mod.add_system(expire, Phase.SPAWN, needs=Lifetime)
    mod.add_system(drop_strays, Phase.SPAWN, needs=StayNearMap)
    mod.add_system(remove_dead, Phase.SPAWN)
