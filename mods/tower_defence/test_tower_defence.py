from pathlib import Path

import pytest

from game.api import Health, Position
from game.testing import play_level

MOD = Path(__file__).parent
BESIDE_THE_ROAD, ON_THE_ROAD = "point(105,135)", "point(105,105)"


@pytest.fixture
def game():
    return play_level(MOD / "tower_defence.toml", mods=[MOD])


def click(game, where, answer):
    game.hold(where, "fire")
    game.hold(f"choose({answer})")


def gold(game):
    return game.get(game.body, "Keep").gold


def test_a_tower_is_built_improved_and_sold(game):
    click(game, BESIDE_THE_ROAD, 0)
    (tower,) = game.all("crossbow")
    click(game, BESIDE_THE_ROAD, 0)
    assert (game.get(tower, "Tower").points, gold(game)) == (4, 40)
    click(game, BESIDE_THE_ROAD, 2)
    assert (game.all("crossbow"), gold(game)) == ([], 100)


def test_nothing_is_built_on_the_road_or_on_credit(game):
    click(game, ON_THE_ROAD, 0)
    click(game, BESIDE_THE_ROAD, 2)
    click(game, "point(135,135)", 2)
    assert (game.all("crossbow"), len(game.all("cannon")), gold(game)) == ([], 1, 40)


def test_keys_move_the_cursor_while_the_mouse_lies_still(game):
    game.hold(BESIDE_THE_ROAD, "right", ticks=8)
    click(game, BESIDE_THE_ROAD, 0)
    assert game.world.get(game.all("crossbow")[0], Position).x == 135


def test_frost_holds_creeps_back(game):
    unhindered = game.world.copy()
    click(game, BESIDE_THE_ROAD, 1)
    game.wait(seconds=6)
    while unhindered.tick < game.world.tick:
        unhindered.step()
    leaders = (w.query(w.component("Creep"))[0][1][0] for w in (game.world, unhindered))
    assert next(leaders).walked < 0.8 * next(leaders).walked


def test_the_last_creep_loses_the_level_if_it_takes_the_keep(game):
    game.world.destroy(game.all("burrow")[0])
    game.world.spawn("queen", Position(game.player.x, game.player.y), Health(points=9))
    game.wait(ticks=3)
    assert game.status == "lost"


def test_the_level_can_be_won(game):
    game.follow(MOD / "tower_defence.replay")
    assert game.status == "won"
