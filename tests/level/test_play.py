"""Only a change to play changes a level's fingerprint, or the digest of a run."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from game.api import ColumnComponent, Position, Sprite, bookkeeping
from game.level.source import Source
from game.loading import load_level
from game.testing import play

LEVEL = """tiles = '@..*.U#'
legend."@" = { prefab = "gunship", player = 1, Trail = { length = 2 } }
legend."*" = { prefab = "apple" }
legend.U = { prefab = "powerup" }
goal = { collect = 2, time_limit = 9 }
"""


def hashes(text):
    loaded = load_level(Source(Path("a.toml"), text))
    world = loaded.new_world()
    for _ in range(40):
        world.step({1: ("fire", "right")})
    return loaded.fingerprint, world.digest()


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(reversed(LEVEL.splitlines())),
        LEVEL.replace("collect = 2, time_limit = 9", "time_limit = 9.0, collect = 2"),
        LEVEL + "name = 'Lane'\nmusic = 'car'\nview_height = 300\ntick_rate = 60\nformat = 1",
        LEVEL + "prefabs.apple.Sprite.tint = 0xFF0000",
        LEVEL + "prefabs.apple.Sprite = false",
        LEVEL + "prefabs.apple.Food = { points = 1, sound = 'bonus' }",
        LEVEL + "prefabs.bullet.Explodes.size = 90",
        LEVEL + "prefabs.unused.Health.points = 3",
        LEVEL + "prefabs.powerup.Grant.gives = { Sprite.tint = 5, Gun.interval = 0.1 }",
        LEVEL.replace('"apple"', '"pear"') + "prefabs.pear.extends = 'apple'",
        LEVEL + "prefabs.gunship.Gun.shot = 'dart'\nprefabs.dart.extends = 'bullet'",
        LEVEL.replace("@..", "@41") + "tile.3 = { solid = true, image = 'tile_ice', name = 'x' }",
        LEVEL.replace("@..", "@d.") + "legend.d = { Sprite.image = 'rock', Heading.degrees = 9 }",
    ],
)
def test_looks_and_spelling_change_neither(text):
    assert hashes(text) == hashes(LEVEL)


@pytest.mark.parametrize(
    "text",
    [
        LEVEL.replace("@..*", "@.*."),
        LEVEL.replace("@..", "@.~"),
        LEVEL.replace("collect = 2", "collect = 1"),
        LEVEL + "tick_rate = 30",
        LEVEL + "wrap = true",
        LEVEL + "tile.0.speed_scale = 0.5",
        LEVEL + "prefabs.apple.Food.points = 2",
        LEVEL + "prefabs.apple.Exit = {}",
        LEVEL + "prefabs.bullet.Lifetime.seconds = 0.1",
        LEVEL + "prefabs.trail_dot.Collider.radius = 3",
        LEVEL + "prefabs.powerup.Grant.gives = { Gun = { interval = 0.1, speed = 480 } }",
    ],
)
def test_a_change_to_play_changes_the_fingerprint(text):
    assert hashes(text)[0] != hashes(LEVEL)[0]


def test_the_order_of_a_wave_is_play():
    waves = LEVEL + "prefabs.apple.Waves.groups = [{ %s = 1, %s = 1 }]"
    assert hashes(waves % ("chaser", "guard"))[0] != hashes(waves % ("guard", "chaser"))[0]


def digest_with(*things):
    world = play("@..").world
    for components in things:
        world.spawn(None, *components)
    return world.digest()


@pytest.mark.parametrize("base", [object, ColumnComponent])
def test_the_digest_outlives_new_fields_and_their_order(base):
    def fuel(**defaults):
        body = {"__annotations__": dict.fromkeys(defaults, float), **defaults}
        kind = type("Fuel", (base,), body)
        return dataclass(kind) if base is object else kind

    old, new = fuel(litres=1.0), fuel(leak=0.5, timer=bookkeeping(0.0), litres=1.0)
    assert digest_with([old(litres=2.0)]) == digest_with([new(timer=7.0, litres=2.0)])
    assert digest_with([old(litres=2.0)]) != digest_with([new(leak=0.0, litres=2.0)])


def test_the_digest_does_not_depend_on_ids():
    @dataclass
    class Mark:
        pass

    one, other, sign = [Position(1, 2), Mark()], [Position(3, 4), Mark()], [Position(), Sprite()]
    assert digest_with(one, other) == digest_with(sign, other, one) != digest_with(one, one)
