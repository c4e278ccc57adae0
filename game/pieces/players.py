"""Players score, and their results outlive their bodies."""

from dataclasses import dataclass

from game.components import Player
from game.engine.mod import Mod
from game.engine.world import World
from game.pieces.health import Died
from game.systems.seats import measure_vitals, seat_of


@dataclass(frozen=True)
class Advanced:
    """A goal that was not yet met came nearer."""

    time: float  # a Contact's


def note_advance(world: World, goal: str, had: float, time: float) -> None:
    """Emit `Advanced(time)` if `had`, the count before this advance, was short of the goal."""
    wanted = world.level.goal.get(goal, 0)
    if wanted == "all" or had < wanted:
        world.emit(Advanced(time))


def counts_for_people(world: World, body: int) -> bool:
    """Whether it is no rival's: what a rival does brings the others no nearer to their goal."""
    player = world.find(body, Player)
    return player is None or player.bot == "none"


def add_score(world: World, entity: int, points: int, at: float = 0.0) -> None:
    """Score for the player of this body, if it has one. `at` is a Contact's time."""
    if player := world.find(entity, Player):
        seat = seat_of(world, player.number)
        note_advance(world, "score", seat.score, at)
        seat.score += points


def seat_players(world: World) -> None:
    for _, (player,) in world.query(Player):
        seat_of(world, player.number).bot = player.bot


def remember_player(world: World, entity: int) -> None:
    seat = seat_of(world, world.get(entity, Player).number)
    seat.last = measure_vitals(world, entity)
    seat.last.health = 0
    causes = [death.cause for death in world.events(Died) if death.entity == entity]
    seat.cause_of_death = causes[0] if causes else ""


def setup(mod: Mod) -> None:
    mod.on_start(seat_players)
    mod.on_removal(Player, remember_player)
