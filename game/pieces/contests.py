"""Goals that one player wins against the others."""

from game.components import Player
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.traits import Supplies
from game.engine.world import World
from game.pieces.food import Food
from game.pieces.health import Died
from game.pieces.respawning import players_left
from game.systems.seats import Seats, seat_of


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


def setup(mod: Mod) -> None:
    mod.add_goal("score", judge_score, things="points")
    mod.add_goal("last_alive", judge_last_alive, bool, things="rivals", needs=lambda *_: 0)
    for goal in ("score", "last_alive"):
        mod.add_trait(Player, Supplies, goal=goal, by="knockout")
    mod.add_trait(Food, Supplies, goal="last_alive", amount=0)  # a longer trail is a weapon
    mod.on_removal(Player, score_knockout)
