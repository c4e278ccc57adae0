from game.pieces.bosses import read_boss_health
from game.testing import play

BOSS = """
    [legend]
    "B" = { prefab = "target", Boss.name = "Warden", Health.points = 2 }
"""


def test_the_hud_counts_a_boss_down_until_it_dies():
    game = play("#@..B#", BOSS, body="gunship")
    assert read_boss_health(game.world) == "Warden 2"
    game.hold("fire")
    game.wait(seconds=0.5)
    assert read_boss_health(game.world) == "Warden 1"
    game.hold("fire", seconds=0.5)
    assert read_boss_health(game.world) is None


def test_an_ordinary_enemy_is_not_shown():
    assert read_boss_health(play("#@..t#").world) is None
