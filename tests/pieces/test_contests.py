import pytest

from game.level.lineup import with_lineup
from game.level.source import Source
from game.loading import load_level
from game.systems.seats import Seats
from game.testing import Game, play
from game.util.files import FileError

FRIEND = 'legend.b = { prefab = "walker", player = 2, Team.name = "b", Health.points = 1 }\n'
RIVAL = FRIEND.replace(" }", ', Player.bot = "easy" }')


def winner(game):
    return game.world.resource(Seats).winner


@pytest.mark.parametrize(("second", "status"), [(FRIEND, "won"), (RIVAL, "lost")])
def test_the_first_to_the_score_wins_and_a_rivals_win_is_a_loss(second, status):
    game = play("@.*\nb**", second + "goal.score = 2")
    game.hold("right", "2:right", seconds=1)
    assert (game.status, winner(game)) == (status, 2)


def test_a_tie_plays_on():
    game = play("@*.\nb*.", FRIEND + "goal.score = 1")
    game.hold("right", "2:right", seconds=1)
    assert game.status == "playing"


def test_a_knockout_scores_and_leaves_the_last_alive():
    game = play("@..b", RIVAL + "goal.last_alive = true", body="gunship")
    game.hold("fire", seconds=1)
    assert (game.status, winner(game), game.score) == ("won", 1, 1)


def test_a_level_is_lost_when_only_rivals_are_left():
    game = play("@..\n..b", RIVAL, body="snake")
    game.hold("up", seconds=1)
    assert game.world.reason == "You were killed by a wall."


def test_what_a_rival_eats_is_not_collected():
    game = play("@.*\nb*.", RIVAL + "goal.collect = 1")
    game.hold("2:right", seconds=1)
    assert (game.status, game.score) == ("playing", 0)


def test_a_rival_who_finishes_first_loses_you_the_race():
    gate = 'legend.F.prefab = "finish"\ngoal.laps = 1'
    game = play("@..F\n.b.F", RIVAL + gate)
    game.hold("right", "2:right", seconds=1)
    assert game.world.reason == "Player 2 got there first."


ARENA = """
    tiles = "a.b"
    legend = { a = { prefab = "player1", player = 1 }, b = { prefab = "player2", player = 2 } }
    prefabs = { player1 = { extends = "walker", Health.points = 9 }, player2.extends = "walker" }
"""


def test_a_lineup_swaps_bodies_and_seats_bots(write):
    game = Game(load_level(with_lineup(Source(write("arena.toml", ARENA)), ["snake", "car:hard"])))
    assert (game.player.length, game.player.health) == (5, 9)
    assert game.get(*game.all("player2"), "Player").bot == "hard"


def test_a_lineup_must_fill_the_seats(write):
    with pytest.raises(FileError, match="has 2 seats"):
        with_lineup(Source(write("arena.toml", ARENA)), ["snake"])
