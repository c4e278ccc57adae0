"""Random keys in random rooms, where forms, rules, crates and rafts all meet."""

import os
import random

import numpy as np
import pytest

from game.api import Collider, Player, Position, Pushable, Velocity
from game.engine.commands import read_commands
from game.physics.slopes import find_slopes
from game.testing import play
from tests.geometry import gap, is_in_a_wall

# In each of these, something is squeezed. JUMBLES=300 tries so many more.
SEEDS = [14, 23, 52, 91, 118, *range(1000, 1000 + int(os.environ.get("JUMBLES", 0)))]
COLUMNS, ROWS = 14, 11
GROUND = "." * 26 + "####IIILL><^vccoodgwpb"
MORE = """
[legend]
"@" = {{ prefab = "walker_form", player = 1, Morph = {{}}, Respawn = {{ after = 0.2 }} }}
I = 6
L = 8
">" = 10
"<" = 11
"^" = 12
v = 13
c = {{ prefab = "push_crate" }}
o = {{ prefab = "barrel" }}
d = {{ prefab = "red_door" }}
p = {{ prefab = "red_switch", Switch = {{ mode = "hold" }} }}
g = {{ prefab = "grate" }}
w = {{ prefab = "cracked_wall" }}
b = {{ prefab = "booster", Heading = {{ degrees = {degrees} }} }}
P = {{ prefab = "portal" }}
R = {{ prefab = "raft", Patrol = {{ waypoints = {docks}, speed = 90, pause = 0.2 }} }}

[tile.3]
smooth = {smooth}

[[zone]]
name = "shifting"
rect = {rect}

[[when]]
every = 1.3
do = [{{ cycle = [3, 0], zone = "shifting" }}]

[[when]]
every = 1.7
do = [{{ open = "red" }}, {{ wait = 0.8 }}, {{ close = "red" }}]

[[when]]
entered = "shifting"
repeat = true
do = [{{ wait = 0.3 }}, {{ spawn = "push_crate", zone = "shifting" }}]
"""
WAYS = ("up", "down", "left", "right", "up left", "up right", "down left", "down right")
DEEDS = ("", "", "", "special", "fire", "morph(1)", "morph(2)", "morph(3)", "morph(4)")
GRAZE = 0.5  # px


def jumble(seed):
    chance = random.Random(seed)
    cells = [(column, row) for column in range(1, COLUMNS - 1) for row in range(1, ROWS - 1)]
    marks = {cell: chance.choice(GROUND) for cell in cells}
    places = chance.sample(cells, 6)
    marks |= dict(zip(places, "@PPR..", strict=True))
    marks |= dict.fromkeys(chance.sample(sorted(set(cells) - set(places)), 1), "d")
    if is_smooth := chance.random() < 0.5:  # nothing starts in a cell that becomes a slope
        walls = np.array(
            [[marks.get((x, y), "#") == "#" for x in range(COLUMNS)] for y in range(ROWS)]
        )
        slopes = find_slopes(walls, walls, False)
        is_smooth = not any(slopes[y, x] for x, y in places)
        marks |= {(x, y): "." for x, y in cells if slopes[y, x] and not walls[y, x]}
    rows = ("".join(marks.get((x, y), "#") for x in range(COLUMNS)) for y in range(ROWS))
    more = MORE.format(
        degrees=chance.randrange(0, 360, 45),
        docks=[list(each) for each in places[3:]],
        smooth=str(is_smooth).lower(),
        rect=[chance.randrange(1, COLUMNS - 3), chance.randrange(1, ROWS - 3), 2, 2],
    )
    return play("\n".join(rows), more, seed=seed).world


def presses(seed, count):
    """Each is the commands of some ticks."""
    chance = random.Random(seed)
    for _ in range(count):
        words = f"{chance.choice(WAYS)} {chance.choice(DEEDS)}".split()
        yield [read_commands(words)] * chance.randrange(1, 25)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_ends_in_a_wall(seed):
    world = jumble(seed)
    for press in presses(seed, 60):
        for commands in press:
            world.step(commands)
        assert world.status == "playing" and not world.guard.faults
        for body, _ in world.query(Position, Collider, Velocity):
            where = f"{world.prefab_of(body)} at tick {world.tick}"
            if world.has(body, Player) or world.has(body, Pushable):
                assert not is_in_a_wall(world, body, GRAZE), where
                for other, _ in world.query(Position, Collider):
                    if other != body and is_wall_to(world, other, body):
                        assert gap(world, body, other) > -GRAZE, (where, world.prefab_of(other))
            elif (world.prefab_of(body) or "").startswith("shed"):
                at = world.get(body, Position)
                assert not world.tiles.is_solid_at(at.x, at.y), where


def is_wall_to(world, thing, body):
    """What moves does not count: a body that one shoves may be pressed into another."""
    collider = world.get(thing, Collider)
    is_too_wide = 2 * world.get(body, Collider).radius > collider.gap or world.has(body, Pushable)
    return collider.solid and is_too_wide and not world.has(thing, Velocity)


@pytest.mark.parametrize("seed", SEEDS)
def test_restoring_never_changes_an_outcome(seed):
    steady, restored = jumble(seed), jumble(seed)
    for press, detour in zip(presses(seed, 40), presses(-seed - 1, 40), strict=True):
        saved = restored.save()
        for commands in detour:
            restored.step(commands)
        restored.restore(saved)
        for world in (steady, restored):
            for commands in press:
                world.step(commands)
        assert restored.digest() == steady.digest(), f"tick {steady.tick}"
