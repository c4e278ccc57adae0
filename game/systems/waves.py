"""Waves send in one group after another."""

import esper

from game.components import Collider, Position, Waves
from game.ecs.schedule import Phase
from game.engine.events import Sound, Sparks, WaveBegan
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.placement import free_place
from game.systems.room import room_to_spawn

_ARRIVALS_A_TICK = 16  # the rest wait a tick, so that a great wave is no hitch


def still_to_come(waves: Waves) -> set[str]:
    """The prefabs that it has yet to send."""
    return set(waves.coming).union(*waves.groups[waves.begun :])


def send_waves(world: World) -> None:
    if not world.count(Waves):
        return
    for entity, (waves, _) in esper.get_components(Waves, Position):
        waves.waited += 1
        if not waves.coming and waves.begun < len(waves.groups) and _is_due(world, waves):
            group = waves.groups[waves.begun]
            waves.coming = [prefab for prefab in reversed(group) for _ in range(group[prefab])]
            waves.begun, waves.calm = waves.begun + 1, 0
            world.emit(WaveBegan(entity, waves.begun))
            world.emit(Sound("wave"))
        if waves.waited >= world.ticks(waves.interval):
            at_once = int(world.dt / waves.interval) if waves.interval else _ARRIVALS_A_TICK
            for _ in range(min(max(at_once, 1), _ARRIVALS_A_TICK, len(waves.coming))):
                _send_one(world, waves, entity)


def _is_due(world: World, waves: Waves) -> bool:
    while waves.made and not world.is_alive(waves.made[-1]):
        waves.made.pop()
    waves.calm = 0 if waves.made else waves.calm + 1
    is_overdue = waves.begun > 0 and 0 < world.ticks(waves.timeout) <= waves.waited
    return is_overdue or waves.calm > world.ticks(waves.pause)


def _send_one(world: World, waves: Waves, sender: int) -> None:
    """Or none, while there is no room."""
    if waves.enter == "here":
        place = room_to_spawn(world, waves.coming[-1], sender)
    else:
        at = world.get(sender, Position)
        collider = world.level.prefabs[waves.coming[-1]].components.get(Collider)
        place = free_place(world, collider, (at.x, at.y), clearance=waves.clearance)
    if place:
        waves.made.append(world.spawn(waves.coming.pop(), Position(*place)))
        waves.waited = 0
        world.emit(Sparks(*place, tint=0xFF4F9A))


def count_waves(world: World) -> str | None:
    if not world.count(Waves):
        return None
    senders = [waves for _, waves in esper.get_component(Waves)]
    return f"{max(each.begun for each in senders)} / {max(len(each.groups) for each in senders)}"


def setup(mod: Mod) -> None:
    mod.add_component(Waves)
    mod.add_system(send_waves, Phase.SPAWN)
    mod.add_readout("Wave", count_waves)
