import pytest

from game import api
from game.lint import lint
from game.testing import play
from game.util.errors import GameError

TWO = '[legend]\n2 = { prefab = "walker", player = 2 }\n[goal]\nreach = "all"\n'


def errors(game):
    issues = lint(game.world.level, game.world.registry)
    return " ".join(each.message for each in issues if each.severity == "error")


def test_collect_all_counts_what_is_there():
    game = play("@*.*....*", '[goal]\ncollect = "all"')
    game.hold("right", seconds=1)
    assert (game.status, game.world.standings()["collect"].text) == ("playing", "Collect 2 / 3")
    game.hold("right", seconds=1)
    assert game.status == "won"


def test_destroy_all_waits_for_the_last_wave():
    waves = "[[spawn]]\nat = [3, 0]\nWaves = { groups = [{ target = 1 }, { target = 1 }], "
    game = play("@....", waves + 'enter = "here" }\n[goal]\ndestroy = "all"', body="gunship")
    game.hold("fire", seconds=9)
    assert (game.status, game.score) == ("won", 2)


def test_check_knows_what_all_takes():
    assert "cannot be met" in errors(play("@*#*", '[goal]\ncollect = "all"'))
    assert "no food" in errors(play("@..", '[goal]\ncollect = "all"'))
    assert "no exits" in errors(play("@2.", TWO))
    assert not errors(play("@*.*", '[goal]\ncollect = "all"'))


@pytest.mark.parametrize(("goal", "wanted"), [("collect", "a number"), ("reach", "true")])
def test_another_word_is_refused(goal, wanted):
    with pytest.raises(GameError, match=f'{goal} must be {wanted} or "all", not "both"'):
        play("@", f'[goal]\n{goal} = "both"')


def test_every_person_must_get_out_but_not_at_once():
    game = play("@.E....\n2.E....", TWO)
    game.hold("right", seconds=1)
    assert (game.status, game.world.standings()["reach"].text) == (
        "playing",
        "Reach the exit 1 / 2",
    )
    game.hold("2:right", seconds=1)
    assert game.status == "won"


def test_an_exit_that_is_still_shut_lets_nobody_out():
    game = play("@E.*\n2E..", TWO + "collect = 1")
    game.hold("right", seconds=1)
    game.hold("2:right", seconds=1)
    assert game.world.standings()["reach"].awaits == (1,)


def test_one_who_dies_on_the_way_loses_it_for_all():
    game = play("@.E\n28E", TWO)
    game.hold("2:right", seconds=1)
    assert game.world.reason == "Player 2 did not get out."


def test_a_drop_lies_where_its_holder_died_and_check_counts_on_it():
    more = '[legend]\nk = { prefab = "target", Drops = { prefab = "key" } }\n'
    more += 'D = { prefab = "door" }\n[goal]\nreach = true'
    game = play("@..k.D.E", more, body="gunship")
    assert not errors(game)
    game.hold("fire", seconds=1.5)
    assert [game.get(each, "Position").x for each in game.all("key")] == [105]
    game.hold("right", seconds=2)
    assert game.status == "won"


@pytest.mark.parametrize(("chance", "least", "most"), [(0, 0, 0), (0.25, 35, 65), (1, 200, 200)])
def test_each_drop_has_its_chance(chance, least, most):
    holder = f'[legend]\nk = {{ prefab = "target", Drops = {{ chance = {chance}, count = 10 }} }}'
    game = play("@." + "k" * 20, holder)
    for each in game.all("target"):
        api.kill(game.world, each)
    assert least <= len(game.all("apple")) <= most
