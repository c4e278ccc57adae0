"""What a thing leaves when it dies."""

from dataclasses import dataclass

from game.components import Position
from game.ecs.fields import setting
from game.engine.events import Sound, Sparks
from game.engine.mod import Mod
from game.engine.traits import Makes
from game.engine.world import World
from game.pieces.health import Died
from game.systems.room import room_to_spawn
from game.util.trig import direction

_SCATTER = 0.3  # tiles from the middle of a heap


@dataclass
class Drops:
    """Its death leaves something where it was. Merely expiring, or being removed, does not."""

    prefab: str = setting("apple", "What it leaves.", names="prefab")
    chance: float = setting(1.0, "Of each one; 1 is always.", low=0, high=1)
    count: int = setting(1, "How many it may leave.", low=1, high=100)


def drop_things(world: World, death: Died) -> None:
    drops, at = world.find(death.entity, Drops), world.find(death.entity, Position)
    if not (drops and at):
        return
    count = sum(
        drops.chance == 1 or world.random.random() < drops.chance for _ in range(drops.count)
    )
    x, y = room_to_spawn(world, drops.prefab, death.entity) or (at.x, at.y)
    reach = world.tiles.size * _SCATTER if count > 1 else 0.0
    for index in range(count):
        out_x, out_y = direction(360.0 * index / count)
        place = x + out_x * reach, y + out_y * reach
        has_room = world.is_clear(x, y, *place, reach)
        world.spawn(drops.prefab, Position(*place) if has_room else Position(x, y))
    if count:
        world.emit(Sound("drop", x, y))
        world.emit(Sparks(x, y, tint=0xFFE9A0))


def setup(mod: Mod) -> None:
    mod.add_component(Drops)
    mod.add_trait(
        Drops,
        Makes,
        things=lambda drops: [(drops.prefab, drops.count if drops.chance else 0)],
        unprompted=False,
    )
    mod.changes_only()
    mod.on_event(Died, drop_things, having=Drops)
