"""What is known of each player, whether or not it has a body."""

from dataclasses import dataclass, field

from game.components import Heading, Health, Player, Position, Throttle, Velocity
from game.ecs.fields import bookkeeping
from game.engine.world import World
from game.systems.trail import segments_of
from game.util.trig import direction, hypot


@dataclass
class Vitals:
    """How a body stands."""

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
    """The resource that holds every player's seat."""

    by_number: dict[int, Seat] = field(default_factory=dict)
    winner: int = 0  # of a goal that players compete for

    @property
    def people(self) -> list[int]:
        """The numbers of the players that are not rivals."""
        return sorted([number for number, seat in self.by_number.items() if seat.bot == "none"])


def seat_of(world: World, number: int) -> Seat:
    """What outlives a player's bodies: its `score`, its `last` Vitals, where it `returns_to`."""
    seats = world.resource(Seats).by_number
    return seats.get(number) or seats.setdefault(number, Seat())


def total_score(world: World) -> int:
    """The sum of the people's scores. Rivals' points do not count."""
    seats = world.resource(Seats).by_number.values()
    return sum(seat.score for seat in seats if seat.bot == "none")


def body_of(world: World, number: int = 1) -> int | None:
    """A player's living body."""
    for entity in world.entities_with(Player):
        if world.get(entity, Player).number == number and world.is_alive(entity):
            return entity
    return None


def vitals_of(world: World, number: int) -> Vitals:
    body = body_of(world, number)
    return seat_of(world, number).last if body is None else measure_vitals(world, body)


def place_of(world: World, number: int) -> tuple[float, float]:
    """As in `vitals_of`, for less work."""
    at = world.find(body_of(world, number) or 0, Position) or vitals_of(world, number)
    return at.x, at.y


def health_of(world: World, number: int) -> int:
    """As in `vitals_of`, for less work."""
    if (body := body_of(world, number)) is None:
        return seat_of(world, number).last.health
    health = world.find(body, Health)
    return health.points if health else 1


def measure_vitals(world: World, entity: int) -> Vitals:
    """A body's place, heading, speed, length and health."""
    position = world.find(entity, Position) or Position()
    velocity = world.find(entity, Velocity) or Velocity()
    heading = (world.find(entity, Heading) or Heading()).degrees % 360.0
    health = world.find(entity, Health)
    x, y = (
        velocity.x * velocity.pace + velocity.push_x,
        velocity.y * velocity.pace + velocity.push_y,
    )
    forward_x, forward_y = direction(heading)
    is_reversing = world.has(entity, Throttle) and x * forward_x + y * forward_y < 0
    speed = -hypot(x, y) if is_reversing else hypot(x, y)
    length = len(segments_of(world, entity))
    return Vitals(position.x, position.y, heading, speed, length, health.points if health else 1)
