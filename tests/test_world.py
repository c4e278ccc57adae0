"""Determinism, copies, and several worlds at once."""

import copy
import random

import pytest

from game.api import Position
from game.level.catalogue import shipped_levels
from game.testing import play, play_level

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
