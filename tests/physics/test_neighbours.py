from dataclasses import dataclass

import numpy as np
import pytest

from game.api import Position
from game.systems.surroundings import standing_still, surroundings_of
from game.testing import play
from game.util import limits
from game.util.errors import LimitError

pytestmark = pytest.mark.usefixtures("compiled_or_interpreted")
WIDTH, HEIGHT = 300, 150
FLOOR = "\n".join(["." * 10] * 4 + ["@" + "." * 9])


@dataclass
class Bird:
    pass


@dataclass
class Hawk:
    pass


def world_with(birds, hawks=(), wrap=False):
    world = play(FLOOR, f"wrap = {str(wrap).lower()}").world
    for kind, places in ((Bird, birds), (Hawk, hawks)):
        for x, y in places:
            world.spawn(None, Position(x, y), kind())
    return world


def pairs(world, radius, first=Bird, second=Bird):
    firsts, seconds = world.pairs_within(radius, first, second)
    return list(zip(firsts.tolist(), seconds.tolist(), strict=True))


def by_trying_all(world, radius, first, second):
    def gap(one, other, side):
        straight = abs(one - other)
        return min(straight % side, side - straight % side) if world.tiles.wrap else straight

    x, y = world.columns(Position).x.tolist(), world.columns(Position).y.tolist()
    return [
        (a, b)
        for a in world.rows_with(first).tolist()
        for b in world.rows_with(second).tolist()
        if a != b and gap(x[a], x[b], WIDTH) ** 2 + gap(y[a], y[b], HEIGHT) ** 2 <= radius**2
    ]


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("radius", [0, 25, 75, 160, 1000])
@pytest.mark.parametrize("kinds", [(Bird, Bird), (Hawk, Bird)], ids=["one kind", "two kinds"])
def test_it_finds_every_pair_once_and_in_order(wrap, radius, kinds):
    """On a lattice, some lie on one spot, exactly at the radius, or half a map apart."""
    places = (np.random.default_rng(1).integers(-2, 22, (50, 2)) * 15).tolist()
    world = world_with(places[:35] + places[:2], places[30:], wrap)
    expected = by_trying_all(world, radius, *kinds)
    assert expected and pairs(world, radius, *kinds) == expected


@pytest.mark.parametrize("count", [2, 5, 8, 9, 17, 33])
def test_a_few_that_share_buckets_are_each_found_once(count):
    places = np.random.default_rng(count).uniform(0, 70, (count, 2)).tolist()
    world = world_with(places)
    assert pairs(world, 30) == by_trying_all(world, 30, Bird, Bird)


def test_neighbours_meet_across_the_edge_only_where_the_map_wraps():
    corners = [(1, 1), (WIDTH - 1, HEIGHT - 1)]
    assert pairs(world_with(corners), 5) == []
    assert len(pairs(world_with(corners, wrap=True), 5)) == 2


def test_with_nobody_there_the_arrays_are_empty_and_still_index():
    world = world_with([(5, 5)])
    hawks, birds = world.pairs_within(50, Hawk, Bird)
    assert len(world.columns(Position).x[hawks]) == len(birds) == 0


def test_an_answer_outlasts_the_next_question():
    world = world_with([(0, 0), (3, 4), (100, 0)])
    firsts, seconds = world.pairs_within(5, Bird, Bird)
    before = firsts.tolist(), seconds.tolist()
    world.pairs_within(500, Bird, Bird)
    assert (firsts.tolist(), seconds.tolist()) == before


def test_too_many_pairs_and_a_radius_that_is_no_number_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PAIRS", 300)
    world = world_with([(5, 5)] * 20)
    with pytest.raises(LimitError, match="300 pairs"):
        world.pairs_within(1, Bird, Bird)
    with pytest.raises(ValueError, match="finite"):
        world.pairs_within(float("nan"), Bird, Bird)


def test_an_index_of_a_few_rows_serves_rows_of_any_number(monkeypatch):
    monkeypatch.setattr("game.systems.surroundings._WORTH_INDEXING", 10)
    world = play(FLOOR).world
    world.spawn_many(None, {Position: {"x": np.zeros(100)}})
    birds = world.spawn_many(None, {Position: {"x": np.arange(20) * 10, "y": 50}}, Bird())
    with standing_still(world):
        assert [world.near(x * 10, 50, 3, Bird) for x in range(20)] == [[each] for each in birds]


@pytest.mark.parametrize("radius", [1e30, float("inf")])
def test_an_index_finds_everything_within_an_endless_radius(monkeypatch, radius):
    monkeypatch.setattr("game.systems.surroundings._WORTH_INDEXING", 10)
    world = world_with([(x * 10, 50) for x in range(20)])
    with standing_still(world):
        assert [len(world.near(0, 0, radius, Bird)) for _ in range(12)] == [20] * 12


@pytest.mark.parametrize("rows", [[-1], [10**6], [0] * 10**4])
def test_surroundings_refuse_what_are_not_rows(rows):
    with pytest.raises(ValueError, match="rows_with"):
        surroundings_of(world_with([(10, 10)]), np.array(rows))
