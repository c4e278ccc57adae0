"""The human-like player keeps to its handicaps."""

from itertools import pairwise

import pytest

from benchmarks.fairness.person import Person
from benchmarks.fairness.runs import attempt
from game.bots.following.route_file import parse_route
from game.components import Position, Velocity
from tests.bots.rooms import room


def test_runs_differ_by_seed_and_repeat_with_it():
    level, plan = room("@..#.. ...#.. .....E").loaded, parse_route("go E")
    first, again, other = (attempt(level, plan, seed) for seed in (1, 1, 2))
    assert first.is_won and other.is_won
    assert first.played == again.played != other.played


def test_it_presses_a_new_key_at_most_seven_times_a_second():
    level = room("@.#... ..#.#. ....#E", body="snake_form").loaded
    keys = [each[1].buttons for each in attempt(level, parse_route("go E"), seed=0).played]
    presses = sum(bool(set(new) - set(old)) for old, new in pairwise(keys))
    assert 3 <= presses <= 7 * len(keys) / 60


def test_it_notices_a_door_late():
    level, plan = room("@sB.E").loaded, parse_route("hold right until open B\nplay")
    opened = [attempt(level, plan, seed).followers[0].bookmark.passed[0].time for seed in range(3)]
    assert all(0.2 < time < 0.4 for time in opened)


def test_it_takes_a_thing_to_go_on_as_it_did_200_ms_ago():
    game, person = room("@....... .......E"), Person(1, seed=0)
    world = game.world
    shot = world.spawn("bullet", Position(150, 45), Velocity(60, 0))
    for tick in range(30):
        if tick == 24:
            world.get(shot, Velocity).x = 0
        seen = person.perceive(world, game.body).things[world.row_of[shot]]
        game.wait()
    assert seen["x"] == pytest.approx(world.get(shot, Position).x + 5)
