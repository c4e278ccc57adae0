"""Goals that one player wins against the others."""

from game.components import Player
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.traits import Supplies
from game.engine.words import Does, Needs
from game.engine.world import World
from game.pieces.food import Food
from game.pieces.health import Died
from game.pieces.respawning import players_left
from game.systems.seats import Seats, seat_of, total_score


def judge_score(world: World, points: int) -> Standing:
    """The first player with this many points wins. A tie plays on."""
    scores = {number: seat.score for number, seat in world.resource(Seats).by_number.items()}
    best = max(scores.values(), default=0)
    leaders = [number for number, score in scores.items() if score == best]
    text = f"First to {points}" if len(scores) > 1 else f"Score {min(best, points)} / {points}"
    is_met = best >= points and len(leaders) == 1
    winner = leaders[0] if is_met else 0
    share = best / max(points, 1)
    return Standing(is_met, text, winner=winner, share=share, icon="ui/star", counted=best)


def judge_last_alive(world: World, _: bool) -> Standing:
    """The last player alive wins."""
    left = players_left(world)
    winner = left[0] if len(left) == 1 else 0
    return Standing(len(left) == 1, "Be the last alive", winner=winner, icon="ui/skull")


def score_knockout(world: World, victim: int) -> None:
    """A point for killing another player."""
    for death in world.events(Died):
        killer = world.find(death.killer or 0, Player)
        if death.entity == victim and death.killer != victim and killer:
            seat_of(world, killer.number).score += 1


def has_scored(world: World, points: int) -> bool:
    """While the people's scores add up to that many points, or more."""
    return total_score(world) >= points


def award_points(world: World, points: int) -> None:
    """Adds that many points to each person's score. Below 0, it takes them away."""
    for number in world.resource(Seats).people:
        seat_of(world, number).score += points


def setup(mod: Mod) -> None:
    mod.add_goal("score", judge_score, things="points")
    mod.add_goal("last_alive", judge_last_alive, bool, things="rivals", needs=lambda *_: 0)
    for goal in ("score", "last_alive"):
        mod.add_trait(Player, Supplies, goal=goal, by="knockout")
    mod.add_trait(Food, Supplies, goal="last_alive", amount=0)  # a longer trail is a weapon
    mod.on_removal(Player, score_knockout)
    mod.add_condition(
        "scored",
        has_scored,
        int,
        needs=lambda points: Needs(goal="score", amount=points),
        watches=lambda world: {"": total_score(world)},
    )
    mod.add_effect("score", award_points, int, does=lambda it: Does(goal="score", amount=it))
