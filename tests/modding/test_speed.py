"""`world.scale_speed`."""

import pytest

from game.testing import play


def distance(ground, body, *factors):
    game = play("@" + ground * 60, f"floor = {ground}", body=body)
    for _ in range(60):
        for factor in factors:
            game.world.scale_speed(game.body, factor)
        game.hold("up" if body == "car" else "right")
    return game.player.x - 15


@pytest.mark.parametrize("ground", ["0", "2"])
@pytest.mark.parametrize("body", ["walker", "car", "snake", "gunship"])
def test_factors_multiply_on_any_ground_with_any_steering(ground, body):
    usual = distance(ground, body)
    assert usual > 20
    assert distance(ground, body, 0.5, 3) == pytest.approx(1.5 * usual)


def test_a_frozen_thing_without_steering_goes_on_as_it_was():
    game = play("@.x.......", "legend.x = { Velocity = { x = 60 } }")
    drifter = game.world.last_entity
    for _ in range(30):
        game.world.scale_speed(drifter, 0)
        game.wait()
    game.wait(seconds=1)
    assert game.get(drifter, "Position").x == pytest.approx(75 + 60)


def test_two_mods_slow_one_body_and_leave_nothing_behind(mod, level, run):
    code = """
        def update(world):
            if world.tick < 30: world.scale_speed(body_of(world), 0.5)
        def setup(mod): mod.add_system(update, Phase.INPUT)
    """
    player = run(level(), mod(code, "frost"), mod(code, "tar"), keys="right").state["players"][0]
    assert (player["x"], player["speed"]) == pytest.approx((135 + 75 / 4 + 75, 150))


def test_the_scaled_speed_is_the_one_reported():
    game = play("@.....")
    game.world.scale_speed(game.body, 0.5)
    game.hold("right")
    assert game.player.speed == 75


@pytest.mark.parametrize("factor", [-1, float("nan"), float("inf")])
def test_what_is_no_factor_is_refused(factor):
    game = play("@")
    with pytest.raises(ValueError, match="from 0 up"):
        game.world.scale_speed(game.body, factor)
