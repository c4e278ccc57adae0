"""Counters: whole numbers that rules set, add to and compare."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.ecs.fields import bookkeeping, look, setting, state
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.words import Does, Needs
from game.engine.world import World

_MOST = 10**12
_MOST_SHOWN = 8
_LABEL = "From now on the HUD shows the counter after this text."


@dataclass
class Counters:
    """The resource that has the values of the rules' counters."""

    values: dict[str, int] = state(dict)  #: by name; one that is not here is 0
    labels: dict[str, str] = bookkeeping(dict)


@dataclass(frozen=True)
class Setting:
    set: str = setting("count", "The counter's name.", defines="counter")
    to: int = setting(1, "Its new value.", low=-_MOST, high=_MOST)
    label: str = look("", _LABEL)


@dataclass(frozen=True)
class Adding:
    add: str = setting("count", "The counter's name.", defines="counter")
    amount: int = setting(1, "Below 0, it takes away.", low=-_MOST, high=_MOST)
    label: str = look("", _LABEL)


@dataclass(frozen=True)
class Comparing:
    name: str = setting("", "The counter's.", refers_to="counter")
    at_least: int | None = setting(None, "So much or more.")
    at_most: int | None = setting(None, "So much or less.")
    equals: int | None = setting(None, "Just so much.")

    def __post_init__(self) -> None:
        bounds = [each for each in (self.at_least, self.equals, self.at_most) if each is not None]
        if not (self.name and bounds):
            raise ValueError('it takes a name and a bound, as in { name = "bells", at_least = 3 }.')
        if bounds != sorted(bounds):
            raise ValueError("no number is within these bounds.")

    def admits(self, value: int) -> bool:
        return (
            self.equals in (None, value)
            and (self.at_least is None or value >= self.at_least)
            and (self.at_most is None or value <= self.at_most)
        )


def set_counter(world: World, order: Setting) -> None:
    """Sets a counter `to` a value. Every counter starts at 0."""
    counters = world.resource(Counters)
    counters.values = dict(sorted((counters.values | {order.set: order.to}).items()))
    if order.label:
        counters.labels[order.set] = order.label


def add_to_counter(world: World, order: Adding) -> None:
    """Adds an `amount` to a counter."""
    total = values_of(world).get(order.add, 0) + order.amount
    set_counter(world, Setting(order.add, min(max(total, -_MOST), _MOST), order.label))


def values_of(world: World) -> Mapping[str, int]:
    return world.resource(Counters).values


def is_within(world: World, asked: Comparing) -> bool:
    """While a counter is within these bounds."""
    return asked.admits(values_of(world).get(asked.name, 0))


def show_counters(world: World) -> list[Readout]:
    labels = list(world.resource(Counters).labels.items())[:_MOST_SHOWN]
    return [Readout(f"{label} {values_of(world)[name]}", "ui/flag") for name, label in labels]


def setup(mod: Mod) -> None:
    mod.add_condition(
        "counter",
        is_within,
        Comparing,
        needs=lambda it: Needs(made=[] if it.admits(0) else [("counter", it.name)]),
        watches=values_of,
    )
    mod.add_effect("set", set_counter, Setting, does=lambda _: Does())
    mod.add_effect("add", add_to_counter, Adding, does=lambda _: Does())
    mod.add_readout("Counters", show_counters)
