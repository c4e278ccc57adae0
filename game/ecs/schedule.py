"""The order in which systems run."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from game.util.errors import GameError, unknown


class Phase(enum.IntEnum):
    """The parts of a tick, in order."""

    INPUT = enum.auto()  # actions become a heading, a wanted velocity and shots
    FRICTION = enum.auto()  # the ground decides how much of that velocity a body gets
    MOTION = enum.auto()  # bodies are swept against walls
    TRAIL = enum.auto()  # trails follow their heads
    COLLISION = enum.auto()  # touching pairs become contacts
    RULES = enum.auto()  # damage, pickups, checkpoints
    SPAWN = enum.auto()  # the dead are removed, the new arrive, and the level is judged


@dataclass(frozen=True, eq=False)
class System:
    name: str
    mod: str
    run: Callable[[Any], object]
    phase: Phase
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    needs: type | None = None  # it is passed over while no entity has this component

    def __str__(self) -> str:
        return f'system "{self.name}" of mod "{self.mod}"'


class OrderError(GameError):
    """A system's `before` or `after` cannot be met."""

    def __init__(self, message: str, *systems: System) -> None:
        super().__init__(message)
        self.systems = systems


def in_running_order(systems: Sequence[System]) -> list[System]:
    """By phase, then by registration, moved only as far as `before` and `after` demand."""
    waits_for: dict[int, list[int]] = {index: [] for index in range(len(systems))}
    for index, system in enumerate(systems):
        for other in _named(systems, system, system.before):
            waits_for[other].append(index)
        waits_for[index] += _named(systems, system, system.after)

    order: dict[int, System] = {}

    def place(index: int, waiting: tuple[int, ...]) -> None:
        if index in waiting:
            circle = [systems[each] for each in waiting[waiting.index(index) :]]
            raise OrderError(f"{' and '.join(map(str, circle))} wait for each other", *circle)
        if index not in order:
            for earlier in waits_for[index]:
                if systems[earlier].phase > systems[index].phase:
                    raise OrderError(
                        f"{systems[earlier]} runs in {systems[earlier].phase.name}, so it cannot "
                        f"come before {systems[index]}, which runs in {systems[index].phase.name}",
                        systems[earlier],
                        systems[index],
                    )
                place(earlier, (*waiting, index))
            order[index] = systems[index]

    for index in sorted(waits_for, key=lambda index: systems[index].phase):
        place(index, ())
    return list(order.values())


def _named(systems: Sequence[System], asker: System, names: Sequence[str]) -> list[int]:
    """A name may be written MOD.NAME, and is then passed over while that mod is off."""
    if not names:
        return []
    index_of = {system.name: index for index, system in enumerate(systems)}
    in_full = {f"{system.mod}.{system.name}": index for index, system in enumerate(systems)}
    found = []
    for name in names:
        mod = name.rpartition(".")[0]
        if (index := index_of.get(name, in_full.get(name))) is not None:
            found.append(index)
        elif not mod or any(system.mod == mod for system in systems):
            message = f"{asker} names an {unknown('system', name, in_full if mod else index_of)}"
            advice = "" if mod else " Write MOD.NAME for one of a mod that may be off."
            raise OrderError(message + advice, asker)
    return found
