"""The feats by which `solve` gets the better of guards, chasers, guns and beams."""

from contextlib import suppress

from game.bots.feats.belts import belts
from game.bots.feats.cache import Cache
from game.bots.feats.covers import covers
from game.bots.feats.dodging import carefully
from game.bots.feats.hands import Hands
from game.bots.feats.hops import hops
from game.bots.feats.hunts import hunts
from game.bots.feats.journeys import journeys
from game.bots.feats.lures import drawn_fire, lures
from game.bots.feats.missiles import missiles
from game.bots.feats.pens import pens
from game.bots.feats.recording import Recording
from game.bots.feats.shots import shots
from game.bots.feats.watching import press_on
from game.bots.following.task import Stuck
from game.util.random import Random
from tests.bots.rooms import room

LEGEND = """
f = { prefab = "footman", Heading.degrees = 180 }
v = { prefab = "cannon", Heading.degrees = 90, tile = 8 }
r = { prefab = "red_switch" }
p = { prefab = "plate", Switch.name = "red", Collider.radius = 13 }
y = { prefab = "red_bullseye" }
R = { prefab = "red_door" }
"+" = { prefab = "railing" }
d = { prefab = "guard_dog", Damage = false }
g = { prefab = "spectre" }
h = { prefab = "ghost", Chase.flee_scale = 3.5 }
O = { prefab = "power_pellet" }
l = { prefab = "laser", Beam.points = 3 }
m = { prefab = "missile_turret", Health = false, Enemy = false }
T = { prefab = "turret", Health = false, Enemy = false, Gun.interval = 0.3, Aim.sight = 150 }
A = { prefab = "crate", Health.points = 1, Armour.least = 2 }
">" = { tile = 10 }
b = { prefab = "burner", tile = 10 }
S = { prefab = "body_pad", BodyPad.prefab = "snake_form" }
H = { prefab = "grate" }

[legend.U]
prefab = "body_pad"
BodyPad.prefab = "gunship_form"
Patrol = { waypoints = [[9, 1], [9, 5]], speed = 90 }
Collider = { radius = 14, on_wall = "pass" }

[prefabs.cannon]
Team = { name = "enemies" }
KeepsFiring = {}
Gun = { shot = "slug", interval = 0.08, speed = 240 }
Collider = { radius = 13, solid = true }

[prefabs.slug]
extends = "enemy_bullet"
Damage = { points = 3 }

[prefabs.burner]
Team = { name = "players" }
Damage = { points = 9 }
Collider = { radius = 13 }
"""


def wins(source, rows, forms, goal="reach = true"):
    """Whether the source's most appealing feat wins, with a walk to the exit after it."""
    bodies = [f"{name}_form" for name in forms.split()]
    player = f'"@" = {{ prefab = "{bodies[0]}", player = 1, Morph.bodies = {bodies} }}'
    world = room(rows, goal, player + LEGEND).world
    world.step()
    hands = Hands(world, 1, Random(1), Cache(), carefully, Recording(world).bookmark)
    start = world.save()
    feat = max(source(hands.look()), key=lambda each: each.appeal)
    for _ in range(3):
        world.restore(start)
        hands.begin(is_wary=False, is_hasty=False)
        with suppress(Stuck):
            for routine in feat.do, press_on:
                for keys in routine(hands):
                    world.step({1: keys})
                    if world.status == "won":
                        return True
    return False


def test_a_journey_rolls_through_a_stream_of_shots():
    assert wins(journeys, "#####v##### .....L..... .@...L...E. .....L.....", "gunship")


def test_a_journey_draws_a_guard_out_of_a_doorway_with_a_decoy():
    hall = ".........#### " * 2
    assert wins(journeys, f"{hall} @.........f.E {hall}", "walker snake")


def test_a_dog_is_herded_onto_a_plate_behind_a_fence():
    assert wins(lures, "d......p.. ++++++++++ @.......## RR######## E.########", "walker snake")


def test_ghosts_are_walled_in_before_they_are_woken():
    rows = "ggg####### #R######## ........## r@........ #########R #########E"
    assert wins(pens, rows, "walker snake")


def test_a_car_is_parked_in_a_beam():
    hall = "#.......##### " * 5
    assert wins(covers, f"l...........E {hall} #...@...#####", "walker car")


def test_a_missile_is_led_onto_armour():
    hall = "..........### " * 2
    assert wins(missiles, f"{hall} m.......@.A.E {hall}", "walker gunship")


def test_a_car_is_posted_along_a_belt_past_a_burner():
    assert wins(belts, "@..>>b>>>p .....##### ....RE####", "walker car")


def test_a_turret_is_drawn_into_firing_at_a_bullseye():
    assert wins(drawn_fire, "T.y.....## #.......## #...@...RE", "walker car")


def test_a_loop_is_cut_to_corner_what_is_quicker():
    maze = "h......... .########. .########. .########. ...O.....@"
    assert wins(hunts, maze, "walker snake", goal="destroy = 1")


def test_a_gunship_holds_out_against_chasers():
    rows = "c.............c ............... .......@....... ..............."
    assert wins(shots, rows, "gunship", goal='destroy = "all"')


def test_a_moving_pad_is_met_in_mid_lava():
    wall, lava = "......H", "L" * 10
    rows = [f"{wall}LU{lava}...", f"{wall}LL{lava}...", f".@..S.HLL{lava}.E."]
    assert wins(hops, " ".join([*rows, rows[1], rows[1]]), "walker")
