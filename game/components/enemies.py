"""The ways in which a body steers and shoots by itself. They can be combined."""

from dataclasses import dataclass
from typing import Literal

from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, setting, state
from game.util.limits import DISTANCE, DURATION, ENTITIES, MAP_SIDE, SPEED

Side = Literal["players", "enemies"]


class Chase(ColumnComponent):
    """Runs at the nearest player that it can see."""

    speed: float = setting(70.0, "While it sees one.", "px/s", low=0, high=SPEED)
    sight: float = setting(240.0, "How far it sees. Solid tiles hide a player.", "px", low=0)
    acceleration: float = setting(200.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    jostle: float = setting(
        60.0,
        "How fast it makes room for other chasers; 0 lets them heap up.",
        "px/s",
        low=0,
        high=SPEED,
    )
    sees: bool = bookkeeping(False)


@dataclass
class Patrol:
    """Walks a beat, except while its Chase or its Aim sees someone."""

    waypoints: tuple[tuple[float, float], ...] = setting(
        (),
        "Places as [column, row], joined by straight lines. Without any, it follows its heading "
        "and turns round at walls.",
    )
    at_end: Literal["loop", "reverse"] = setting(
        "loop", "After the last waypoint it makes for the first, or retraces its steps."
    )
    speed: float = setting(70.0, "Between waypoints.", "px/s", low=0, high=SPEED)
    pause: float = setting(0.0, "Its rest at each waypoint or wall.", "s", low=0, high=DURATION)
    acceleration: float = setting(200.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    course: float | None = bookkeeping(None)  # the heading that it resumes after a chase
    reached: int = bookkeeping(0)  # waypoints, over all rounds
    rests_until: int = bookkeeping(0)  # tick

    def __post_init__(self) -> None:
        for column, row in self.waypoints:
            if max(abs(column), abs(row)) > MAP_SIDE:
                raise ValueError(f"the waypoint [{column:g}, {row:g}] is beyond any map.")


@dataclass
class Aim:
    """Turns to the nearest target that it can see, and fires its Gun once it faces it."""

    target: Side = setting("players", "Whom it shoots at.")
    sight: float = setting(270.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(180.0, "With 0 it guards one line.", "°/s", low=0, high=SPEED)
    tolerance: float = setting(1.5, "It fires when its aim is this near.", "°", low=0, high=180)
    delay: float = setting(0.5, "From seeing a target to firing.", "s", low=0, high=DURATION)
    seen_for: int = bookkeeping(0)  # ticks


@dataclass
class Homing:
    """A shot that turns towards the nearest target that it can see, keeping its speed."""

    target: Side = setting("players", "Whom it follows.")
    sight: float = setting(400.0, "How far it sees. Solid tiles hide a target.", "px", low=0)
    turn_rate: float = setting(100.0, "The lower, the easier to dodge.", "°/s", low=0, high=SPEED)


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
