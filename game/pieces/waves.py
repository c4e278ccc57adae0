"""Waves send in one group after another."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from game.components import Collider, Position
from game.ecs.fields import bookkeeping, setting, state
from game.ecs.schedule import Phase
from game.engine.events import Sound, Sparks
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.traits import Makes
from game.engine.words import Needs
from game.engine.world import World
from game.systems.placement import free_place
from game.systems.room import room_to_spawn
from game.util.limits import DISTANCE, DURATION, ENTITIES

_ARRIVALS_A_TICK = 16  # the rest wait a tick, so that a great wave is no hitch


@dataclass
class Waves:
    """Sends in one group after another, each when all that it sent before are dead."""

    groups: tuple[dict[str, int], ...] = setting(
        (),
        "How many of which prefabs each wave has: [{ chaser = 3 }, { chaser = 4, gunner = 1 }].",
        names="prefab",
    )
    pause: float = setting(1.5, "The calm before each wave.", "s", low=0, high=DURATION)
    timeout: float = setting(
        0.0, "The next wave waits at most this long; 0 is no limit.", "s", low=0, high=DURATION
    )
    interval: float = setting(0.2, "Between two arrivals of a wave.", "s", low=0, high=DURATION)
    enter: Literal["ground", "here"] = setting(
        "ground", "They arrive on free ground that a player can reach, or where this stands."
    )
    clearance: float = setting(
        60.0, "On free ground, the least distance from other bodies.", "px", low=0, high=DISTANCE
    )
    begun: int = state(0)  # waves
    waited: int = bookkeeping(0)  # ticks since the last arrival
    calm: int = bookkeeping(0)  # ticks since the last death
    coming: list[str] = bookkeeping(list)  # the prefabs that the current wave has yet to send
    made: list[int] = bookkeeping(list)

    def __post_init__(self) -> None:
        for group in self.groups:
            for prefab, count in group.items():
                if not 1 <= count <= ENTITIES:
                    raise ValueError(f"a wave has 1 to {ENTITIES:,} of {prefab}, not {count}.")


@dataclass(frozen=True)
class WaveBegan:
    """A wave of enemies was sent."""

    sender: int
    number: int  # from 1


def still_to_come(waves: Waves) -> list[tuple[str, int]]:
    """How many of which prefabs it has yet to send."""
    groups = Counter(waves.coming), *waves.groups[waves.begun :]
    return [each for group in groups for each in group.items()]


def send_waves(world: World) -> None:
    for entity, (waves, _) in world.query(Waves, Position):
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
        collider = world.blueprint(waves.coming[-1]).components.get(Collider)
        place = free_place(world, collider, (at.x, at.y), clearance=waves.clearance)
    if place:
        waves.made.append(world.spawn(waves.coming.pop(), Position(*place)))
        waves.waited = 0
        world.emit(Sparks(*place, tint=0xFF4F9A))


def _latest_wave(world: World) -> int:
    return max((waves.begun for _, (waves,) in world.query(Waves)), default=0)


def has_wave_begun(world: World, number: int) -> bool:
    """Once some Waves has begun the wave of that number, from 1."""
    return _latest_wave(world) >= number


def show_wave(world: World) -> Readout | None:
    senders = [waves for _, (waves,) in world.query(Waves)]
    if not senders:
        return None
    begun, total = max(each.begun for each in senders), max(len(each.groups) for each in senders)
    return Readout(f"Wave {begun} / {total}", "ui/skull", 0xFF8AB8, begun / max(total, 1))


def setup(mod: Mod) -> None:
    mod.add_component(Waves)
    mod.add_trait(Waves, Makes, things=still_to_come, anywhere=lambda it: it.enter == "ground")
    mod.changes_only()
    mod.add_system(send_waves, Phase.SPAWN, before="end_level", needs=Waves)
    mod.add_condition(
        "wave",
        has_wave_begun,
        int,
        low=1,
        needs=lambda _: Needs(is_timed=True),
        watches=lambda world: {"": _latest_wave(world)},
    )
    mod.add_readout("Wave", show_wave)
