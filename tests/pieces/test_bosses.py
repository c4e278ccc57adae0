from game.pieces.bosses import show_bosses
from game.testing import play

BOSS = """
    [legend]
    "B" = { prefab = "target", Boss.name = "Warden", Health.points = 2 }
"""


def bars(game):
    return [(bar.text, bar.share) for bar in show_bosses(game.world)]


def test_the_bar_drains_until_the_boss_dies():
    game = play("#@..B#", BOSS, body="gunship")
    assert bars(game) == [("Warden", 1.0)]
    game.hold("fire")
    game.wait(seconds=0.5)
    assert bars(game) == [("Warden", 0.5)]
    game.hold("fire", seconds=0.5)
    assert bars(game) == []


def test_a_far_boss_has_no_bar_until_it_is_hurt():
    game = play(f"#@{'.' * 13}B#", BOSS, body="gunship")
    assert bars(game) == []
    game.hold("fire")
    game.wait(seconds=1.5)
    assert bars(game) == [("Warden", 0.5)]


def test_an_ordinary_enemy_is_not_shown():
    assert bars(play("#@..t#")) == []
