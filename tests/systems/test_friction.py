import pytest

from game.api import Position, Velocity
from game.testing import play
from tests.maps import field

WAX = 2


def test_wax_brakes_a_coasting_walker_to_a_stop():
    game = play("#@..~~~~~~~~~~~~~~~~#")
    game.hold("right", seconds=1)
    game.wait(seconds=1)
    assert game.player.speed == pytest.approx(150 - 90)
    x = game.player.x
    game.wait(seconds=3)
    assert game.tile_under_player == WAX
    assert game.player.speed == 0 and game.player.x > x


@pytest.mark.parametrize(("friction", "left"), [("{}", 110), ("{ scale = 2 }", 20), ("false", 200)])
def test_friction_scales_the_braking(friction, left):
    puck = f"floor = 2\n[prefabs.puck]\nVelocity.x = 200\nFriction = {friction}"
    game = play(field(ground="~"), puck, body="puck")
    game.wait(seconds=1)
    assert game.player.speed == pytest.approx(left)


def test_keys_only_accelerate_on_wax():
    game = play(field(ground="~"), "floor = 2")
    game.hold("right", seconds=0.25)
    assert game.player.speed == pytest.approx(300 * 0.25)
    game.hold("right", seconds=1)
    assert game.player.speed == pytest.approx(150)


def test_no_slippery_ground_holds_a_walker_fast():
    game = play(field(), "[tile.0]\nfriction = 9.9")
    game.hold("right", seconds=1)
    assert game.player.speed == pytest.approx(150)


def test_a_car_drifts_on_wax():
    game = play(field(41, "~"), "floor = 2", body="car")
    game.hold("up", seconds=0.8)
    game.hold("right", seconds=0.4)
    velocity = game.world.get(game.body, Velocity)
    assert game.player.heading > 80 and velocity.x > 100 and velocity.y == 0


def test_a_snake_skids_wide_on_wax_but_never_slows():
    overshoots = []
    for floor in (0, WAX):
        game = play(field(41, str(floor)), f"floor = {floor}", body="snake")
        game.hold("right", seconds=0.5)
        for _ in range(60):
            game.hold("down")
            assert game.player.speed == pytest.approx(130)
        overshoots.append(game.player.x)
    assert overshoots[1] > overshoots[0] + 20


@pytest.mark.parametrize(("body", "key", "top"), [("walker", "right", 150), ("car", "up", 280)])
def test_mud_scales_the_top_speed(body, key, top):
    game = play(field(61), "[tile.0]\nspeed_scale = 0.5", body=body)
    game.hold(key, seconds=5)
    assert game.player.speed == pytest.approx(top / 2, abs=0.1)


@pytest.mark.parametrize("rate", [8, 60, 240])
@pytest.mark.parametrize("floor", [0, WAX])
def test_a_push_carries_equally_far_on_any_ground_at_any_rate(rate, floor):
    game = play(field(ground=str(floor)), f"tick_rate = {rate}\nfloor = {floor}")
    game.world.push(game.body, 300, 0)
    game.wait(seconds=6)
    assert game.world.get(game.body, Position).x == pytest.approx(315 + 100, abs=0.01)
    assert game.player.speed == 0


@pytest.mark.parametrize("number", [7, 8, 10])
def test_a_levels_own_ground_takes_nothing_from_a_built_in_one_of_that_number(number):
    game = play(
        field(ground="x"), f"floor = {number}\nlegend.x = {number}\ntile.{number}.friction = 0.02"
    )
    game.hold("down", seconds=1)
    assert (game.player.x, game.player.speed, game.player.health) == (315, pytest.approx(150), 3)
