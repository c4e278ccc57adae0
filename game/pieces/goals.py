"""Judging the goals, and ending the level. Most goals live with the piece that they are about."""

from dataclasses import dataclass
from math import ceil, inf
from typing import Literal

from game.components import Player
from game.ecs.schedule import Phase
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.words import Does
from game.engine.world import World
from game.level.problems import Severity
from game.outlook.dead_ends import note_outset, why_unwinnable
from game.outlook.stock import Stock
from game.pieces.health import Died
from game.pieces.players import Advanced
from game.pieces.respawning import players_left
from game.systems.seats import Seats


@dataclass(frozen=True)
class Fell:
    """A player died."""

    time: float


def latest_advance(world: World) -> float:
    """The last time in this tick at which a goal came nearer."""
    return max((each.time for each in world.events(Advanced)), default=0.0)


def note_fall(world: World, death: Died) -> None:
    world.emit(Fell(death.time))


def judge_survive(world: World, seconds: float) -> Standing:
    """Stay alive for this many seconds."""
    left = seconds - world.time - 1e-9
    is_met = left <= 0 and _anyone_is_left(world)
    share = world.time / max(seconds, world.dt)
    return Standing(is_met, f"Survive {max(ceil(left), 0)} s", share=share, icon="heart")


def judge_time_limit(world: World, seconds: float) -> Standing:
    """The level is lost after this many seconds."""
    left = seconds - world.time - 1e-9
    text, lost = f"Time left {max(ceil(left), 0)} s", "Time ran out." if left <= 0 else ""
    return Standing(True, text, lost, share=left / max(seconds, world.dt), icon="ui/clock")


def check_survive(stock: Stock, seconds: float) -> tuple[Severity, str] | None:
    def tick_of(time: float) -> int:
        return max(ceil((time - 1e-9) * stock.level.settings.tick_rate), 1)

    limit = stock.level.goal.get("time_limit", seconds)
    if tick_of(seconds) > tick_of(limit):
        return "error", f"the time limit of {limit:g} s runs out first"
    return None


def _anyone_is_left(world: World) -> bool:
    """Rivals count only where nobody else plays."""
    left, people = players_left(world), world.resource(Seats).people
    return not set(people).isdisjoint(left) if people else bool(left)


def is_met_for_people(world: World, standing: Standing) -> bool:
    """Whether a goal is met, and not by a rival. Rivals count only where nobody else plays."""
    people = world.resource(Seats).people
    return standing.met and (standing.winner in (0, *people) or not people)


def judge_early(world: World, time: float) -> None:
    """End the level if it was won before this moment of the tick, whatever comes after it."""
    if latest_advance(world) < time:
        _award(world, world.standings())


def win_early(world: World, _body: int, time: float) -> None:
    if world.events(Advanced):
        judge_early(world, time)


def _award(world: World, standings: dict[str, Standing]) -> None:
    for standing in standings.values():
        if not standing.met:
            return
    if world.status == "playing" and not all(map(world.is_limit, standings)):
        deciding = max(standings.values(), key=lambda standing: standing.winner)
        world.resource(Seats).winner = deciding.winner
        if is_met_for_people(world, deciding):
            world.win()
        elif _anyone_is_left(world):
            world.lose(f"Player {deciding.winner} got there first.")


def _last_fall(world: World) -> float:
    return max((fall.time for fall in world.events(Fell)), default=inf)


def end_level(world: World) -> None:
    standings, seats = world.standings(), world.resource(Seats)
    is_anyone_left = _anyone_is_left(world)
    if is_anyone_left or latest_advance(world) <= _last_fall(world):
        _award(world, standings)
    if seats.by_number and not is_anyone_left:
        causes = (seats.by_number[number].cause_of_death for number in seats.people)
        cause = next(filter(None, causes), "")
        world.lose(f"You were killed by {cause}." if cause else "You died.")
    for standing in standings.values():
        if standing.lost:
            world.lose(standing.lost)
    if world.status == "playing" and (reason := why_unwinnable(world, standings)):
        world.lose(reason)


def win_level(world: World, _: bool) -> None:
    """Wins the level, whatever its goals."""
    world.win()


def lose_level(world: World, reason: str) -> None:
    """Loses the level, with that text as the reason."""
    world.lose(reason)


def setup(mod: Mod) -> None:
    mod.add_goal("survive", judge_survive, float, is_timed=True, check=check_survive)
    mod.add_goal("time_limit", judge_time_limit, float, is_limit=True)
    mod.add_effect("win", win_level, Literal[True], does=lambda _: Does(wins=True))
    mod.add_effect("lose", lose_level, str, role="look", does=lambda _: Does(loses=True))
    mod.on_start(note_outset)
    mod.on_event(Died, note_fall, having=Player)
    mod.before_harm(win_early, Phase.SPAWN, part_of="end_level")
    mod.add_system(end_level, Phase.SPAWN)
