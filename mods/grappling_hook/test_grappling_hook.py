from pathlib import Path

import pytest

from game.api import hypot
from game.testing import play, play_level

MOD = Path(__file__).parent
LEGEND = 'legend = { O = { prefab = "hook_ring" }, L = { tile = 8 } }'
RING = 195, 15


def cave(top="@.....O......"):
    return play("\n".join([top, *["." * 13] * 8, "L" * 13]), LEGEND, body="swinger", mods=[MOD])


def test_a_swing_keeps_its_length_and_rises_on_the_far_side():
    game = cave()
    game.hold("fire", seconds=0.8)
    assert hypot(game.player.x - RING[0], game.player.y - RING[1]) == pytest.approx(180, abs=1)
    game.hold("fire", seconds=0.8)
    assert game.player.x > RING[0] + 150 and game.player.y < 80


def test_up_reels_the_rope_in():
    game = cave()
    game.hold("fire", "up", seconds=0.5)
    assert game.get(game.body, "Swinger").length == pytest.approx(180 - 65, abs=3)


def test_letting_go_ends_in_the_lava():
    game = cave()
    game.hold("fire", seconds=0.4)
    game.wait(seconds=1)
    assert (game.status, "lava" in game.world.reason) == ("lost", True)


def test_a_wall_hides_a_ring():
    game = cave("@..#..O......")
    game.hold("fire")
    assert game.get(game.body, "Swinger").ring is None


def test_the_level_can_be_won():
    game = play_level(MOD / "grappling_hook.toml", mods=[MOD])
    game.follow(MOD / "grappling_hook.replay")
    assert game.status == "won"
