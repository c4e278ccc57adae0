import random
from pathlib import Path

import pytest

from game.api import swap_body
from game.testing import play_level
from tests.lanes import BODIES

LEVEL = Path(__file__).with_name("all_pieces.toml")
ACTIONS = ("up", "down", "left", "right", "fire")


@pytest.mark.parametrize(("seed", "body"), list(enumerate(BODIES)))
def test_a_world_restored_again_and_again_plays_as_one_that_never_stopped(seed, body):
    chance = random.Random(seed)
    steady, restored = (play_level(LEVEL, seed=seed).world for _ in range(2))
    for world in (steady, restored):
        world.make_current()
        swap_body(world, world.entities_with(world.component("Player"))[0], body)
        world.remove_dead()
    for _ in range(60):
        held, saved = {1: tuple(chance.sample(ACTIONS, 2))}, restored.save()
        for _ in range(5):
            restored.step({1: ("left", "fire")})
        restored.restore(saved)
        for world in (steady, restored):
            for _ in range(20):
                world.step(held)
        assert restored.digest() == steady.digest()
