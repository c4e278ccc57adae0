import random
from itertools import combinations, product

import pytest

from game.api import Ate, Collider, Position, Velocity
from game.testing import play
from game.util.errors import LimitError
from tests.geometry import between, outline
from tests.maps import field, spawn

NOBODY = "[prefabs.nobody]"


def empty_world(top=""):
    return play(field(), f"{top}\n{NOBODY}", body="nobody").world


def pairs(world):
    return sorted(pair for pair in world.contacts_between(Collider, Collider) if pair[0] < pair[1])


def scatter(world, chance, count, largest):
    def shape():
        sizes = [0.3 * (largest / 0.3) ** chance.random() ** 2 for _ in "ab"]
        return chance.choice([{"radius": sizes[0]}, {"width": sizes[0], "height": sizes[1]}])

    places = [Position(chance.uniform(0, 630), chance.uniform(0, 630)) for _ in range(count)]
    return [world.spawn(None, place, Collider(**shape(), on_wall="pass")) for place in places]


@pytest.mark.parametrize(("count", "largest"), [(2, 900), (9, 300), (400, 12), (400, 500)])
@pytest.mark.parametrize("seed", range(3))
def test_contacts_equal_brute_force(seed, count, largest):
    world = empty_world()
    shapes = {
        body: outline(world, body) for body in scatter(world, random.Random(seed), count, largest)
    }
    world.step()
    expected = [(a, b) for a, b in combinations(shapes, 2) if between(shapes[a], shapes[b]) <= 0]
    assert pairs(world) == expected and len(world.touches) == len(expected)


def test_contacts_equal_brute_force_across_the_edges_of_a_map_that_wraps():
    world = empty_world("wrap = true")
    shapes = {body: outline(world, body) for body in scatter(world, random.Random(1), 120, 250)}
    world.step()

    def touch(a, b):
        shifts = product((-630, 0, 630), repeat=2)
        return any(between((a[0] + x, a[1] + y, *a[2:]), b) <= 0 for x, y in shifts)

    assert pairs(world) == [
        (a, b) for a, b in combinations(shapes, 2) if touch(shapes[a], shapes[b])
    ]


def test_moving_bodies_touch_whatever_they_meet_on_the_way():
    world, chance = empty_world(), random.Random(5)
    bodies = scatter(world, chance, 70, 90)
    starts = {body: outline(world, body) for body in bodies}
    for body in bodies:
        world.push(body, chance.uniform(-9000, 9000), chance.uniform(-9000, 9000))
    world.step()
    ends = {body: outline(world, body) for body in bodies}

    def closest(a, b):
        def at(body, time):
            return [s + (e - s) * time for s, e in zip(starts[body], ends[body], strict=True)]

        low, high = 0.0, 1.0
        for _ in range(30):  # the distance is convex in time
            early, late = (2 * low + high) / 3, (low + 2 * high) / 3
            is_early = between(at(a, early), at(b, early)) < between(at(a, late), at(b, late))
            low, high = (low, late) if is_early else (early, high)
        return between(at(a, low), at(b, low))

    expected = [pair for pair in combinations(bodies, 2) if closest(*pair) <= 0]
    assert pairs(world) == expected and len(expected) > 5


@pytest.mark.parametrize(("x", "contacts"), [(108, 1), (108.001, 0)])
def test_boxes_that_only_touch_collide(x, contacts):
    world = empty_world()
    for each in (100, x):
        world.spawn("target", Position(each, 100))
    world.step()
    assert len(world.touches) == contacts


def test_bodies_whose_paths_cross_at_different_moments_do_not_touch():
    world = empty_world()
    world.spawn(None, Position(100, 200), Velocity(12000, 0), Collider(2))
    world.spawn(None, Position(280, 180), Velocity(0, 12000), Collider(2))
    world.step()
    assert len(world.touches) == 0


def test_a_bouncing_body_touches_what_lies_on_its_way_to_the_wall_and_back():
    ball = spawn(
        15, 15, "player = 1", "Velocity.x = 12000", 'Collider = { radius = 5, on_wall = "bounce" }'
    )
    game = play("...*#*", ball)
    game.wait()
    assert (game.score, game.player.x) == (1, pytest.approx(15))


def test_contacts_come_in_the_order_crossed():
    game = play("****@", "[prefabs.walker]\nWalk.speed = 9000\nCollider.radius = 2")
    apples = game.all("apple")
    game.hold("left")
    assert [meal.food for meal in game.world.events(Ate)] == apples[::-1]


def test_a_crowd_on_one_point_is_refused_by_the_limit_on_contacts():
    world = empty_world()
    for _ in range(1500):
        world.spawn(None, Position(9, 9), Collider(4))
    with pytest.raises(LimitError, match="1,000,000 contacts"):
        world.step()


def test_near_lists_what_is_in_reach_nearest_first():
    game = play("*.*@.o....*")
    far, close, _ = game.all("apple")
    assert game.world.near(100, 15, 80) == [game.body, close, *game.all("rock"), far]
    assert game.world.near(100, 15, 80, game.world.component("Food")) == [close, far]


def test_a_ray_ends_at_the_first_wall():
    game = play("@.*.#.*")
    ray = game.world.ray(40, 15, 200, 15)
    assert ray.blocked and ray.x == pytest.approx(120, abs=1e-4)
    assert ray.entities == game.all("apple")[:1]
