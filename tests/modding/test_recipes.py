"""Each recipe of docs/modding.md does what it says."""

import pytest
from PIL import Image

from game.api import Velocity, hurt, hypot
from game.level.lineup import with_lineup
from game.level.source import Source
from game.loading import load_level
from game.testing import Game, play, play_level
from tests.modding.test_docs import tutorial  # noqa: F401

pytestmark = pytest.mark.usefixtures("tutorial")


def test_a_rope_reels_a_body_in_and_misses_where_there_is_no_wall():
    game = play("@.......#", mods=["rope.py"])
    game.hold("point(100,15)", "hook", seconds=0.5)
    assert game.player.x == 15
    game.wait()
    game.hold("point(255,15)", "hook", seconds=1.5)
    assert game.player.x == pytest.approx(230, abs=0.1)


def test_a_torch_burns_down_and_an_apple_feeds_it():
    game = play("@.*", "dark = 1", mods=["torch.py"])
    game.wait(seconds=5)
    assert game.get(game.body, "Light").radius == pytest.approx(190)
    game.hold("right", seconds=0.4)
    assert game.get(game.body, "Light").radius > 238


def test_a_click_builds_a_tower_whose_kill_pays_one_bounty():
    game = play("@....t#", mods=["towers.py"])
    for x in (75, 80, 195):  # a free tile, the same again, a wall
        game.hold(f"point({x},15)", "build")
        game.wait()
    game.wait(seconds=2)
    assert (len(game.all("tower")), game.all("target")) == (1, [])
    assert game.world.registry.readouts["Gold"].run(game.world) == 10 - 5 + 2


def test_the_third_apple_ever_unlocks_the_gun():
    game, guns = play("@*...", mods=["upgrades.py"]), []
    for _ in range(3):
        for _ in range(20):
            game.world.step({1: ("right", "choose(2)")})
        guns.append(game.world.has(game.body, game.world.component("Gun")))
        game.restart()
    assert guns == [False, False, True]


def test_a_setting_decides_what_the_boots_give():
    game = play("@*......", mods=["upgrades.py"], kept={"Options": {"top_speed": 300}})
    game.hold("right", seconds=0.4)
    assert game.player.speed == 300


def test_a_hit_halves_a_bodys_speed_for_two_seconds():
    game = play("@" + "." * 20, mods=["frost.py"])
    hurt(game.world, game.body, 1)
    game.hold("right", seconds=1.9)
    assert game.player.speed == 75
    game.hold("right", seconds=0.2)
    assert game.player.speed == 150


def test_a_frog_is_in_the_lobby_and_hops(write):
    seats = "".join(f"prefabs.player{n} = {{ extends = 'walker' }}\n" for n in (1, 2))
    legend = "".join(
        f"legend.{c} = {{ prefab = 'player{n}', player = {n} }}\n" for n, c in ((1, "a"), (2, "b"))
    )
    arena = Source(write("arena.toml", f"tiles = 'a.......b'\n{seats}{legend}"))
    game = Game(load_level(with_lineup(arena, ["frog", "walker"]), ["frog.py"]))
    assert game.world.registry.bodies[-1] == "frog"
    game.hold("right")
    game.wait(seconds=1)
    assert game.player.x == pytest.approx(15 + 300 * 0.15)


def test_a_jumper_clears_a_step_only_by_jumping():
    game = play(
        ".......\n.......\n.......\n.@.#..E", "goal.reach = true", body="jumper", mods=["jumper.py"]
    )
    game.hold("right", seconds=1)
    assert game.player.x == pytest.approx(80, abs=0.1)
    game.hold("right", "up", seconds=2)
    assert game.status == "won"


def test_a_coin_has_four_frames():
    Image.new("RGBA", (64, 16), "gold").save("coin.png")
    game = play("@c", "legend.c = { prefab = 'coin' }", mods=["coins.py"])
    assert game.world.registry.definitions.images["coin"].frames == 4
    game.hold("right", seconds=0.3)
    assert game.score > 0


def test_a_cave_follows_its_seed_and_checks_clean(sidewinder):
    maps = [
        play_level("cave.toml", mods=["cave.py"], seed=n).world.tiles.changed for n in (1, 1, 2)
    ]
    assert maps[0] == maps[1] != maps[2]
    assert sidewinder("check", "cave.toml", "--mod", "cave.py").exit_code == 0


def test_boids_line_up_with_their_neighbours(write):
    game = play_level(write("sky.toml", "size = [120, 80]\nwrap = true"), mods=["boids.py"])

    def discord():
        boid = game.world.component("Boid")
        one, other = game.world.pairs_within(40, boid, boid)
        going = game.world.columns(Velocity)
        return hypot(going.x[one] - going.x[other], going.y[one] - going.y[other]).mean()

    at_first = discord()
    game.wait(seconds=2)
    assert len(game.all("boid")) == 5000 and discord() < 0.7 * at_first
