"""Changing form, and each form's own move."""

import pytest

from game import api
from tests.lanes import go_to, lane

SNAKE, WALKER, CAR, GUNSHIP = (f"morph({number})" for number in (1, 2, 3, 4))


def hall(row, legend=(), more="", *, start="walker_form", morph="", also=""):
    """A lane three tiles wide. Only the marks of `row` that are walls or ground fill its width."""
    side = "".join(each if each in "#8" else "." for each in row)
    player = f'prefab = "{start}", player = 1, Morph = {{ {morph} }}{also}'
    return lane(f"{side}\n{row}\n{side}", {"@": player, **dict(legend)}, more)


def form(game):
    return game.world.prefab_of(game.body)


def refusals(game):
    return [each.reason for each in game.world.events(api.MorphRefused)]


def test_a_change_keeps_place_heading_speed_and_health_and_is_counted():
    game = hall(".@" + "." * 20, morph="times = 2")
    api.hurt(game.world, game.body, 1)
    game.hold("right", ticks=10)
    x = game.player.x
    game.hold(SNAKE)
    assert form(game) == "snake_form" and game.get(game.body, "Morph").times == 1
    assert (game.player.x, game.player.heading, game.player.speed) == (x + 2.5, 0, 150)
    assert (game.player.health, game.player.length) == (2, 0)
    game.wait(seconds=2)
    assert game.player.length == 15


@pytest.mark.parametrize("body", ["snake", "car", "walker", "gunship"])
def test_any_released_body_can_be_taken_and_shed(body):
    game = hall(".@........", morph=f'bodies = ["{body}", "walker_form"]')
    game.hold("morph(1)")
    assert form(game) == body
    game.hold("morph(2)")
    assert form(game) == "walker_form" and game.all(f"shed_{body}")


def test_asking_for_the_present_form_or_for_none_costs_nothing():
    game = hall(".@..", morph="times = 1")
    game.hold(WALKER)
    game.hold("morph(9)")
    assert game.get(game.body, "Morph").times == 1 and not game.world.count(api.Husk)


def test_a_change_is_refused_for_free_and_says_why():
    tunnel = lane("@....", {"@": 'prefab = "walker_form", player = 1, Morph = { times = 1 }'})
    tunnel.hold(GUNSHIP)
    assert refusals(tunnel) == ["No room"] and not tunnel.world.count(api.Husk)
    tunnel.hold(CAR)
    tunnel.hold(SNAKE)
    assert refusals(tunnel) == ["No changes left"] and form(tunnel) == "car_form"

    game = hall(".@.n.88", {"n": "no_morph"})
    go_to(game, 3)
    game.hold(GUNSHIP)
    assert refusals(game) == ["Not here"]
    go_to(game, 4)
    game.hold(GUNSHIP)
    go_to(game, 5.5)
    game.hold(WALKER)
    assert refusals(game) == ["Nowhere to land"] and game.player.health == 3


def test_a_wider_form_is_eased_off_a_wall():
    game = hall("#@..")
    game.hold("left", ticks=10)
    game.hold(GUNSHIP)
    assert form(game) == "gunship_form" and 47 <= game.player.x < 52


def test_a_cars_speed_carries_the_gunship_on_and_fades():
    game = hall(".@" + "." * 50, start="car_form")
    game.hold("right", seconds=2)
    speed = game.player.speed
    game.hold(GUNSHIP, "right")
    assert game.player.speed == pytest.approx(speed, abs=6) and speed > 300
    game.hold("right", seconds=3)
    assert game.player.speed == pytest.approx(120, abs=3)


def test_changing_over_and_over_is_no_faster_than_a_sprint():
    game = hall(".@" + "." * 60, morph="shed = false")
    for _ in range(20):
        for each in (SNAKE, GUNSHIP):
            game.hold(each, "right", "special", ticks=2)
            assert game.player.speed < 300
    assert not game.world.count(api.Husk)


