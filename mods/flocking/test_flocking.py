from pathlib import Path

from game.api import Heading, Velocity, turn_between
from game.testing import play, play_level

MOD = Path(__file__).parent
LEGEND = """
    [legend]
    "w" = { prefab = "wasp" }
    "v" = { prefab = "wasp", Heading = { degrees = 90 } }
"""


def test_neighbours_come_to_fly_the_same_way():
    rows = ["@#", "##", "...w.v", *[""] * 12]
    game = play("\n".join(row.ljust(20, ".") for row in rows), LEGEND, mods=[MOD])
    game.wait(seconds=2)
    first, second = (game.world.get(wasp, Heading).degrees for wasp in game.all("wasp"))
    assert abs(turn_between(first, second)) < 45


def test_a_wasp_turns_on_a_player_that_it_sees():
    game = play("..........\n..........\n.@....w...\n..........\n..........", LEGEND, mods=[MOD])
    game.wait(seconds=4)
    assert game.player.health < 3


def test_a_death_scatters_the_others():
    game = play("......\n@.w.w.\n......", LEGEND, mods=[MOD])
    victim, witness = game.all("wasp")
    game.get(victim, "Health").points = 0
    game.wait()
    assert game.world.get(witness, Velocity).push_x > 200


def test_the_level_can_be_won():
    game = play_level(MOD / "flocking.toml", mods=[MOD])
    game.follow(MOD / "flocking.replay")
    assert game.status == "won"
