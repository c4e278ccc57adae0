"""What a kernel's author can count on, interpreted and compiled."""

import math
import runpy
import sys
from typing import NamedTuple

import numpy as np
import pytest

from game.api import Position, Velocity, direction, hypot, kernel
from game.testing import play
from game.util import trig
from game.util.kernel_source import KernelError, source_of

either_way = pytest.mark.usefixtures("compiled_or_interpreted")
WEIGHTS = np.array([1.0, 0.5])


class Wind(NamedTuple):
    degrees: float
    speed: float


@kernel
def gust(wind):
    x, y = direction(wind.degrees)
    return x * wind.speed, y * wind.speed * WEIGHTS[1]


@kernel
def blow(rows, positions, velocities, wind, dt):
    for row in rows:
        x, y = gust(Wind(wind.degrees + trig.atan2(positions[row].y, positions.x[row]), wind.speed))
        velocities[row].x += x * dt
        velocities.y[row] += y * math.sqrt(dt)
    return hypot(velocities[rows[0]].x, velocities[rows[0]].y), len(rows)


@kernel
def total(numbers, scale=1):
    result = 0.0
    for index in range(len(numbers)):
        result += numbers[index] * scale
    return result


@either_way
def test_it_takes_columns_and_calls_other_kernels_and_trigonometry():
    world = play("@..").world
    entity = world.spawn(None, Position(30.0, 40.0), Velocity())
    rows = np.array([world.row_of[entity]])
    result = blow(rows, world.columns(Position), world.columns(Velocity), Wind(10.0, 2.0), 0.25)
    x, y = direction(10.0 + trig.atan2(40.0, 30.0))
    velocity = world.get(entity, Velocity)
    assert (velocity.x, velocity.y) == (x / 2, y / 2)
    assert result == (hypot(x / 2, y / 2), 1) and list(map(type, result)) == [float, int]


@either_way
def test_other_types_get_the_right_answer_and_not_the_first_calls_code():
    numbers = np.arange(8.0)
    assert total(numbers) == 28
    assert total(np.arange(8)) == 28  # as wide as a float
    assert total(numbers[::2]) == 12
    assert total(numbers, scale=0.5) == 14
    assert total(numbers) == 28


@either_way
def test_records_of_one_size_are_told_apart_by_their_fields():
    @kernel
    def size_of_first(records):
        return records[0].size

    assert size_of_first(np.array([(1.0, 2.0)], [("size", "f8"), ("other", "f8")])) == 1
    assert size_of_first(np.array([(1.0, 2.0)], [("other", "f8"), ("size", "f8")])) == 2


@either_way
def test_an_index_beyond_an_array_and_a_write_to_a_read_only_one_are_errors():
    @kernel
    def mark(numbers, index):
        numbers[index] = 1.0

    numbers = np.zeros(3)
    with pytest.raises(IndexError):
        mark(numbers, 3)
    numbers.flags.writeable = False
    with pytest.raises((KernelError, ValueError)):
        mark(numbers, 0)
    assert not numbers.any()


@either_way
def test_it_may_make_and_return_arrays():
    @kernel
    def halves(numbers):
        doubled = np.zeros(len(numbers))
        doubled += 2 * numbers
        return numbers[:2], doubled[2:]

    assert [half.tolist() for half in halves(np.arange(4.0))] == [[0, 1], [4, 6]]


@either_way
def test_an_argument_that_no_kernel_can_take_is_named():
    with pytest.raises(KernelError, match=r"test_kernel.py:\d+: a kernel takes .* not list"):
        total([1.0, 2.0])


@pytest.mark.parametrize("thing", [lambda rows, *, dt=1: 0, lambda *rows: 0, Wind, lambda: (yield)])
def test_only_a_plain_function_can_be_a_kernel(thing):
    with pytest.raises(TypeError, match="kernel"):
        kernel(thing)


@kernel
def gains_before_a_loss(values):
    total, place = 0.0, 0
    while place < len(values) and (value := values[place]) >= 0:
        total = total + (total := value) if (place := place + 1) > 1 else value
    return total


@either_way
def test_a_kernel_may_assign_within_an_expression():
    assert gains_before_a_loss(np.array([1.0, 2.0, 4.0, -1.0, 8.0])) == 7.0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return open('file')", "open"),
        ("return records[0].z", "no field 'z'"),
        ("return records[0] + 1", "numba has no add(Record(x), 1)"),
        ("import os", "cannot use import"),
        ("return sum(it.x for it in records)", "cannot use a generator expression"),
        ("first, *rest = 1, 2, 3", "cannot use *"),
        ("return SEEN[0]", "cannot use SEEN, which is a list"),
        ("return missing", "missing"),
    ],
)
def test_what_cannot_be_compiled_is_an_error_with_its_line(write, line, message):
    path = write(
        "wind.py",
        f"""
        from game.api import kernel
        SEEN = [1]

        def helper(records):
            {line}

        @kernel
        def outer(records):
            return helper(records)
        """,
    )
    with pytest.raises(KernelError) as caught:
        runpy.run_path(path)["outer"](np.zeros(1, [("x", "f8")]))
    place, _, cause = str(caught.value).partition(": ")
    assert place == f"{path}:5" and message in cause and len(cause) < 200


def test_a_change_to_a_helper_or_a_constant_in_another_file_is_never_missed(write):
    def result_with(helper):
        other = runpy.run_path(write("other.py", helper))
        text = "from game.api import kernel\n@kernel\ndef outer(x): return scaled(x)"
        return runpy.run_path(write("mine.py", text), other)["outer"](3)

    assert result_with("FACTOR = 2\ndef scaled(x): return x * FACTOR") == 6
    assert result_with("FACTOR = 4\ndef scaled(x): return x * FACTOR") == 12
    assert result_with("FACTOR = 4\ndef scaled(x): return x + FACTOR") == 7


def test_moving_a_kernel_does_not_make_it_compile_again(write):
    text = "def double(x): return 2 * x"
    here, there = write("a.py", text), write("b.py", f"# A comment.\n{text}")
    assert len({source_of(runpy.run_path(path)["double"]).digest for path in (here, there)}) == 1


def test_a_compiled_kernel_runs_no_python(interpreting):
    def python_calls():
        names = []
        sys.setprofile(lambda frame, event, arg: names.append(frame.f_code.co_name))
        total(np.ones(5))
        sys.setprofile(None)
        return names

    assert "total" not in python_calls()
    with interpreting():
        assert "total" in python_calls()
