"""Players: their actions reach their bodies, and their results outlive them."""

from dataclasses import dataclass, field

import esper

from game.components import Controls, Heading, Health, Player, Position, Throttle, Velocity
from game.ecs.fields import bookkeeping
from game.ecs.schedule import Phase
from game.engine.events import Died
from game.engine.mod import Mod
from game.engine.world import World
from game.systems.tally import note_advance
from game.systems.trail import segments_of
from game.util.trig import direction, hypot

_DEFAULT_KEYS = {
    "up": ("UP", "W"),
    "down": ("DOWN", "S"),
    "left": ("LEFT", "A"),
    "right": ("RIGHT", "D"),
    "fire": ("SPACE",),
}


@dataclass
class Vitals:
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    speed: float = 0.0  # px/s; negative while a body that can reverse does
    length: int = 0
    health: int = 0


@dataclass
class Seat:
    """What is known of one player, whether or not it has a body just now."""

    score: int = 0
    last: Vitals = bookkeeping(Vitals)  # as its last body died
    cause_of_death: str = bookkeeping("")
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
    for _, player in esper.get_component(Player):
        seat_of(world, player.number).bot = player.bot


def read_actions(world: World) -> None:
    for body, (player, controls) in esper.get_components(Player, Controls):
        seat = seat_of(world, player.number)
        seat.bot = player.bot
        if at := world.find(body, Position):  # a body that is deleted at once gives no notice
            seat.last.x, seat.last.y = at.x, at.y
        controls.before, controls.held = controls.held, world.actions.get(player.number, ())


def remember_player(world: World, entity: int) -> None:
    seat = seat_of(world, world.get(entity, Player).number)
    seat.last = _measure(world, entity)
    seat.last.health = 0
    causes = [death.cause for death in world.events(Died) if death.entity == entity]
    seat.cause_of_death = causes[0] if causes else ""


def setup(mod: Mod) -> None:
    for action, keys in _DEFAULT_KEYS.items():
        mod.add_action(action, key=keys)
    mod.add_component(Controls)
    mod.add_component(Player, brings=[Controls])
    mod.on_start(seat_players)
    mod.on_removal(Player, remember_player)
    mod.add_system(read_actions, Phase.INPUT)
