"""Arriving, leaving and coming back."""

from dataclasses import dataclass
from typing import Literal

from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, setting
from game.util.limits import DISTANCE, DURATION


class Lifetime(ColumnComponent):
    """Disappears after a time."""

    seconds: float = setting(1.0, "How long it lasts.", "s", low=0, high=DURATION)
    age: int = bookkeeping(0)  # ticks


class StayNearMap(ColumnComponent):
    """Disappears once it is far outside the map, which takes `on_wall = "pass"`."""

    margin: float = setting(32.0, "How far outside it may be.", "px", low=0, high=DISTANCE)


@dataclass
class Respawn:
    """Once destroyed, it comes back on free ground that a player can reach, or waits for some."""

    after: float = setting(0.0, "The wait.", "s", low=0, high=DURATION)
    times: int = setting(-1, "How often it comes back; -1 is always.", low=-1)
    margin: float = setting(0.0, "Least distance from the map's edge.", "px", low=0)
    clearance: float = setting(0.0, "Least distance from other bodies.", "px", low=0, high=DISTANCE)
    safety: float = setting(2.0, "A player cannot be harmed this long.", "s", low=0, high=DURATION)
    enter: Literal["ground", "gate", "top", "bottom", "left", "right"] = setting(
        "ground",
        "Anywhere on free ground; at the gate that it last passed, facing onward, or else where it "
        "started; or from outside, somewhere along that edge.",
    )
    outside: float = setting(24.0, "How far beyond that edge.", "px", low=0, high=DISTANCE)


@dataclass
class Relocate:
    """Jumps to other free ground now and then."""

    every: float = setting(3.0, "Between jumps.", "s", low=0, high=DURATION)
    waited: int = bookkeeping(0)  # ticks


@dataclass
class Spawner:
    """Makes other things, where it stands and facing its way."""

    prefab: str = setting("apple", "What it makes.", names="prefab")
    every: float = setting(2.0, "Between two of them.", "s", low=0, high=DURATION)
    times: int = setting(-1, "How many it has left; -1 is endless.", low=-1)
    most: int = setting(10, "It waits while this many are alive.", low=1)
    waited: int = bookkeeping(0)  # ticks
    made: list[int] = bookkeeping(list)
