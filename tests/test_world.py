"""Determinism, copies, and several worlds at once."""

import copy
import random

import numpy as np
import pytest

from game.api import Collider, Food, Lifetime, Motor, Position, Shield, Velocity, Walk
from game.level.catalogue import shipped_levels
from game.testing import play, play_level
from game.util.errors import LimitError

KEYS = ("down", "fire", "left", "right", "up")
LEVELS = pytest.mark.parametrize("level", shipped_levels(), ids=lambda path: path.stem)


def random_actions(seed, ticks):
    chance, actions = random.Random(seed), []
    while len(actions) < ticks:
        actions += [{1: tuple(key for key in KEYS if chance.random() < 0.35)}] * chance.randint(
            1, 15
        )
    return actions[:ticks]


def digest_after(world, actions):
    for held in actions:
        world.step(held)
    return world.digest()


@LEVELS
def test_restoring_and_playing_on_equals_never_having_stopped(level):
    seed = len(level.stem)
    actions, stop = random_actions(seed, 200), random.Random(seed).randint(1, 150)
    expected = digest_after(play_level(level, seed=seed).world, actions)
    world = play_level(level, seed=seed).world
    digest_after(world, actions[:stop])
    saved, twin = world.save(), world.copy()
    digest_after(world, random_actions(seed + 1, 60))
    world.restore(saved)
    assert digest_after(world, actions[stop:]) == digest_after(twin, actions[stop:]) == expected


def test_worlds_that_take_turns_do_not_affect_each_other():
    names, actions = ("snake8", "shooter", "manor"), random_actions(3, 100)
    alone = [digest_after(play_level(name).world, actions) for name in names]
    worlds = [play_level(name).world for name in names]
    for held in actions:
        for world in worlds:
            world.step(held)
    assert [world.digest() for world in worlds] == alone


def test_the_seed_decides_what_is_random():
    digests = [digest_after(play_level("snake8", seed=seed).world, [{}] * 30) for seed in (1, 1, 2)]
    assert digests[0] == digests[1] != digests[2]


def test_the_digest_sees_components_and_tiles():
    game = play("@.*")
    digests = {game.world.digest()}
    game.world.get(game.body, Position).x += 1e-9
    digests.add(game.world.digest())
    game.get(game.body, "Walk").speed += 1
    digests.add(game.world.digest())
    game.world.tiles.set(1, 0, 3)
    assert len(digests | {game.world.digest()}) == 4


def test_restoring_undoes_changed_tiles():
    world = play("@..").world
    world.tiles.set(1, 0, 2)
    saved = world.save()
    world.tiles.set(1, 0, 3)
    world.tiles.set(2, 0, 3)
    world.restore(saved)
    assert [world.tiles.get(column, 0) for column in range(3)] == [0, 2, 0]


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_components_runs(seed):
    game, chance = play("\n".join(["....~~..", ".@..~~#.", "........"])), random.Random(seed)
    world = game.world
    patterns = [
        each for prefab in world.level.prefabs.values() for each in prefab.components.values()
    ]
    kinds = world.registry.definitions.components.values()
    for _ in range(40):
        mix = [copy.deepcopy(each) for each in chance.sample(patterns, chance.randint(0, 6))]
        mix += [kind() for kind in chance.sample(list(kinds), chance.randint(1, 5))]
        mix += [Position(chance.uniform(-20, 260), chance.uniform(-20, 110))] * (
            chance.random() < 0.9
        )
        world.spawn(None, *mix)
    twin, actions = world.copy(), random_actions(seed, 150)
    assert digest_after(world, actions) == digest_after(twin, actions)


def test_every_method_acts_on_its_own_world():
    game = play("@.*.")
    world, (apple,) = game.world, game.all("apple")
    twin = world.copy()
    twin.step()
    world.push(apple, 5, 0)
    world.add(apple, Shield())
    world.remove_component(apple, Food)
    assert [(e, v.push_x) for e, (_, v) in world.query(Shield, Velocity)] == [(apple, 5)]
    assert not twin.has(apple, Velocity) and twin.query(Shield) == []
    assert (world.entities_with(Food), twin.entities_with(Food)) == ([], [apple])


def test_an_added_component_brings_its_companions():
    game = play("@.*.")
    (apple,) = game.all("apple")
    game.world.add(apple, Walk())
    assert game.world.has(apple, Motor)


def test_spawning_many_is_as_spawning_each():
    each, many = play("@...").world, play("@...").world
    xs = np.linspace(40, 100, 150)
    for _ in range(2):  # the second time, in rows that were freed
        ones = [each.spawn("rock", Position(x, 15), Lifetime(seconds=9)) for x in xs]
        batch = many.spawn_many("rock", {Position: {"x": xs, "y": 15}, Lifetime: {"seconds": 9}})
        assert list(batch) == ones
        for entity in ones[::2]:
            each.destroy(entity)
        many.destroy_many(np.array(batch[::2]))
        each.step(), many.step()
        assert (many.digest(), many.row_of) == (each.digest(), each.row_of)


@pytest.mark.parametrize(
    "fields, message",
    [
        ({Position: {"x": [1, 2], "y": [1]}}, "flat arrays of one length"),
        ({Position: {"x": 1}}, "flat arrays of one length"),
        ({Position: {"x": [1, np.nan]}}, "Position.x takes finite numbers"),
        ({Collider: {"raduis": [1]}}, 'Did you mean "radius"'),
        ({Collider: {"on_wall": [9]}}, 'unknown number field of Collider "on_wall"'),
        ({Food: {"points": [1]}}, "Food has no columns"),
        ({Position: {"x": np.zeros(200_000)}}, "limit of 200,000"),
    ],
)
def test_bad_arrays_spawn_nothing(fields, message):
    world = play("@...").world
    with pytest.raises((TypeError, ValueError, LimitError), match=message):
        world.spawn_many("rock", fields)
    assert list(world.living) == [1]
