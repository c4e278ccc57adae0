"""The level's clock, and the countdowns that rules start."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from game.ecs.fields import bookkeeping, look, setting, state
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.words import Does, Needs
from game.engine.world import World
from game.util.limits import DURATION

_AMBER, _RED = 0xFFC93C, 0xFF5D5D
_URGENT = 0.25  # of its time
_MOST_SHOWN = 4


@dataclass
class Timers:
    ends: dict[str, int] = state(dict)  # the tick in which each runs out
    shown: dict[str, tuple[str, int]] = bookkeeping(dict)  # its label, and its length in ticks


@dataclass(frozen=True)
class Starting:
    timer: str = setting("timer", "Its name.", defines="timer")
    seconds: float = setting(10.0, "Until it has `expired`.", "s", low=0, high=DURATION)
    label: str = look("", "The HUD counts it down after this text. Without one it is hidden.")


def tick_of(world: World, seconds: float) -> int:
    return world.ticks(seconds) - 1


def has_come(world: World, seconds: float) -> bool:
    """From that second on."""
    return world.tick >= tick_of(world, seconds)


def start_timer(world: World, order: Starting) -> None:
    """Starts a countdown of some `seconds`, afresh if it is running."""
    stop_timer(world, order.timer)
    timers, ticks = world.resource(Timers), max(world.ticks(order.seconds), 1)
    timers.ends[order.timer] = world.tick + ticks
    if order.label:
        timers.shown[order.timer] = order.label, ticks


def stop_timer(world: World, name: str) -> None:
    """Stops that countdown. It is then neither running nor `expired`."""
    timers = world.resource(Timers)
    timers.ends.pop(name, None)
    timers.shown.pop(name, None)


def has_expired(world: World, name: str) -> bool:
    """Once that countdown has run out, until it is started again or stopped."""
    return world.resource(Timers).ends.get(name, world.tick + 1) <= world.tick


def watch_timers(world: World) -> Mapping[str, bool]:
    return {name: True for name, end in world.resource(Timers).ends.items() if end <= world.tick}


def show_timers(world: World) -> list[Readout]:
    timers, readouts = world.resource(Timers), []
    for name, (label, ticks) in timers.shown.items():
        if (left := timers.ends[name] + 1 - world.tick) > 0:
            text, share = f"{label} {ceil(left * world.dt - 1e-9)} s", left / ticks
            readouts.append(Readout(text, "ui/clock", _RED if share < _URGENT else _AMBER, share))
    return readouts[:_MOST_SHOWN]


def setup(mod: Mod) -> None:
    mod.add_condition(
        "time",
        has_come,
        float,
        unit="s",
        low=0,
        high=DURATION,
        needs=lambda seconds: Needs(seconds=seconds),
        due=tick_of,
    )
    mod.add_condition(
        "expired",
        has_expired,
        str,
        refers_to="timer",
        needs=lambda name: Needs(made=[("timer", name)], is_timed=True),
        watches=watch_timers,
    )
    mod.add_effect("timer", start_timer, Starting, does=lambda _: Does())
    mod.add_effect("stop", stop_timer, str, refers_to="timer", does=lambda _: Does())
    mod.add_readout("Timers", show_timers)
