from pathlib import Path

from game.api import Heading, Position, Velocity, turn_between
from game.testing import play, play_level

MOD = Path(__file__).parent
SEA = "\n".join(["." * 30] * 15 + ["." * 10 + "@" + "." * 19] + ["." * 30] * 14)


def sea():
    return play(SEA, 'legend."@" = { prefab = "walker", player = 1, Shark = {} }', mods=[MOD])


def test_neighbours_come_to_swim_the_same_way():
    game = sea()
    one = game.world.spawn("sardine", Position(600, 300), Velocity(60, 20))
    other = game.world.spawn("sardine", Position(600, 318), Velocity(60, -20))
    game.wait(seconds=0.6)
    assert abs(turn_between(*(game.world.get(e, Heading).degrees for e in (one, other)))) < 20


def test_fear_spreads_to_fish_that_are_far_from_the_shark():
    game = sea()
    x, y = game.player.x, game.player.y
    chain = [game.world.spawn("sardine", Position(x + gap, y)) for gap in (70, 88, 106, 200)]
    game.wait(ticks=3)
    assert [game.get(fish, "Sardine").fear > 0.5 for fish in chain] == [True, True, True, False]


def test_only_a_lunge_catches_fish():
    game = sea()
    game.world.spawn("sardine", Position(game.player.x + 5, game.player.y))
    game.wait()
    assert game.score == 0
    game.hold("fire")
    assert (game.score, game.all("sardine")) == (1, [])


def test_the_level_can_be_won():
    game = play_level(MOD / "boids.toml", mods=[MOD])
    assert len(game.all("sardine")) == 5000
    game.follow(MOD / "boids.replay")
    assert game.status == "won"
