import pytest

from game.api import Compass, Friction, Granted, Gun, Walk
from game.util.errors import GameError
from tests.lanes import any_body, go_to, go_until, lane

MARKS = {"u": "powerup", "S": "shield", "h": "heart", "^": "spikes"}
FAR = "." * 100


def grant(gives, seconds=1):
    return f'prefab = "powerup", Grant = {{ seconds = {seconds}, gives = {{ {gives} }} }}'


@any_body
def test_a_powerup_arms_any_body_and_then_gives_back_what_was_there(body):
    game = lane("@.u" + FAR, MARKS, body=body)
    go_to(game, 2)
    game.hold("fire", seconds=0.5)
    assert len(game.all("bullet")) == 5
    game.wait(seconds=10)
    gun = game.world.find(game.body, Gun)
    assert (gun and gun.interval) == (0.2 if body == "gunship" else None)
    assert not game.world.has(game.body, Granted)


@any_body
def test_a_shield_keeps_off_harm_while_it_lasts(body):
    game = lane("@.S.^8" + FAR, MARKS, body=body)
    health = game.player.health
    go_to(game, 7)
    game.wait(seconds=6)
    assert game.player.health == health
    game.world.tiles.set(int(game.player.x // 30), 0, 8)
    game.wait()
    assert game.status == "lost"


@any_body
def test_a_heart_is_for_good(body):
    game = lane("@.h" + FAR, MARKS, body=body)
    health = game.player.health
    go_to(game, 2)
    game.wait(seconds=9)
    assert (game.player.health, game.all("heart")) == (health + 1, [])


def test_steering_is_swapped_and_a_component_removed_until_the_time_is_up():
    game = lane("@.g" + FAR, {"g": grant("Walk = {}, Friction = false")}, body="snake")
    kinds = (Walk, Compass, Friction)
    go_to(game, 2)
    assert [game.world.has(game.body, kind) for kind in kinds] == [True, False, False]
    game.wait(seconds=1)
    assert [game.world.has(game.body, kind) for kind in kinds] == [False, True, True]


def test_only_the_lent_fields_go_back():
    gives = "Trail = { spacing = 9 }, Collider = { width = 6, height = 6 }"
    game = lane("@.g*" + FAR, {"g": grant(gives)}, body="snake")
    go_to(game, 3)
    collider = game.get(game.body, "Collider")
    assert (collider.radius, collider.width) == (0, 6)
    game.wait(seconds=1)
    trail = game.get(game.body, "Trail")
    assert (trail.spacing, trail.length, collider.radius, collider.width) == (12, 6, 7, 0)


@pytest.mark.parametrize(
    ("first", "second", "speeds"), [(1, 2, [300, 300, 150]), (2, 1, [300, 200, 150])]
)
def test_grants_that_overlap_end_in_either_order(first, second, speeds):
    marks = {"a": grant("Walk = { speed = 200 }", first), "b": grant("Walk.speed = 300", second)}
    game = lane("@ab....", marks)
    go_to(game, 2)
    for speed in speeds:
        assert game.get(game.body, "Walk").speed == speed
        game.wait(seconds=1.05)


def test_a_grant_for_good_outlasts_a_timed_one_taken_before_it():
    marks = {"a": grant("Gun = { speed = 100 }"), "b": grant("Gun = { interval = 2 }", 0)}
    game = lane("@ab....", marks)
    go_to(game, 2)
    game.wait(seconds=2)
    assert game.get(game.body, "Gun") == Gun(interval=2)


def test_a_second_pickup_of_a_kind_restarts_the_time():
    game = lane("@a.....a..", {"a": grant("Gun = {}", 1.5)})
    go_until(game, lambda: not game.all("powerup"))
    game.wait(seconds=1.4)
    assert game.world.has(game.body, Gun)
    game.wait(seconds=0.2)
    assert not game.world.has(game.body, Gun)


def test_a_grant_ends_with_a_death():
    game = lane("@.u....", MARKS | {"@": 'prefab = "walker", player = 1, Respawn = {}'})
    go_to(game, 2)
    game.world.destroy(game.body)
    game.wait(ticks=2)
    assert not game.world.has(game.body, Gun)


@pytest.mark.parametrize(
    ("gift", "complaint"),
    [
        ("Gnu = {}", ':7: .*unknown component "Gnu"'),
        ("Gun = { interval = -1 }", ":7: .*Gun.interval must be at least 0"),
        ('Gun = { shot = "bulet" }', ':7: .*Did you mean "bullet"'),
        ("Gun = 3", "must be a table"),
        ("Position = false", "cannot give or take Position"),
    ],
)
def test_what_it_gives_is_checked_like_any_component(gift, complaint):
    with pytest.raises(GameError, match=complaint):
        lane("@.", {}, f"[prefabs.gift.Grant.gives]\nShield = {{}}\n\n{gift}")
