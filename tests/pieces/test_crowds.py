"""The bulk calls give what their one-at-a-time forms do."""

import random

import numpy as np
import pytest

from game import api
from game.api import Collider, Controls, Health, Position, Shot, Tag, Team
from game.physics.sight import CLEAR, first_screen
from game.testing import play
from game.util.random import Random

WALKER = 'legend."@" = { prefab = "walker", player = 1 }\n'


def field(side=24, legend="", marks=".", wrap=False):
    """A tenth of it is wall."""
    chance = random.Random(side)
    cells = [
        ["#" if chance.random() < 0.1 else chance.choice(marks) for _ in range(side)]
        for _ in range(side)
    ]
    cells[0][0] = "@"
    settings = "wrap = true\n" if wrap else ""
    return play("\n".join(map("".join, cells)), settings + WALKER + legend)


def test_sight_agrees_with_a_ray_whatever_the_guess():
    world, chance, guess, answers = field(12).world, random.Random(1), CLEAR, set()
    for _ in range(1500):
        # On a grid of half tiles, lines run along the walls' faces and through their corners.
        x, y, to_x, to_y = (15.0 * chance.randint(-1, 25) for _ in range(4))
        guess = first_screen(world.tiles.terrain, x, y, to_x - x, to_y - y, guess)
        assert (guess == CLEAR) == world.is_clear(x, y, to_x, to_y)
        answers.add(guess == CLEAR)
    assert answers == {True, False}


def test_each_camera_turns_to_the_nearest_lure_that_it_sees_among_many():
    legend = """
legend.L = { Lure = {} }
legend.c = { Aim = { sight = 200, turn_rate = 20000 }, Heading = { degrees = 1 } }
"""
    game = field(legend=legend, marks="....Lc")
    game.world.remove_component(game.body, Position)
    game.wait()
    world = game.world
    assert world.count(api.Lure) > 50
    for camera, (_, heading) in world.query(api.Aim, api.Heading):
        nearest = world.bearing_of_nearest(camera, api.Lure, 200)
        assert heading.degrees == pytest.approx(1 if nearest is None else nearest)


@pytest.mark.parametrize("wrap", [False, True])
def test_standing_still_changes_no_answer(wrap):
    world, chance = field(26, 'legend.a = { prefab = "apple" }', "a", wrap).world, random.Random(2)
    places = [(chance.uniform(0, 780), chance.uniform(0, 780)) for _ in range(30)]

    def answers():
        return [(world.near(x, y, 45, Collider), world.ray(x, y, y, x, 4)) for x, y in places]

    plain = answers()
    with api.standing_still(world):
        assert answers() == plain
        newcomer = world.spawn("apple", Position(*places[0]))
        assert answers()[0][0][0] == newcomer


def test_many_find_the_room_that_each_would():
    legend = 'legend.n = { prefab = "nest" }\nlegend.r = { prefab = "rock", Collider.radius = 24 }'
    world = field(12, legend, "..nnr").world
    rows = world.rows_with(api.Spawner)
    makers, xs, ys = api.rooms_to_spawn(world, "chaser", rows)
    each = {row: api.room_to_spawn(world, "chaser", world.entity_at[row].item()) for row in rows}
    assert dict(zip(makers, zip(xs, ys, strict=True), strict=True)) == {
        row: place for row, place in each.items() if place
    }
    assert len(makers) > 0 and (world.records(Position)["x"][makers] != xs).any()


def test_a_crowd_relocates_as_it_would_one_by_one():
    world = field(14, 'legend.a = { prefab = "apple" }', "..a").world
    twin, rows, before = world.copy(), world.rows_with(api.Food), world.digest()
    api.FreeGround(world).scatter(rows, *np.zeros((2, len(rows))))
    ground = api.FreeGround(twin)
    for row in rows:
        ground.scatter(np.array([row]), np.zeros(1), np.zeros(1))
    assert len(rows) > 40 and world.digest() == twin.digest() != before


def test_many_random_numbers_are_those_of_as_many_calls():
    one, other = Random(-5), Random(-5)
    assert one.randoms(20).tolist() == [other.random() for _ in range(20)]
    assert one == other


def test_launched_shots_keep_their_order_prefabs_and_teams():
    game = play("@t", WALKER + 'legend.t = { prefab = "turret" }')
    world, turret = game.world, game.world.entities_with(api.Aim)[0]
    shooters, prefabs = [turret, game.body, turret], ["bullet", "bullet", "missile"]
    shots = api.launch(world, world.rows_of(shooters), prefabs, [0, 90, 180], [10] * 3, [2] * 3)
    assert shots == sorted(shots) and [world.prefab_of(each) for each in shots] == prefabs
    assert [world.get(each, Shot).shooter for each in shots] == shooters
    assert [world.find(each, Team) for each in shots] == [Team("enemies"), None, Team("enemies")]
    assert world.get(shots[1], Position) == Position(15, 17)
    with pytest.raises(ValueError, match="finite"):
        api.launch(world, world.rows_of([turret]), ["bullet"], [0], [float("nan")], [0])


def test_batches_keep_their_order_until_they_are_too_many():
    assert [each.tolist() for each in api.batches_of(np.array([7, 7, 3, 7]))] == [[0, 1], [2], [3]]
    assert [each[:2].tolist() for each in api.batches_of(np.arange(600) % 2)] == [[0, 2], [1, 3]]


def test_query_where_sees_a_field_change_in_a_crowd():
    world = field(10, "legend.c = { Controls = {} }", "c").world
    assert api.query_where(world, "held", Controls) == []
    entity, (controls,) = world.query(Controls)[50]
    controls.held = ("fire",)
    assert api.query_where(world, "held", Controls) == [(entity, (controls,))]


def test_a_group_follows_a_new_name_in_the_next_tick():
    game = play("@.D", WALKER + 'legend.D = { prefab = "red_door" }')
    (door,) = api.grouped(game.world, api.Door, "name")["red"]
    game.get(door, "Door").name = "blue"
    game.wait()
    assert api.grouped(game.world, api.Door, "name") == {"blue": [door]}


def test_a_second_beam_passes_what_the_first_has_just_destroyed():
    legend = """
legend.v = { Beam = {}, Heading.degrees = 90 }
legend.b = { Beam = {} }
legend.c = { prefab = "rock", Health.points = 1 }
legend.t = { prefab = "target" }
"""
    game = play("@.v..\nb.c.t", WALKER + legend)
    game.wait()
    assert game.world.get(game.world.entities_with(api.Enemy)[0], Health).points == 2


def test_a_crowd_of_rams_smashes_what_lies_ahead_of_any():
    legend = 'legend.r = { prefab = "shed_car", Velocity.x = 400 }\nlegend.c = { prefab = "cone" }'
    game = play("\n".join(["@..", *["r.."] * 70, "rc."]), WALKER + legend)
    game.wait(ticks=3)
    assert not game.world.count(api.Brittle)


def test_tags_are_counted_through_removals_with_and_without_notice():
    world = play("@aaa", WALKER + 'legend.a = { prefab = "apple", tag = "a" }').world
    first, second, third = api.tagged(world, "a")
    world.destroy(first)
    world.remove_dead()
    assert api.tagged(world, "a") == [second, third]
    world.remove([second])
    fourth = world.spawn("apple", Tag("a"))
    assert (api.tagged(world, "a"), api.watch_tags(world)["a"]) == ([third, fourth], 2)
