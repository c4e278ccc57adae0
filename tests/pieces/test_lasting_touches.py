import pytest

from game.api import Hit
from tests.lanes import lane, place

any_rate = pytest.mark.parametrize("rate", [5, 8, 30, 60, 144, 240])
TOUGH = 'prefab = "chaser", Chase = false, Health = { points = 1000 }'


def lost_by(game, prefab):
    return 1000 - game.get(game.all(prefab)[0], "Health").points


@any_rate
@pytest.mark.parametrize(("interval", "points"), [("", 10), ("Damage.interval = 0.25", 4)])
def test_spikes_hit_at_once_and_then_at_their_interval(rate, interval, points):
    more = f"tick_rate = {rate}\n[prefabs.spikes]\n{interval}"
    game = lane("@#c^", {"c": TOUGH, "^": "spikes"}, more)
    place(game, game.all("spikes")[0], 2)
    game.wait()
    assert game.world.events(Hit)
    game.wait(ticks=rate - 1)
    assert lost_by(game, "chaser") == points


@any_rate
@pytest.mark.parametrize(("interval", "points"), [("", 30), ("damage_interval = 0.5", 6)])
def test_so_does_lava(rate, interval, points):
    game = lane("@#c", {"c": f"{TOUGH}, tile = 8"}, f"tick_rate = {rate}\n[tile.8]\n{interval}")
    game.wait(seconds=1)
    assert lost_by(game, "chaser") == points


@any_rate
def test_crossing_spikes_costs_the_same_at_every_tick_rate(rate):
    """It touches them for 40 px, which is 0.44 s."""
    runner = 'prefab = "patroller", Velocity.x = 90, Health.points = 1000'
    game = lane("@#p.^.......", {"p": runner, "^": "spikes"}, f"tick_rate = {rate}")
    game.wait(seconds=2)
    assert lost_by(game, "patroller") == 5


@pytest.mark.parametrize("rate", [20, 30, 60, 240])
def test_a_whole_trail_is_one_touch(rate):
    nest = 'prefab = "nest", Spawner = false, Health.points = 1000'
    game = lane("...@...N........", {"N": nest}, f"tick_rate = {rate}", body="snake")
    game.hold("right", seconds=2)
    assert lost_by(game, "nest") == 7


def test_a_shot_that_is_not_spent_hits_once_in_passing():
    more = "tick_rate = 5\n[prefabs.bullet]\nDamage.spent = false"
    game = lane("@..t...", {"t": 'prefab = "target", Health.points = 1000'}, more, body="gunship")
    game.hold("fire")
    game.wait(seconds=1)
    assert lost_by(game, "target") == 1


def test_an_interval_of_0_hits_once_a_tick():
    game = lane("@#c", {"c": f"{TOUGH}, tile = 8"}, "[tile.8]\ndamage_interval = 0")
    game.wait(ticks=7)
    assert lost_by(game, "chaser") == 21


def test_the_interval_outlives_saving():
    game = lane("@#c", {"c": f"{TOUGH}, tile = 8"})
    game.wait(ticks=2)
    game.world.restore(game.world.save())
    game.wait(ticks=4)
    assert lost_by(game, "chaser") == 3
