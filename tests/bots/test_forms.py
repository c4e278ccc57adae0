"""Bots change form when the way needs it, and `solve` makes use of what is shed."""

import pytest

from game.bots.solving import solve
from tests.bots.rooms import let_bots_play, room

LEGEND = """
g = { prefab = "grate" }
W = { prefab = "cracked_wall" }
p = { prefab = "red_switch", Switch.mode = "hold" }
b = { prefab = "bullseye", Switch.name = "red" }
"""


def level(drawing, forms, times=1, goal="reach = true"):
    bodies = [f"{name}_form" for name in forms.split()]
    morph = f"Morph = {{ bodies = {bodies}, times = {times} }}"
    return room(drawing, goal, f'{LEGEND}"@" = {{ prefab = "{bodies[0]}", player = 1, {morph} }}')


def changes(played):
    words = (word for commands in played for word in commands[1])
    return list(dict.fromkeys(word for word in words if word.startswith("morph")))


@pytest.mark.parametrize(
    ("drawing", "forms", "goal", "wanted"),
    [
        ("@..g.E", "walker car gunship snake", "reach = true", 4),
        ("..LLLLLLLL.. @.LLLLLLLL.E ..LLLLLLLL..", "walker snake gunship", "reach = true", 3),
        ("......@W.E", "walker snake car", "reach = true", 3),
        ("...... .@...t ......", "walker car gunship", "destroy = 1", 3),
    ],
    ids=["a gap", "harmful ground", "a wall to ram", "a foe"],
)
def test_a_bot_spends_its_one_change_on_the_form_that_it_needs(drawing, forms, goal, wanted):
    game = level(drawing, forms, goal=goal)
    assert changes(let_bots_play(game, seconds=10)) == [f"morph({wanted})"]
    assert game.status == "won"


@pytest.mark.parametrize(("times", "made"), [(-1, ["morph(2)"]), (2, [])])
def test_it_changes_for_speed_only_if_changes_are_free(times, made):
    assert changes(let_bots_play(level(f"@{'.' * 30}E", "walker car", times))) == made


def test_a_hard_bot_dashes_down_a_straight():
    game = level(f"@{'.' * 20}E", "walker")
    let_bots_play(game)
    assert game.status == "won" and game.world.time < 0.85 * 20 * 30 / 150


@pytest.mark.parametrize(
    ("drawing", "forms", "times"),
    [
        ("@.p........DE", "car snake", 1),
        ("@.......LLLLLLLLp ........######### ........D.......E", "car walker", 1),
        ("@..LLLLLLLLLL.E", "snake walker", 2),
        ("....gb#### .@..###### .........# ########D# ########E#", "gunship walker", 1),
    ],
    ids=["a weight", "a rolling car", "a bridge", "a sentry"],
)
def test_solve_makes_use_of_what_is_shed(drawing, forms, times):
    assert solve(level(drawing, forms, times).loaded, budget=5000).replay


def test_a_fast_car_drives_through_what_its_ram_fells():
    legend = '"@" = { prefab = "car_form", player = 1 }\nj = { prefab = "skittle", Drops = false }'
    game = room("@..............j..E", "reach = true", legend)
    let_bots_play(game, seconds=2.5)
    assert game.status == "won"


def with_forms(drawing, forms, goal="reach = true", more=""):
    bodies = [f"{name}_form" for name in forms.split()]
    player = f'"@" = {{ prefab = "{bodies[0]}", player = 1, Morph.bodies = {bodies} }}'
    return room(drawing, goal, f"{LEGEND}{player}\n{more}").loaded


def test_solve_pushes_a_crate_home_over_a_skin():
    more = """
C = { prefab = "push_crate", tag = "load" }
[[zone]]
name = "home"
rect = [9, 2, 1, 1]
[[when]]
inside = { tag = "load", zone = "home" }
do = [{ win = true }]
"""
    loaded = with_forms("....LLL.... @.C.LLL.... ....LLL....", "walker snake", "", more)
    assert solve(loaded, budget=5000).replay


def test_solve_takes_a_skin_off_a_plate_that_shuts_a_door():
    more = 'I = { prefab = "red_door", Door.inverted = true }'
    drawing = "...........#....#. @.p........D....IE ...........#....#."
    assert solve(with_forms(drawing, "snake walker", more=more), budget=5000).replay


def test_solve_leaps_what_is_too_wide_to_fly_over():
    more = '[prefabs.gunship_form]\nextends = "gunship_form"\nStalls = {}'
    drawing = "........LLLLLLLL... @.......LLLLLLLL..E ........LLLLLLLL..."
    assert solve(with_forms(drawing, "gunship car", more=more), budget=5000).replay
