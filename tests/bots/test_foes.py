"""`solve` gets the better of guards, chasers, guns and beams."""

import pytest

from game.bots.solving import solve
from tests.bots.rooms import room

LEGEND = """
f = { prefab = "footman", Heading.degrees = 180 }
v = { prefab = "cannon", Heading.degrees = 90 }
r = { prefab = "red_switch" }
p = { prefab = "plate", Switch.name = "red", Collider.radius = 13 }
R = { prefab = "red_door" }
"+" = { prefab = "railing" }
d = { prefab = "guard_dog", Damage = false }
g = { prefab = "spectre" }
h = { prefab = "ghost", Chase.flee_scale = 3.5 }
O = { prefab = "power_pellet" }
l = { prefab = "laser", Beam.points = 3 }
m = { prefab = "missile_turret", Health = false, Enemy = false }
A = { prefab = "crate", Health.points = 1, Armour.least = 2 }
">" = { tile = 10 }
b = { prefab = "burner", tile = 10 }
"""
PREFABS = """
[prefabs.cannon]
Team = { name = "enemies" }
KeepsFiring = {}
Gun = { shot = "slug", interval = 0.08, speed = 240 }
Collider = { radius = 13, solid = true }

[prefabs.burner]
Team = { name = "players" }
Damage = { points = 9 }
Collider = { radius = 13 }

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


@pytest.mark.parametrize(
    ("drawing", "forms"),
    [
        ("d......p.. ++++++++++ ........RE @.......##", "walker snake"),
        ("ggg####### #R######## ........## r@........ #########R #########E", "walker snake"),
        (
            "l.............E #.........##### #.........##### #.........##### #.........##### #....@....#####",
            "walker car",
        ),
        ("....m....### ........@.AE .........###", "walker gunship"),
        ("@..>>b>>>>>p .....####### ....RE######", "walker car"),
    ],
    ids=["herds a dog", "pens ghosts", "covers a beam", "leads a missile", "uses a belt"],
)
def test_solve_gets_past(drawing, forms):
    assert is_solved(drawing, forms, 4000)


def test_it_cuts_a_loop_to_corner_what_is_quicker():
    maze = "h......... .########. .########. .########. ...O.....@"
    assert is_solved(maze, "walker snake", 3000, goal="destroy = 1")
