"""What happened in a tick. Later systems and the view read these with `world.events`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ate:
    eater: int
    food: int
    growth: int  # segments


@dataclass(frozen=True)
class Fired:
    shooter: int
    shot: int


@dataclass(frozen=True)
class Hit:
    victim: int
    points: float
    attacker: int | None  # for a shot, whoever fired it


@dataclass(frozen=True)
class Died:
    entity: int
    cause: str
    killer: int | None


@dataclass(frozen=True)
class PassedGate:
    racer: int
    number: int
    ends_lap: bool


@dataclass(frozen=True)
class PickedUp:
    """A player took a Key or a Grant."""

    taker: int
    pickup: int


@dataclass(frozen=True)
class Switched:
    switch: int
    on: bool


@dataclass(frozen=True)
class DoorMoved:
    door: int
    is_open: bool


@dataclass(frozen=True)
class EnteredPortal:
    body: int
    entrance: int
    exit: int


@dataclass(frozen=True)
class SwappedBody:
    old: int
    new: int


@dataclass(frozen=True)
class WaveBegan:
    sender: int
    number: int  # from 1


@dataclass(frozen=True)
class Sound:
    """Asks the view to play a sound. With a place, it is heard from there."""

    name: str
    x: float | None = None  # px
    y: float | None = None


@dataclass(frozen=True)
class Explosion:
    """Asks the view to show an explosion."""

    x: float
    y: float
    size: float = 40.0  # px


@dataclass(frozen=True)
class Sparks:
    """Asks the view to show a burst of particles."""

    x: float
    y: float
    tint: int = 0xFFFFFF  # 0xRRGGBB
    size: float = 20.0  # px that they fly
