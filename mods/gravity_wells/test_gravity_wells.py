from pathlib import Path

import pytest

from game.api import Position, hypot
from game.testing import play, play_level

MOD = Path(__file__).parent
LEGEND = """
    [legend]
    "O" = { prefab = "gravity_well", Well = { dust = 0, reach = 100 } }
    "m" = { prefab = "dust", Mass = { in_orbit = false } }
    "d" = { prefab = "dust" }
"""


def test_a_well_pulls_only_what_has_mass_and_is_in_reach():
    game = play("O.m*..m.@", LEGEND, mods=[MOD])
    game.wait(seconds=0.3)
    near, far, apple = (game.world.get(e, Position) for e in game.all("dust") + game.all("apple"))
    assert near.x < 70
    assert (far.x, apple.x) == (195, 105)


def test_an_orbit_stays_a_circle():
    game = play("O.d.....@", LEGEND, mods=[MOD])
    speck = game.world.get(game.all("dust")[0], Position)
    game.wait(seconds=1.5)
    assert speck.x < 0
    game.wait(seconds=10)
    assert hypot(speck.x - 15, speck.y - 15) == pytest.approx(60, abs=3)


def test_the_level_can_be_won():
    game = play_level(MOD / "gravity_wells.toml", mods=[MOD])
    game.follow(MOD / "gravity_wells.replay")
    assert game.status == "won"
