import pytest

from game.api import Trail
from game.testing import play, play_level
from tests.maps import field, spawn


def test_free_play_goes_on():
    game = play("@*E")
    game.hold("right", seconds=2)
    assert (game.status, game.score) == ("playing", 1)


def test_every_goal_must_be_met():
    game = play("@E.*", "goal = { collect = 1, reach = true }")
    game.hold("right", seconds=1)
    assert (game.status, game.score) == ("playing", 1)
    game.hold("left", seconds=1)
    assert game.status == "won"


@pytest.mark.parametrize(("goal", "status"), [("survive", "won"), ("time_limit", "lost")])
def test_a_timed_goal_ends_on_its_tick(goal, status):
    game = play("@", f"goal.{goal} = 0.5")
    game.wait(seconds=2)
    assert (game.status, game.world.tick) == (status, 30)


@pytest.mark.parametrize(
    ("tiles", "goal", "reason"),
    [
        ("@*.*", "collect = 3", "There is not enough food left."),
        ("@...", "destroy = 1", "There are not enough enemies left."),
        ("@...", "reach = true", "There is no exit."),
    ],
)
def test_a_level_that_cannot_be_won_is_lost_and_says_why(tiles, goal, reason):
    game = play(tiles, f"goal.{goal}")
    game.hold("right", seconds=1)
    assert (game.status, game.world.reason) == ("lost", reason)


def test_food_that_expires_loses_the_level():
    game = play("@.*", "goal.collect = 1\nprefabs.apple.Lifetime.seconds = 0.5")
    game.wait(seconds=1)
    assert (game.status, game.world.tick) == ("lost", 30)


@pytest.mark.parametrize("source", ["Spawner.every = 9", 'prefab = "apple"\nRespawn.after = 9'])
def test_a_level_goes_on_while_more_food_can_come(source):
    game = play("@...", "goal.collect = 5" + spawn(45, 15, source))
    game.hold("right", seconds=1)
    assert game.status == "playing"


def test_a_level_is_lost_only_when_every_player_is_dead():
    game = play(field(5) + "\n..b..", 'legend.b = { prefab = "snake", player = 2 }', body="snake")
    game.hold("up", seconds=1)
    assert (game.status, game.player.health) == ("playing", 0)
    game.hold("2:down", seconds=1)
    assert game.status == "lost"


@pytest.mark.parametrize(("apples", "status"), [(33, "playing"), (34, "won")])
def test_the_free_angle_snake_needs_34_apples(apples, status):
    game = play_level("snake360")
    game.get(*game.all("apple"), "Food").growth = 0
    game.world.get(game.body, Trail).length += 4 * apples
    game.get(game.body, "Health").safe_until = 10**6
    game.hold("left", ticks=200)
    assert game.status == status
