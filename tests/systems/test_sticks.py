"""A stick steers by degrees, and a pointer aims."""

import pytest

from game.api import Command, Velocity, heading_of
from game.testing import play
from tests.maps import BODIES, field

CLASSICS = ("classic_snake8", "classic_snake360", "classic_car")


def after(body, *words, seconds=0.5, ground="."):
    game = play(field(61, ground), body=body)
    game.hold(*words, seconds=seconds)
    return game


@pytest.mark.parametrize("ground", ".~")
@pytest.mark.parametrize("body", BODIES + CLASSICS)
def test_the_keys_are_the_sticks_extremes(body, ground):
    by_keys = after(body, "up", "right", seconds=0.2, ground=ground)
    by_stick = after(body, "stick(1,-1)", seconds=0.2, ground=ground)
    assert by_keys.world.digest() == by_stick.world.digest()


@pytest.mark.parametrize("ground", ".~")
def test_a_walker_at_half_tilt_goes_at_half_speed(ground):
    assert after("walker", "stick(0.5,0)", seconds=2, ground=ground).player.speed == pytest.approx(
        75
    )


def test_a_walker_goes_between_the_eight_ways():
    walker = after("walker", "stick(0.3,-0.4)").player
    assert (walker.heading, walker.speed) == pytest.approx((306.87, 75), abs=0.01)


def test_a_cars_wheel_and_pedals_work_by_degrees():
    for key, half in ("up", "stick(0,-0.5)"), ("down", "stick(0,0.5)"):
        assert after("car", half).player.speed == pytest.approx(after("car", key).player.speed / 2)
    turned = after("car", "right").player.heading
    assert after("car", "stick(0.25,0)").player.heading == pytest.approx(turned / 4)


def test_a_key_and_a_stick_add_up():
    together = after("car", "up", "stick(0.2,0)")
    assert together.world.digest() == after("car", "stick(0.2,-1)").world.digest()


def test_a_rudder_turns_by_degrees():
    game = play(field(), "tick_rate = 16.666666666666668", body="classic_snake360")
    game.hold("stick(0.5,0)")
    assert game.player.heading == 10


def test_a_snake_takes_any_course_at_full_speed_and_one_on_a_grid_the_nearest_of_eight():
    snake = after("snake", "stick(0.4,0.3)").player
    assert (snake.heading, snake.speed) == pytest.approx((36.87, 130), abs=0.01)
    assert after("classic_snake8", "stick(0.4,0.3)").player.heading == 45
    assert after("classic_snake8", "stick(0.9,0.3)").player.heading == 0


def test_a_snake_that_turns_at_once_ignores_a_stick_that_all_but_reverses():
    legend = 'legend."@" = { prefab = "snake", player = 1, Compass = { turn_rate = 0 } }'
    game = play(field(), legend)
    game.hold("right", seconds=0.3)
    game.hold("stick(-1,0.1)", seconds=0.3)
    assert (game.player.heading, game.status) == (0, "playing")


def test_keys_and_the_stick_each_read_as_the_other():
    game = play(field())
    world, body = game.world, game.body
    game.hold("stick(-0.3,0.05)")
    assert world.pressed(body, "left") and game.get(body, "Controls").held == ("left",)
    assert world.stick(body) == (-0.3, 0.05)
    game.hold("stick(-0.6,0.5)")
    assert not world.pressed(body, "left") and world.pressed(body, "down")
    game.hold("up", "right")
    assert (world.stick(body), world.pointer(body)) == ((1, -1), None)


def test_a_mod_that_rewrites_the_keys_held_overrules_the_stick(write):
    mod = """
        from game.api import Controls, Phase
        def stun(world):
            for _, (controls,) in world.query(Controls):
                controls.held = ()
        def setup(mod):
            mod.add_system(stun, Phase.INPUT, before="steer_by_walk")
    """
    game = play(field(), mods=[write("stun.py", mod)])
    game.hold("stick(0.1,0)")
    assert game.player.speed == 0


def course_of_shot(game):
    (shot,) = game.all("bullet")
    velocity = game.world.get(shot, Velocity)
    assert game.get(shot, "Heading").degrees == pytest.approx(heading_of(velocity.x, velocity.y))
    return heading_of(velocity.x, velocity.y)


@pytest.mark.parametrize(("body", "heading"), [("gunship", 225), ("car", 0), ("snake", 0)])
def test_a_gun_fires_towards_the_pointer_and_only_a_gunship_turns_to_it(body, heading):
    game = play(field(), f'legend."@" = {{ prefab = "{body}", player = 1, Gun = {{}} }}')
    game.hold("point(215,215)", "fire")
    assert (course_of_shot(game), game.player.heading) == pytest.approx((225, heading))
    assert game.world.pointer(game.body) == (215, 215)


def test_on_a_map_that_wraps_a_shot_goes_to_the_pointer_as_it_is_seen():
    game = play("@" + "." * 20, "wrap = true", body="gunship")
    game.world.step({1: Command(("fire",), pointer=(600, 15))})
    assert course_of_shot(game) == 0


def test_a_pointer_on_the_gun_itself_leaves_the_aim_alone():
    game = play(field(), body="gunship")
    game.hold("stick(0,0.01)")
    game.hold("stick(0,-0.01)")
    game.hold("point(315,315)", "fire")
    assert course_of_shot(game) == 270


def test_special_and_morph_reach_the_body():
    game = play(field())
    game.hold("special", "morph(2)")
    controls = game.get(game.body, "Controls")
    assert (controls.special, controls.morph) == (True, 2)
    game.wait()
    assert (controls.special, controls.morph) == (False, None)


def test_a_mods_own_special_and_morph_do_not_set_off_the_games(write):
    mod = 'def setup(mod): mod.add_action("special", "Q"), mod.add_action("morph", "E")'
    game = play(field(), mods=[write("own.py", mod)])
    world, controls = game.world, game.get(game.body, "Controls")
    game.hold("special", "morph")
    assert world.held(game.body, "special") and world.held(game.body, "morph")
    assert (controls.special, controls.morph) == (False, None)
    game.hold("special()", "morph(1)")
    assert not (world.held(game.body, "special") or world.held(game.body, "morph"))
    assert (controls.special, controls.morph) == (True, 1)
