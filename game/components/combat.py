"""Harming and being harmed."""

from dataclasses import dataclass

from game.ecs.columns import ColumnComponent
from game.ecs.fields import bookkeeping, look, setting, state
from game.util.limits import DURATION, SPEED


class Health(ColumnComponent):
    """It can be harmed, and dies at 0."""

    points: int = setting(1, "What is left.", low=0)
    mercy: float = setting(0.0, "Safety after each hit.", "s", low=0, high=DURATION)
    safe_until: int = state(0)  # the first tick in which it can be harmed again


@dataclass
class Damage:
    """Harms whatever has Health and touches it, except its own team and whoever fired it."""

    points: int = setting(1, "Taken by each hit.", low=0)
    spent: bool = setting(False, "It disappears with its first hit, as a shot does.")
    cause: str = look("", 'Ends the sentence "You were killed by …"; by default its prefab.')
    interval: float = setting(
        0.1,
        "A touch hits at once, and this often while it lasts; 0 is once a tick. A whole trail is "
        "one touch.",
        "s",
        low=0,
        high=DURATION,
    )


class Team(ColumnComponent):
    """Members do not harm each other. Shots take their shooter's team."""

    name: str = setting("players", "Any word.")


@dataclass
class Gun:
    """Fires along the heading while `fire` is held."""

    shot: str = setting("bullet", "What it fires.", names="prefab")
    interval: float = setting(0.25, "Between shots.", "s", low=0, high=DURATION)
    speed: float = setting(480.0, "Of the shot.", "px/s", low=0, high=SPEED)
    sound: str = setting("shoot", "Played with each shot.", names="sound")
    ready_at: float = bookkeeping(0.0)  # ticks; the fraction keeps the rate true at any tick rate


@dataclass
class Shot:
    """A gun puts this on what it fires."""

    shooter: int = bookkeeping(0)


@dataclass
class Enemy:
    """Its death counts towards the `destroy` goal, and scores for its killer."""

    points: int = setting(1, "Added to the score.")


@dataclass
class Explodes:
    """Its death is seen and heard."""

    size: float = look(40.0, "Of the explosion.", "px", low=0)
    sound: str = setting("explode", "Played as it dies.", names="sound")


@dataclass
class Armour:
    """Some Damage glances off it."""

    least: int = setting(1, "A hit of fewer points does nothing.", low=0)
    shots_only: bool = setting(True, "Only what a gun fired harms it, and never a touch.")
