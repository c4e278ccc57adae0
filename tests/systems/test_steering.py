import pytest

from game.testing import play
from tests.maps import BODIES, FORWARD, field


def test_walking_diagonally_is_no_faster():
    game = play(field())
    game.hold("right")
    straight = game.player.speed
    game.hold("right", "down")
    assert game.player.speed == pytest.approx(straight) and straight > 0


def test_a_walker_stops_at_once_on_full_grip():
    game = play(field())
    game.hold("right", seconds=0.5)
    x = game.player.x
    game.wait()
    assert (game.player.x, game.player.speed) == (x, 0)


def test_the_eight_way_snake_ignores_a_reversal():
    game = play(field(), "tick_rate = 8", body="classic_snake8")
    game.hold("right", ticks=2)
    game.hold("left", ticks=2)
    assert (game.player.x, game.status) == (315 + 40, "playing")


def test_a_snake_may_set_off_towards_its_own_tail():
    game = play(field(), "tick_rate = 8", body="classic_snake8")
    game.hold("left", ticks=4)
    assert (game.player.x, game.player.length, game.status) == (315 - 40, 2, "playing")


def test_the_campaign_snake_turns_round_and_never_reverses():
    game = play(field(), body="snake")
    game.hold("right", seconds=0.3)
    game.hold("left")
    assert 0 < min(game.player.heading, 360 - game.player.heading) < 10
    game.hold("left", seconds=1)
    assert (game.player.heading, game.status) == (180, "playing")


def test_a_reversing_car_has_a_negative_speed():
    game = play(field(), "tick_rate = 30", body="classic_car")
    game.hold("down", seconds=4)
    assert game.player.speed == pytest.approx(-1.8 * 30, abs=0.01)


def test_a_gunship_keeps_its_aim_while_it_fires():
    game = play(field(), body="gunship")
    game.hold("up")
    game.hold("right", "fire")
    assert game.player.heading == 270


@pytest.mark.parametrize("body", BODIES)
def test_a_body_goes_alike_at_any_tick_rate(body):
    distances = []
    for rate in (30, 60, 240):
        game = play(field(41), f"tick_rate = {rate}", body=body)
        game.hold(FORWARD[body], seconds=2)
        distances.append(game.player.x - 615)
    assert distances == pytest.approx([distances[1]] * 3, rel=0.01) and distances[1] > 200


def test_another_steering_replaces_the_prefabs():
    game = play(field(), '[prefabs.kart]\nextends = "walker"\nThrottle = {}', body="kart")
    game.hold("up", seconds=0.5)
    assert game.player.x > 315 and game.player.y == 315


def test_a_snake_that_bounces_heads_away_from_the_wall():
    game = play(
        field(5), '[prefabs.snake]\nTrail = false\nCollider.on_wall = "bounce"', body="snake"
    )
    game.hold("right")
    game.wait(seconds=0.8)
    assert game.player.heading == 180
