from pathlib import Path

from game.testing import play, play_level

MOD = Path(__file__).parent
OPEN_FIELD = "...\n...\n...\n.@.\n" + "...\n" * 14


def drift(tiles, *actions):
    game = play(tiles, mods=[MOD])
    start = game.player.y
    game.hold(*actions, seconds=3.5)
    return game.player.y - start


def test_a_gust_blows_a_walker_along():
    assert drift(OPEN_FIELD) > 200


def test_a_wall_upwind_gives_shelter():
    assert drift(OPEN_FIELD.replace("...\n.@.", ".#.\n.@.")) == 0


def test_whoever_braces_neither_drifts_nor_walks():
    assert drift(OPEN_FIELD, "brace", "up") == 0


def test_the_level_can_be_won():
    game = play_level(MOD / "gusts.toml", mods=[MOD])
    game.follow(MOD / "gusts.replay")
    assert game.status == "won"


def test_standing_in_the_open_ends_in_the_thorns():
    game = play_level(MOD / "gusts.toml", mods=[MOD])
    game.hold("down", seconds=0.3)
    game.wait(seconds=4)
    assert game.player.health < 3
