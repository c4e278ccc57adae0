"""The events that all pieces share. Each piece declares its own beside its systems."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class PickedUp:
    """A player took a Key or a Grant."""

    taker: int
    pickup: int


@dataclass(frozen=True)
class Teleported:
    """`world.teleport` moved an entity."""

    entity: int
    x: float  # px; where it arrived
    y: float


@dataclass(frozen=True)
class Chose:
    """The answer to `world.ask`. It is there from the start of the tick."""

    entity: int
    index: int  # from 0
    title: str = field(default="", compare=False)  # tells one question from another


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
    tint: int = 0xFF8A50  # of the debris, 0xRRGGBB


@dataclass(frozen=True)
class Sparks:
    """Asks the view to show a burst of particles."""

    x: float
    y: float
    tint: int = 0xFFFFFF  # 0xRRGGBB
    size: float = 20.0  # px that they fly


@dataclass(frozen=True)
class FloatingText:
    """Asks the view to show a word or a number, such as "+5", that rises and fades."""

    x: float
    y: float
    text: object
    tint: int = 0xFFFFFF  # 0xRRGGBB
    size: float = 14.0  # px


@dataclass(frozen=True)
class Hit:
    """Something lost health."""

    victim: int
    points: float
    attacker: int | None  # for a shot, whoever fired it
