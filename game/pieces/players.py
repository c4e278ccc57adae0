"""Players score, and their results outlive their bodies."""

from dataclasses import dataclass

from game.components import Heading, Health, Player, Position, Throttle, Velocity
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.health import Died
from game.systems.seats import Seats, Vitals, seat_of
from game.systems.trail import segments_of
from game.util.trig import direction, hypot


@dataclass(frozen=True)
class Advanced:
    """A goal that was not yet met came nearer."""

    time: float  # a Contact's


def note_advance(world: World, goal: str, had: float, time: float) -> None:
    """`had` is the count before this advance."""
    if had < world.level.goal.get(goal, 0):
        world.emit(Advanced(time))


def counts_for_people(world: World, body: int) -> bool:
    """What a rival does brings the others no nearer to their goal."""
    player = world.find(body, Player)
    return player is None or player.bot == "none"


def add_score(world: World, entity: int, points: int, at: float = 0.0) -> None:
    """Score for the player of this body, if it has one. `at` is a Contact's time."""
    if player := world.find(entity, Player):
        seat = seat_of(world, player.number)
        note_advance(world, "score", seat.score, at)
        seat.score += points


def total_score(world: World) -> int:
    """Rivals' points do not count."""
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
    return seat_of(world, number).last if body is None else _measure(world, body)


def _measure(world: World, entity: int) -> Vitals:
    position = world.find(entity, Position) or Position()
    velocity = world.find(entity, Velocity) or Velocity()
    heading = (world.find(entity, Heading) or Heading()).degrees % 360.0
    health = world.find(entity, Health)
    x, y = velocity.x + velocity.push_x, velocity.y + velocity.push_y
    forward_x, forward_y = direction(heading)
    is_reversing = world.has(entity, Throttle) and x * forward_x + y * forward_y < 0
    speed = -hypot(x, y) if is_reversing else hypot(x, y)
    length = len(segments_of(world, entity))
    return Vitals(position.x, position.y, heading, speed, length, health.points if health else 1)


def seat_players(world: World) -> None:
    for _, (player,) in world.query(Player):
        seat_of(world, player.number).bot = player.bot


def remember_player(world: World, entity: int) -> None:
    seat = seat_of(world, world.get(entity, Player).number)
    seat.last = _measure(world, entity)
    seat.last.health = 0
    causes = [death.cause for death in world.events(Died) if death.entity == entity]
    seat.cause_of_death = causes[0] if causes else ""


def setup(mod: Mod) -> None:
    mod.on_start(seat_players)
    mod.on_removal(Player, remember_player)
