import math
import statistics
from itertools import permutations, product

import numpy as np
import pytest

from game.util.random import Random
from game.util.trig import atan2, cos, direction, heading_of, hypot, sin, turn_between

ANGLES = [step * 7.3 for step in range(-120, 120)]


def test_it_agrees_with_the_platforms_library():
    for angle in ANGLES:
        x, y = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        assert (cos(angle), sin(angle)) == pytest.approx((x, y), abs=1e-14)
        assert atan2(y, x) == pytest.approx(math.degrees(math.atan2(y, x)), abs=1e-12)


def test_right_angles_and_diagonals_are_exact():
    assert [direction(angle) for angle in (0, 90, 180, 270)] == [(1, 0), (0, 1), (-1, 0), (0, -1)]
    assert [heading_of(*way) for way in [(1, 1), (-1, 0), (0, -1), (0, 0)]] == [45, 180, 270, 0]


def test_a_turn_takes_the_shorter_way():
    assert (turn_between(350, 10), turn_between(10, 350)) == (20, -20)


def test_random_numbers_follow_splitmix64():
    assert Random(0).random() == (0xE220A8397B1DCDAF >> 11) / 2**53


def test_random_integers_cover_their_range():
    chance = Random(1)
    assert {chance.randint(2, 5) for _ in range(200)} == {2, 3, 4, 5}


def test_samples_choices_and_the_bell_curve():
    chance = Random(2)
    assert sorted(chance.sample("abcd", 4)) == list("abcd")
    assert set(chance.choices("abc", weights=[1, 0, 3], k=50)) == {"a", "c"}
    bell = [chance.gauss(10, 2) for _ in range(2000)]
    assert (statistics.mean(bell), statistics.stdev(bell)) == pytest.approx((10, 2), abs=0.15)


def test_a_shuffle_reaches_every_order():
    chance, items, seen = Random(3), [1, 2, 3], set()
    for _ in range(60):
        chance.shuffle(items)
        seen.add(tuple(items))
    assert seen == set(permutations([1, 2, 3]))


@pytest.mark.parametrize("angle", [math.nan, math.inf, -1e300])
def test_what_is_no_angle_has_no_sine(angle):
    assert math.isnan(sin(angle))


def test_arrays_have_the_same_bits_as_plain_numbers():
    edges = [0.0, -0.0, 45.0, 90.0, -180.0, 1e-300, 1e15, 1e300, math.inf, math.nan]
    numbers = np.array([*ANGLES, *edges])
    y, x = np.array(list(product([*edges, -45.0, *ANGLES[::9]], repeat=2))).T
    cases = [(sin, [numbers]), (cos, [numbers]), (atan2, [y, x]), (hypot, [x, y])]
    for function, arrays in [*cases, (heading_of, [x, y])]:
        plain = map(function, *(each.tolist() for each in arrays))
        with np.errstate(over="ignore", invalid="ignore"):
            assert list(map(repr, function(*arrays).tolist())) == list(map(repr, plain))


def test_an_array_of_any_kind_goes_with_a_plain_number():
    assert atan2(np.array([[1], [0]], np.int8), 1).tolist() == [[45], [0]]
    assert sin(np.array([10], np.float32))[0] == sin(10)
