import pytest

from game.api import Enemy, kill
from game.util.errors import GameError
from tests.lanes import any_body, lane

GROUPS = "groups = [{ target = 2 }, { target = 1, turret = 1 }]"


def level(settings="", more="", body="walker", row="@" + "." * 30 + "W"):
    return lane(row, {"W": f"Waves = {{ {GROUPS}{settings} }}"}, more, body=body)


def kill_all(game):
    for enemy in game.world.entities_with(Enemy):
        kill(game.world, enemy)


@any_body
def test_each_wave_waits_for_the_last_to_die_and_arrives_away_from_the_player(body):
    game = level(body=body)
    game.wait(seconds=1.4)
    assert game.world.count(Enemy) == 0
    game.wait(seconds=4)
    assert [game.get(each, "Position").x > 75 for each in game.all("target")] == [True, True]
    kill_all(game)
    game.wait(seconds=2)
    assert (len(game.all("target")), len(game.all("turret"))) == (1, 1)


def test_a_timeout_sends_the_next_wave_anyway():
    game = level(', timeout = 2, pause = 0, enter = "here"')
    game.wait(seconds=2)
    assert game.world.count(Enemy) == 2
    game.wait(seconds=0.6)
    assert game.world.count(Enemy) == 4


def test_a_wave_waits_for_room():
    game = level(row="@.W")
    game.wait(seconds=3)
    assert (game.world.count(Enemy), game.status) == (0, "playing")


@pytest.mark.parametrize(("goal", "status"), [(4, "won"), (5, "lost")])
def test_the_destroy_goal_counts_on_the_waves_to_come(goal, status):
    game = level(", pause = 0.2", f"[goal]\ndestroy = {goal}")
    game.get(game.body, "Health").points = 99
    game.wait(seconds=0.6)
    for _ in range(2):
        kill_all(game)
        game.wait(seconds=0.6)
    assert game.status == status
    assert game.world.reason == ("There are not enough enemies left." if goal == 5 else "")


@pytest.mark.parametrize(
    ("groups", "complaint"),
    [
        ("[{ chasr = 1 }]", ':5: .*Did you mean "chaser"'),
        ("[{ chaser = 0 }]", "1 to 200,000 of chaser"),
        ('["chaser"]', ":5: .*an item of Waves.groups"),
    ],
)
def test_groups_are_checked(groups, complaint):
    with pytest.raises(GameError, match=complaint):
        lane("@.", {}, f"[prefabs.siege.Waves]\ngroups = {groups}")
