"""What is known of each player, whether or not it has a body."""

from dataclasses import dataclass, field

from game.ecs.fields import bookkeeping
from game.engine.world import World


@dataclass
class Vitals:
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    speed: float = 0.0  # px/s; negative while a body that can reverse does
    length: int = 0
    health: int = 0


@dataclass
class ReturnPoint:
    """Where a player comes back whose Respawn has `enter = "gate"`."""

    markers: list[int]  # entities; it comes back at a safe one
    near: tuple[float, float]  # px; the nearest to this is tried first
    heading: float


@dataclass
class Seat:
    """What is known of one player, whether or not it has a body just now."""

    score: int = 0
    last: Vitals = bookkeeping(Vitals)  # as its last body died
    cause_of_death: str = bookkeeping("")
    returns_to: ReturnPoint | None = bookkeeping(None)
    bot: str = "none"  # the strength of the rival that plays it


@dataclass
class Seats:
    by_number: dict[int, Seat] = field(default_factory=dict)
    winner: int = 0  # of a goal that players compete for

    @property
    def people(self) -> list[int]:
        """The numbers of the players that are not rivals."""
        return sorted(number for number, seat in self.by_number.items() if seat.bot == "none")


def seat_of(world: World, number: int) -> Seat:
    seats = world.resource(Seats).by_number
    return seats.get(number) or seats.setdefault(number, Seat())