def test_a_running_grant_and_a_grown_trail_outlive_a_change():
    game = hall(".@.s*....", {"s": "shield"}, start="snake_form")
    go_to(game, 5)
    game.hold(WALKER)
    assert game.world.has(game.body, api.Shield)
    game.hold(SNAKE)
    assert game.get(game.body, "Trail").length == 16


def test_a_pickup_gives_a_plain_body_a_second_form():
    game = lane("@.f..", {"f": "form_pickup"})
    go_to(game, 3)
    game.hold("morph(2)")
    assert form(game) == "car_form" and game.get(game.body, "Morph").bodies[0] == "walker"


@pytest.mark.parametrize("gate", ["checkpoint", "save_point"])
def test_a_checkpoint_gives_back_the_form_and_the_changes_that_passed_it(gate):
    legend = {"c": gate, "F": "finish"}
    game = hall(".@..c.....F", legend, morph="times = 3", also=', Respawn = { enter = "gate" }')
    game.hold(CAR)
    go_to(game, 6)
    game.hold(GUNSHIP)
    api.kill(game.world, game.body)
    game.wait(ticks=2)
    assert (form(game), game.player.x, game.get(game.body, "Morph").times) == ("car_form", 135, 2)
    assert not game.world.has(game.body, api.Gun)


@pytest.mark.parametrize("dies_as", [SNAKE, WALKER])
def test_a_snake_comes_back_as_long_as_it_had_grown(dies_as):
    game = hall(".@.c.a.....", {"c": "save_point", "a": "apple"}, start="snake_form")
    game.hold("right", ticks=70)
    game.hold(dies_as)
    api.kill(game.world, game.body)
    game.wait(seconds=1)
    assert (form(game), game.get(game.body, "Trail").length) == ("snake_form", 16)


def test_a_restored_world_plays_the_same_changes():
    game = hall(".@" + "." * 20)
    saved, digests = game.world.save(), []
    for _ in range(2):
        game.world.restore(saved)
        for each in (SNAKE, CAR, GUNSHIP, WALKER):
            game.hold(each, "right", "special", ticks=15)
        digests.append(game.world.digest())
    assert digests[0] == digests[1]


def test_the_car_glances_along_a_wall_at_speed():
    game = hall(".@" + "." * 40, start="car_form")
    game.hold("right", "down", seconds=2.5)
    assert game.player.heading == 0 and game.player.speed > 250


def test_a_handbrake_turn_is_tighter_and_keeps_more_speed():
    def turn(*special):
        game = lane("\n".join(["@" + "." * 30, *["." * 31] * 9]), {}, body="car_form")
        game.hold("right", seconds=2)
        x = game.player.x
        game.hold("down", *special, seconds=0.3)
        return game.player.x - x, game.player.speed

    (wide, slow), (tight, fast) = turn(), turn("special")
    assert tight < 0.7 * wide and fast > 250 > slow


def test_a_dash_waits_for_its_cooldown_even_through_a_change():
    game = hall(".@" + "." * 20)
    game.hold("special", seconds=0.5)
    assert game.player.x == pytest.approx(45 + 90)
    game.hold(CAR)
    game.hold(WALKER, "special", seconds=0.5)
    assert game.player.x == pytest.approx(135)
    game.hold("special", seconds=0.4)
    assert game.player.x == pytest.approx(225)


@pytest.mark.parametrize(("keys", "health"), [((), 2), (("special",), 3)])
def test_shots_pass_through_a_roll(keys, health):
    game = hall(".@..b", {"b": 'prefab = "enemy_bullet", Velocity = { x = -360 }, Shot = {}'})
    game.hold(GUNSHIP, *keys, seconds=0.4)
    assert game.player.health == health


def test_a_mods_own_special_does_not_set_off_the_games(write):
    mod = write("own.py", 'def setup(mod):\n    mod.add_action("special", key="E")')
    game = lane("@.....", {}, body="walker_form", mods=[mod])
    game.hold("special", seconds=0.3)
    assert game.player.x == 15
    game.hold("special()", seconds=0.3)
    assert game.player.x > 100
