"""`solve` rides rafts, minds thin ice, catches stones and trips up a boss."""

from game.bots.solving import solve
from tests.bots.rooms import room

SEA = """
[tile.8]
damage = 99
[prefabs.snake_form]
extends = "snake_form"
Spans = false
"""


def outcome_of(drawing, forms, more, goal="reach = true"):
    bodies = [f"{name}_form" for name in forms.split()]
    player = f'"@" = {{ prefab = "{bodies[0]}", player = 1, Morph.bodies = {bodies} }}'
    return solve(room(drawing, goal, f"{player}\n{more}").loaded, budget=15_000)


def test_it_rides_a_raft_round_a_danger():
    more = f"""
A = {{ prefab = "spikes", tile = 8, Damage.points = 9, Collider.radius = 8 }}
{SEA}
[[spawn]]
prefab = "raft"
at = [4, 2]
Collider = {{ width = 88, height = 88, on_wall = "pass" }}
Patrol = {{ waypoints = [[4, 2], [12, 2]], speed = 120, pause = 1 }}
"""
    drawing = "..LLLLLLLLLLL.. @.LLLLLALLLLL.E ..LLLLLLLLLLL.."
    assert outcome_of(drawing, "walker snake", more).replay


def test_it_lays_a_way_back_over_thin_ice():
    more = f"""{SEA}
[[zone]]
name = "slab"
rect = [5, 1, 3, 1]
[[when]]
entered = "slab"
do = [{{ wait = 0.8 }}, {{ tile = 8, zone = "slab" }}]
"""
    assert outcome_of("E.@.............*", "walker snake", more, "collect = 1\nreach = true").replay


def test_it_sets_out_stops_for_stones_that_a_rule_sends_sliding():
    more = """
">" = { prefab = "booster", tile = 2, Booster.speed = 225 }
l = { prefab = "switch", Switch = { name = "lever", mode = "hold", pressed_by = "players" } }
[prefabs.shed_snake]
extends = "shed_snake"
Platform = false
Friction = {}
Collider = { radius = 4 }
[[zone]]
name = "rings"
rect = [5, 1, 2, 3]
[[when]]
on = ["lever"]
repeat = true
do = [
  { spawn = "push_crate", at = [1, 1], tag = "stone" },
  { spawn = "push_crate", at = [1, 3], tag = "stone" },
  { wait = 2 },
  { remove = "stone" },
]
[[when]]
count = { tag = "stone", at_least = 2 }
inside = { tag = "stone", zone = "rings", all = true }
held = 0.6
do = [{ win = true }]
"""
    drawing = ">~~~~~~~~~~ ~~~~~~~~~~~ >~~~~~~~~~~ ........... ......@...l"
    assert outcome_of(drawing, "walker snake", more, "").replay


def test_it_rams_a_boss_once_that_has_crashed():
    more = """
b = { prefab = "bull" }
[prefabs.bull]
Enemy = {}
Team = { name = "enemies" }
Health = { points = 4 }
Armour = { least = 99, shots_only = false }
Damage = {}
Collider = { radius = 16 }
Chase = { speed = 40, sight = 2000 }
Charge = { delay = 0.5, sight = 2000, distance = 1000, daze = 4, dazed = { Armour = false } }
"""
    rows = ["." * 16] * 3
    drawing = " ".join([*rows, "...@.......b....", *rows])
    assert outcome_of(drawing, "car walker", more, "destroy = 1").replay
