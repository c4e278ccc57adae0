"""Doors, and the keys and switches that open them. A shared name is all that links them."""

from dataclasses import dataclass
from typing import Literal

from game.ecs.fields import bookkeeping, setting, state
from game.util.limits import DURATION


@dataclass
class Key:
    """A player who touches it keeps it, on a Keyring."""

    name: str = setting("plain", "It opens every door of this name, and is never used up.")


@dataclass
class Keyring:
    """The keys that a body carries. The first one picked up adds it."""

    names: tuple[str, ...] = setting((), "The doors that it opens on arriving at them.")


@dataclass
class Door:
    """Its Collider is solid while it is shut. Neighbours of one name act as one wide door."""

    name: str = setting("plain", "A key of this name opens it for good; a switch, while it is on.")
    inverted: bool = setting(False, "It starts open, and its switch shuts it.")
    open_image: str = setting("door_open", "Its picture while it is open.", names="image")
    switched_image: str = setting(
        "shutter", "Its picture while shut, if the level has a switch for it.", names="image"
    )
    unlocked: bool = state(False)


@dataclass
class Switch:
    """While it is on, the doors of its name are open."""

    name: str = setting("plain", "The doors that it works.")
    mode: Literal["once", "toggle", "hold", "timed"] = setting(
        "once",
        "Pressed, it stays on (once), flips with all toggles of its name (toggle), is on until it "
        "is left (hold), or until some seconds after that (timed).",
    )
    seconds: float = setting(4.0, "How long a timed one stays on.", "s", low=0, high=DURATION)
    pressed_by: Literal["players", "bodies", "anything"] = setting(
        "bodies", "Players, all bodies that move, or shots too. A trail counts as its head does."
    )
    on_image: str = setting("switch_on", "Its picture while it is on.", names="image")
    on: bool = state(False)
    pressed: bool = bookkeeping(False)
    off_at: int = bookkeeping(0)  # tick
