"""Pickups that change the body that takes them."""

from dataclasses import dataclass
from typing import Any

from game.ecs.fields import bookkeeping, component_table, setting
from game.util.limits import DURATION

Gifts = dict[str, Any]  # by component name: its fields, or False to remove it


@dataclass
class Grant:
    """A player who touches it gains components for a time, then gets back what it had."""

    gives: Gifts = component_table(
        "Components, written as in a prefab: { Gun = { interval = 0.1 }, Friction = false }. "
        "They merge field by field over the body's."
    )
    seconds: float = setting(8.0, "How long they last; 0 is for good.", "s", low=0, high=DURATION)
    heals: int = setting(0, "Health points added for good.", low=0, high=1_000_000)
    sound: str = setting("powerup", "Played as it is taken.", names="sound")

    def __post_init__(self) -> None:
        for name in ("Player", "Position"):
            if name in self.gives:
                raise ValueError(f"it cannot give or take {name}; use a BodyPad or a Portal.")


@dataclass
class Loan:
    """One grant that is running."""

    pickup: str  # its prefab
    gives: Gifts
    until: int  # tick
    # What was there before, by component name: the fields that were overwritten, the whole
    # component if it was taken away, or None if there was none.
    before: dict[str, Any]


@dataclass
class Granted:
    """The grants that a body is under, oldest first. Taking one adds it."""

    loans: list[Loan] = bookkeeping(list)


@dataclass
class Shield:
    """Nothing harms it, not even a wall."""
