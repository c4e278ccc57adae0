from pathlib import Path

from game.testing import play, play_level

MOD = Path(__file__).parent
SLAB, CRACKED, LAVA = 20, 21, 22
LEGEND = """
    [legend]
    "=" = { tile = 20 }
"""


def test_a_slab_cracks_falls_and_rises_again():
    game = play("@=..", LEGEND, mods=[MOD])
    game.hold("right", seconds=0.5)
    assert game.world.tiles.get(1, 0) == CRACKED
    game.wait(seconds=0.5)
    assert game.world.tiles.get(1, 0) == LAVA
    game.wait(seconds=6)
    assert game.world.tiles.get(1, 0) == SLAB


def test_lingering_on_a_slab_is_fatal():
    game = play("@=..", LEGEND, mods=[MOD])
    game.hold("right", seconds=0.2)
    game.wait(seconds=1)
    assert game.world.reason == "You were killed by the lava."


def test_the_level_can_be_won():
    game = play_level(MOD / "crumbling_floor.toml", mods=[MOD])
    game.follow(MOD / "crumbling_floor.replay")
    assert game.status == "won"
