"""`world.ask`, and its answers."""

import json

import pytest

from game.api import Chose
from game.replay.file import write_replay
from game.replay.session import Session
from game.testing import play

SHOP = """
    from game.api import Chose, Player, add_score

    def shop(world):
        for chose in world.events(Chose):
            add_score(world, chose.entity, 10**chose.index)
        for entity in world.entities_with(Player):
            if world.pressed(entity, "fire"):
                world.ask(entity, "Take one", ["One", "Ten", "A hundred"])

    def setup(mod):
        mod.add_system(shop)
"""
TWO = 'legend.B = { prefab = "walker", player = 2 }'


@pytest.fixture
def game(write):
    return play("@.B.o", TWO, mods=[write("shop.py", SHOP)])


@pytest.mark.parametrize(("words", "score"), [("choose(2)", 100), ("up", 1), ("2:choose(1)", 1)])
def test_the_next_tick_has_that_players_answer_or_else_the_first(game, words, score):
    game.hold("fire")
    game.hold(words, ticks=3)
    assert game.score == score


def test_a_players_questions_wait_in_line_and_others_do_not(game):
    world, (rock,) = game.world, game.all("rock")
    for entity, title in (game.body, "First"), (game.body, "Second"), (rock, "Third"):
        world.ask(entity, title, ["a", "b"])
    game.hold("choose(1)")
    assert world.events(Chose) == [Chose(game.body, 1), Chose(rock, 0)]
    game.wait()
    assert [chose.title for chose in world.events(Chose)] == ["Second"]


def test_an_open_question_is_saved_and_restored(game):
    before = game.world.save()
    game.hold("fire")
    twin = game.world.copy()
    game.hold("choose(1)")
    twin.step({1: ("choose(1)",)})
    assert game.score == 10 and twin.digest() == game.world.digest()
    game.world.restore(before)
    game.hold("choose(1)")
    assert game.score == 0


def test_answers_are_recorded(write, sidewinder, tmp_path):
    session = Session(play("@..", mods=[mod := write("shop.py", SHOP)]).loaded)
    for words in ("fire",), ("choose(2)", "stick(0.333,0)"), ():
        session.step({1: words})
    write_replay(tmp_path / "a.replay", session.replay())
    result = sidewinder("run", tmp_path / "a.replay", "--mod", mod)
    assert (json.loads(result.stdout)["score"], result.stderr) == (100, "")


def test_an_answer_past_the_last_option_is_named(write, sidewinder):
    inputs, mod = write("in.txt", "1 fire\n1 choose(3)"), write("shop.py", SHOP)
    result = sidewinder("run", "manor", "--inputs", inputs, "--mod", mod)
    assert result.exit_code == 1
    assert 'in.txt: tick 2: choose(3) is no answer to "Take one"' in result.stderr


@pytest.mark.parametrize("options", [[], "yes"])
def test_a_question_needs_a_list_of_options(game, options):
    with pytest.raises(ValueError, match="list of one text or more"):
        game.world.ask(game.body, "Well?", options)


def test_a_hook_hears_the_answer_and_what_it_asks_waits_a_tick(write):
    menu = """
        from game.api import Chose, add_score, body_of

        def again(world, chose):
            add_score(world, chose.entity, 10**chose.index)
            world.ask(chose.entity, "Again", ["One", "Ten"])

        def setup(mod):
            mod.on_start(lambda world: world.ask(body_of(world), "First", ["One", "Ten"]))
            mod.on_event(Chose, again)
    """
    game = play("@", mods=[write("menu.py", menu)])
    game.hold("choose(1)")
    assert game.score == 10
    game.hold("choose(0)")
    assert game.score == 11
