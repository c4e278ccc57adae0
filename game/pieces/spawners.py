"""Spawners make new things."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from game.components import Collider, Heading, Position
from game.ecs.columns import ColumnComponent, record_type_of
from game.ecs.fields import bookkeeping, setting
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.traits import Makes
from game.engine.world import World
from game.systems.grouping import in_order, texts_at
from game.systems.room import rooms_to_spawn
from game.systems.surroundings import living_at
from game.util.batches import batches_of
from game.util.kernel import kernel
from game.util.kernel_types import Floats, Ints, Records
from game.util.limits import DURATION
from game.util.ticks import ticks_in


class Spawner(ColumnComponent):
    """Makes other things, where it stands and facing its way."""

    prefab: str = setting("apple", "What it makes.", names="prefab")
    every: float = setting(2.0, "Between two of them.", "s", low=0, high=DURATION)
    times: int = setting(-1, "How many it has left; -1 is endless.", low=-1)
    most: int = setting(10, "It waits while this many are alive.", low=1)
    waited: int = bookkeeping(0)  # ticks
    eldest: int = bookkeeping(0)  # the first thing that it made


@dataclass
class Offspring:
    """What the spawners have made: each one's entity, its row, and its maker's row."""

    entities: Ints = bookkeeping(lambda: np.zeros(0, np.int64))
    rows: Ints = bookkeeping(lambda: np.zeros(0, np.int64))
    makers: Ints = bookkeeping(lambda: np.zeros(0, np.int64))


def run_spawners(world: World) -> None:
    rows, spawners = world.rows_with(Spawner, Position), world.records(Spawner)
    young, due = world.resource(Offspring), np.zeros(len(spawners), np.int64)
    lists, rate = (young.entities, young.rows, young.makers), world.level.settings.tick_rate
    if count := _find_due(rows, spawners, lists, living_at(world), float(rate), due):
        due = in_order(world, Spawner, due[:count])
        prefabs = texts_at(world, Spawner, "prefab", due)
        births = [
            _breed(world, prefabs.item(batch[0]), makers)
            for batch in batches_of(prefabs, world.mask_with(Heading)[due])
            for makers in _in_turn(world, prefabs.item(batch[0]), due[batch])
        ]
        is_alive = living_at(world)[young.rows] == young.entities
        young.entities, young.rows, young.makers = map(
            np.concatenate, zip([each[is_alive] for each in lists], *births, strict=True)
        )


@kernel
def _find_due(
    rows: Ints,
    spawners: Annotated[Records, record_type_of(Spawner)],
    offspring: tuple[Ints, Ints, Ints],
    living: Ints,
    tick_rate: float,
    due: Ints,
) -> int:
    """Count a tick of waiting, and list those that are to make one. `due` begins as zeros."""
    (children, child_rows, makers), alive, count = offspring, due, 0
    for index in range(len(children)):
        is_its_own = 0 < spawners[makers[index]].eldest <= children[index]
        alive[makers[index]] += is_its_own and living[child_rows[index]] == children[index]
    for row in rows:  # they rise, so the list never overtakes the counts that it overwrites
        spawner = spawners[row]
        spawner.waited += 1
        is_time = spawner.waited >= ticks_in(spawner.every, tick_rate)
        if is_time and spawner.times != 0 and alive[row] < spawner.most:
            due[count], count = row, count + 1
    return count


def _in_turn(world: World, prefab: str, makers: Ints) -> list[Ints]:
    """Solid things come one by one, as each may take the room of the next."""
    collider = world.blueprint(prefab).components.get(Collider)
    return list(makers[:, None]) if collider and collider.solid else [makers]


def _breed(world: World, prefab: str, makers: Ints) -> tuple[Ints, Ints, Ints]:
    """They are alike in whether they have a Heading."""
    faces = world.has(world.entity_at.item(makers[0]), Heading)
    makers, x, y = rooms_to_spawn(world, prefab, makers)
    if not len(makers):
        return makers, makers, makers
    fields: dict[type, dict[str, Floats]] = {Position: {"x": x, "y": y}}
    if faces:
        fields[Heading] = {"degrees": world.records(Heading)["degrees"][makers]}
    made = world.spawn_many(prefab, fields)
    children, spawners = np.arange(made.start, made.stop), world.records(Spawner)
    eldest, times = spawners["eldest"], spawners["times"]
    eldest[makers] = np.where(eldest[makers], eldest[makers], children)
    spawners["waited"][makers], times[makers] = 0, np.maximum(times[makers] - 1, -1)
    return children, world.rows_of(made), makers


def setup(mod: Mod) -> None:
    mod.add_component(Spawner)
    mod.add_trait(Spawner, Makes, things=lambda spawner: [(spawner.prefab, spawner.times)])
    mod.changes_only()
    mod.add_system(run_spawners, Phase.SPAWN, before="end_level", needs=Spawner)
