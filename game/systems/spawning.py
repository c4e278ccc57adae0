"""Things expire, the dead are removed, and spawners make new things."""

import esper

from game.components import Heading, Lifetime, Position, Spawner, StayNearMap
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.room import room_to_spawn


def expire(world: World) -> None:
    if world.count(Lifetime):
        table = world.table(Lifetime)
        age = table.records["age"]
        age += 1.0
        is_over = (age * world.dt >= table.records["seconds"] - 1e-9) & table.present
        for entity in world.entity_at[is_over].tolist():
            world.destroy(entity)


def drop_strays(world: World) -> None:
    if world.count(StayNearMap):
        rows, tiles = world.rows_with(StayNearMap, Position), world.tiles
        at = world.table(Position).records[rows]
        margin = world.table(StayNearMap).records["margin"][rows]
        is_out_across = abs(at["x"] - tiles.width / 2) > tiles.width / 2 + margin
        is_out_down = abs(at["y"] - tiles.height / 2) > tiles.height / 2 + margin
        for entity in world.entity_at[rows[is_out_across | is_out_down]].tolist():
            world.destroy(entity)


def remove_dead(world: World) -> None:
    world.remove_dead()


def run_spawners(world: World) -> None:
    for entity, (spawner, _) in esper.get_components(Spawner, Position):
        spawner.waited += 1
        if spawner.times == 0 or spawner.waited < world.ticks(spawner.every):
            continue
        spawner.made = [child for child in spawner.made if world.is_alive(child)]
        if len(spawner.made) < spawner.most and (
            place := room_to_spawn(world, spawner.prefab, entity)
        ):
            heading = world.find(entity, Heading)
            facing = [Heading(heading.degrees)] if heading else []
            child = world.spawn(spawner.prefab, Position(*place), *facing)
            spawner.made.append(child)
            spawner.waited, spawner.times = 0, max(spawner.times - 1, -1)


def setup(mod: Mod) -> None:
    for kind in (Lifetime, StayNearMap, Spawner):
        mod.add_component(kind)
    for system in (expire, drop_strays, remove_dead, run_spawners):
        mod.add_system(system, Phase.SPAWN)
