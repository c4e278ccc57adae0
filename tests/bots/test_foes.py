"""`solve` gets the better of guards, chasers, guns and beams."""

from game.bots.solving import solve
from tests.bots.rooms import room

LEGEND = """
f = { prefab = "footman", Heading.degrees = 180 }
v = { prefab = "cannon", Heading.degrees = 90 }
"""
PREFABS = """
[prefabs.cannon]
Team = { name = "enemies" }
KeepsFiring = {}
Gun = { shot = "slug", interval = 0.08, speed = 240 }
Collider = { radius = 13, solid = true }

[prefabs.slug]
extends = "enemy_bullet"
Damage = { points = 3 }
"""


def is_solved(drawing, forms, budget, more="", goal="reach = true"):
    bodies = [f"{name}_form" for name in forms.split()]
    player = f'"@" = {{ prefab = "{bodies[0]}", player = 1, Morph.bodies = {bodies} }}'
    level = room(drawing, goal, f"{LEGEND}{player}\n{more}\n{PREFABS}")
    return solve(level.loaded, budget=budget).replay is not None


def test_it_rolls_through_a_stream_of_shots():
    assert is_solved("#####v##### ........... .@.......E. ...........", "gunship", 1500)


def test_it_draws_a_guard_out_of_a_doorway_with_a_decoy():
    rows = ["...........####"] * 3
    assert is_solved(" ".join([*rows, "@...........f.E", *rows]), "walker snake", 10_000)
