"""Things on the floor that act on whatever crosses them."""

from dataclasses import dataclass

from game.ecs.fields import bookkeeping, look, setting
from game.util.limits import DISTANCE, DURATION, SPEED


@dataclass
class Portal:
    """Whatever moves into it comes out of the next one, at the same velocity."""

    name: str = setting("plain", "Portals of one name form a ring, in the order they were placed.")


@dataclass
class Booster:
    """Pushes a body with Friction that touches it, along the booster's own Heading."""

    speed: float = setting(
        360.0, "The push, which fades once the body has left.", "px/s", low=0, high=SPEED
    )


@dataclass
class Pulse:
    """Its Damage comes and goes, as that of spikes that rise and sink."""

    on: float = setting(1.0, "How long it harms.", "s", low=0, high=DURATION)
    off: float = setting(1.5, "How long it is harmless. It starts so.", "s", low=0, high=DURATION)
    delay: float = setting(0.0, "Shifts its rhythm, to make a ripple.", "s", low=0, high=DURATION)
    off_image: str = setting("spikes_down", "Its picture while it is harmless.", names="image")
    withheld: int = bookkeeping(0)  # the points that its Damage gets back


@dataclass
class BodyPad:
    """Hands a player who steps on it a new body, in the same place.

    The player keeps its number, score, team, keys, laps and Respawn. Health is the new body's.
    """

    prefab: str = setting("car", "The new body. One that is this already stays.", names="prefab")
    sign: float = look(
        18.0, "Width of that body's picture on the pad; 0 is none.", "px", low=0, high=DISTANCE
    )
    sign_entity: int = bookkeeping(0)
