"""The ways in which actions can steer a body. Any body takes any one of them."""

from dataclasses import dataclass
from typing import Literal

from game.ecs.fields import bookkeeping, setting, state
from game.util.limits import PLAYERS, SPEED


@dataclass
class Player:
    """Hands a body to a player, who steers it, eats with it and scores."""

    number: int = setting(1, "Whose actions it follows.", low=1, high=PLAYERS)
    bot: Literal["none", "easy", "normal", "hard"] = setting(
        "none", "A rival of this strength plays it. If a rival wins, the level is lost."
    )


@dataclass(slots=True)  # a crowd's are all read in each tick, and these take half as long
class Controls:
    """The actions that a body is given this tick, by its player or by a system."""

    held: tuple[str, ...] = bookkeeping(())
    before: tuple[str, ...] = bookkeeping(())  # those of the tick before
    tilt: tuple[float, float] | None = bookkeeping(None)  # of a stick; `held` has its nearest keys
    pointer: tuple[float, float] | None = bookkeeping(None)  # px
    special: bool = bookkeeping(False)  # it asks for its own move
    morph: int | None = bookkeeping(None)  # the body that it asks for, from 1


@dataclass
class Walk:
    """Goes the way that is held, and stops when nothing is."""

    speed: float = setting(150.0, "The same in all eight directions.", "px/s", low=0, high=SPEED)
    acceleration: float = setting(300.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    face: Literal["travel", "travel_unless_firing", "fixed"] = setting(
        "travel", "Which way it turns its heading."
    )


@dataclass
class Compass:
    """Lies still until the first key, then keeps going the way last held. Never reverses."""

    speed: float = setting(120.0, "Along an axis.", "px/s", low=0, high=SPEED)
    turn_rate: float = setting(0.0, "0 turns at once.", "°/s", low=0, high=SPEED)
    on_grid: bool = setting(False, "A diagonal gives each axis half of the speed.")
    acceleration: float = setting(300.0, "On slippery ground.", "px/s²", low=0, high=SPEED)
    started: bool = state(False)
    aim: float = bookkeeping(0.0)  # the heading that it is turning to


@dataclass
class Rudder:
    """Always advances; left and right turn it."""

    speed: float = setting(120.0, "Constant.", "px/s", low=0, high=SPEED)
    turn_rate: float = setting(240.0, "While left or right is held.", "°/s", low=0, high=SPEED)
    acceleration: float = setting(300.0, "On slippery ground.", "px/s²", low=0, high=SPEED)


@dataclass
class Drive:
    """A car that turns to the direction held and speeds up, and brakes when none is."""

    speed: float = setting(320.0, "The most that it nears.", "px/s", low=1, high=SPEED)
    acceleration: float = setting(520.0, "From a standstill.", "px/s²", low=0, high=SPEED)
    braking: float = setting(600.0, "With no direction held.", "px/s²", low=0, high=SPEED)
    turn_rate: float = setting(
        230.0, "At its top speed; at a standstill, 2½ times this.", "°/s", low=0, high=SPEED
    )


@dataclass
class Throttle:
    """Up speeds up, down brakes and reverses, left and right turn."""

    acceleration: float = setting(600.0, "While up is held.", "px/s²", low=0, high=SPEED)
    reverse: float = setting(300.0, "While down is held.", "px/s²", low=0, high=SPEED)
    drag: float = setting(2.0, "Top speed is acceleration / drag.", "1/s", low=0.001, high=1000)
    drag_above: float = setting(0.0, "No drag up to this speed.", "px/s", low=0, high=SPEED)
    stops_below: float = setting(0.0, "Coasting slower, it stops.", "px/s", low=0, high=SPEED)
    turn_rate: float = setting(200.0, "Also at a standstill.", "°/s", low=0, high=SPEED)
    wheelspin: float = setting(0.5, "Share of its power lost on slippery ground.", low=0, high=1)
