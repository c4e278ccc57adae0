"""Spawners make new things."""

from dataclasses import dataclass

from game.components import Heading, Position
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Makes
from game.engine.world import World
from game.systems.room import room_to_spawn
from game.util.limits import DURATION


@dataclass
class Spawner:
    """Makes other things, where it stands and facing its way."""

    prefab: str = setting("apple", "What it makes.", names="prefab")
    every: float = setting(2.0, "Between two of them.", "s", low=0, high=DURATION)
    times: int = setting(-1, "How many it has left; -1 is endless.", low=-1)
    most: int = setting(10, "It waits while this many are alive.", low=1)
    waited: int = bookkeeping(0)  # ticks
    made: list[int] = bookkeeping(list)


def run_spawners(world: World) -> None:
    for entity, (spawner, _) in world.query(Spawner, Position):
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
    mod.add_component(Spawner)
    mod.add_trait(Spawner, Makes, things=lambda spawner: [(spawner.prefab, spawner.times)])
    mod.changes_only()
    mod.add_system(run_spawners, Phase.SPAWN, before="end_level", needs=Spawner)
