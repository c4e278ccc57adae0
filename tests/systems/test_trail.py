import random
from itertools import pairwise
from math import dist

import esper
import pytest

from game.api import Heading, Position, Sprite, Trail, TrailSegment, segments_of
from game.testing import play, play_level
from tests.maps import BODIES, FORWARD, field


def places(game):
    found = [game.world.get(each, Position) for each in segments_of(game.world, game.body)]
    return [(at.x, at.y) for at in found]


def snake8(length):
    level = f"tile_size = 10\ntick_rate = 8\n[prefabs.classic_snake8]\nTrail.length = {length}"
    return play(field(41), level, body="classic_snake8")


def test_ring_k_stands_where_the_head_stood_k_ticks_ago_also_as_it_grows():
    game, history = play_level("snake360"), [(240 - 10 * k, 240) for k in range(6)]
    for key in ["up"] * 12 + ["left"] * 6 + ["up"] * 4:
        game.hold(key)
        history.insert(0, (game.player.x, game.player.y))
        assert max(map(dist, places(game), history[1:])) < 1e-6
    assert (game.score, game.player.length) == (1, 9)


def test_the_eight_way_snake_lays_a_segment_a_tick_on_diagonals_too():
    game = snake8(3)
    game.hold("right", "down", ticks=3)
    assert max(map(dist, places(game), [(215, 215), (210, 210), (205, 205)])) < 1e-9
    assert [
        game.world.get(each, Heading).degrees for each in segments_of(game.world, game.body)
    ] == pytest.approx([45] * 3)


def test_only_the_last_segment_shows_the_tail():
    game = snake8(4)
    game.hold("right", ticks=6)
    images = [game.world.get(each, Sprite).image for each in segments_of(game.world, game.body)]
    assert images == ["snake_body"] * 3 + ["snake_tail"]


def test_moving_touches_one_segment_at_any_length():
    game = snake8(500)
    before = set(places(game))
    game.hold("right")
    assert len(set(places(game)) - before) == 1


def steer(game, route):
    for keys in route.split():
        game.hold(*keys.split("+"))


@pytest.mark.parametrize(
    "route",
    [
        "right down left up",
        "right right down+right down+right left left up+right up+right",
        "right right down down+left up up",  # between two segments
    ],
)
def test_a_snake_dies_crossing_itself(route):
    game = snake8(12)
    steer(game, route)
    assert game.world.reason == "You were killed by your own trail."
    assert game.world.count(TrailSegment) == 0


@pytest.mark.parametrize(
    "route",
    [
        "right down left left left",
        "right up+left up+left up+left",
        "down+right down+right down+right up+right up+left up+left",
    ],
)
def test_a_snake_survives_its_tightest_turns(route):
    game = snake8(12)
    steer(game, route)
    assert game.status == "playing"


@pytest.mark.parametrize(("length", "status"), [(10, "playing"), (30, "lost")])
def test_a_circling_snake_dies_only_if_it_is_long_enough_to_meet_itself(length, status):
    level = f"tick_rate = 16.666666666666668\n[prefabs.classic_snake360]\nTrail.length = {length}"
    game = play(field(), level, body="classic_snake360")
    game.hold("left", ticks=60)
    assert game.status == status


def test_a_parked_car_keeps_its_trail():
    game = play(field(), "[prefabs.car]\nTrail = { length = 6, spacing = 8 }", body="car")
    game.hold("up", seconds=0.5)
    game.wait(seconds=4)
    parked = places(game)
    game.wait(seconds=1)
    assert places(game) == parked
    assert [dist(*pair) for pair in pairwise(parked)] == pytest.approx([8] * 5)


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("rate", [5, 60])
def test_a_trail_has_no_gaps(body, rate):
    trail = (
        'Trail = { length = 9, spacing = 7, segment = "trail_dot" }\nCollider.on_wall = "bounce"'
    )
    game = play(field(7), f"tick_rate = {rate}\n[prefabs.{body}]\n{trail}", body=body)
    chance = random.Random(rate)
    for _ in range(150):
        game.hold(FORWARD[body], chance.choice(["left", "right", "up", "down"]))
        game.world.get(game.body, Trail).length += chance.random() < 0.1
        chain = [(game.player.x, game.player.y), *places(game)]
        assert max(dist(*pair) for pair in pairwise(chain)) < 7 + 1e-4
    assert game.player.length > 9


def test_a_trail_follows_through_the_edge_of_a_map_that_wraps():
    game = play("..@...", "wrap = true", body="snake")
    game.hold("right", seconds=3)
    assert game.status == "playing" and all(0 <= x < 180 for x, _ in places(game))


@pytest.mark.parametrize(
    "remove", [lambda e: esper.remove_component(e, Trail), lambda e: esper.delete_entity(e, True)]
)
def test_segments_go_with_their_trail(remove):
    game = play(field(), body="snake")
    remove(game.body)
    game.wait()
    assert game.all("snake_body") == []


WAYS = ["right", "right+down", "down", "down+left", "left", "left+up", "up", "up+right"]


@pytest.mark.parametrize("first", range(8))
@pytest.mark.parametrize("turn", [-3, -2, -1, 1, 2, 3])
def test_the_eight_way_snake_survives_any_single_turn(first, turn):
    game = snake8(8)
    steer(game, f"{WAYS[first]} " * 10 + f"{WAYS[(first + turn) % 8]} " * 4)
    assert game.status == "playing"


def test_any_apple_adds_four_rings_to_the_free_angle_snake():
    game = play("..@*........", body="classic_snake360")
    game.wait(seconds=0.6)
    assert game.player.length == 9
