from pathlib import Path

from game.testing import play, play_level

MOD = Path(__file__).parent
BARE, PAINTED = 30, 31
LEVEL = """
    floor = 30
    goal = { paint = 100 }

    [legend]
    "." = { tile = 30 }
    "=" = { tile = 31 }
    "@" = { prefab = "walker", player = 1, Brush = {} }
    "s" = { prefab = "scrubber", Velocity = { y = 0 } }
"""


def test_painting_every_tile_wins():
    game = play("@...", LEVEL, mods=[MOD])
    game.wait()
    assert game.world.standings()["paint"].text == "Paint 25 / 100 %"
    game.hold("right", seconds=1)
    assert (game.status, game.score) == ("won", 4)


def test_a_scrubber_takes_paint_off():
    game = play("@#s=", LEVEL, mods=[MOD])
    game.wait(seconds=1)
    assert [game.world.tiles.get(column, 0) for column in (0, 3)] == [PAINTED, BARE]
    assert game.world.standings()["paint"].text == "Paint 33 / 100 %"


def test_the_level_can_be_won():
    game = play_level(MOD / "paint_the_floor.toml", mods=[MOD])
    game.follow(MOD / "paint_the_floor.replay")
    assert game.status == "won"
