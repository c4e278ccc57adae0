"""Things expire or stray, and the dead are removed."""

from game.components import Lifetime, Position, StayNearMap
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World


def expire(world: World) -> None:
    table = world.table(Lifetime)
    age = table.records["age"]
    age += 1.0
    is_over = (age * world.dt >= table.records["seconds"] - 1e-9) & table.present
    if over := world.entity_at[is_over].tolist():
        world.destroy_many(over)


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
