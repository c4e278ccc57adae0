"""Routes: their files, their steps, and what is said when one fails."""

import pytest

from game.bots.following.report import failure_of, scene_of
from game.bots.following.route_file import parse_route
from game.bots.following.run import Run
from game.bots.following.tracing import traced
from game.systems.seats import vitals_of
from game.util.files import FileError
from tests.bots.rooms import room

LEGEND = """
a = 0
C = { prefab = "push_crate" }
p = { prefab = "red_switch", Switch.mode = "hold" }
b = { prefab = "bullseye", Switch.name = "red" }
O = { prefab = "power_pellet" }
H = { prefab = "spectre", Chase.speed = 40 }
W = { prefab = "cracked_wall" }
Q = { prefab = "walker", player = 2 }
"""


def follow(drawing, route, forms=(), **options):
    body = (
        f'"@" = {{ prefab = "{forms[0]}", player = 1, Morph.bodies = {list(forms)} }}'
        if forms
        else ""
    )
    level = room(drawing, legend=LEGEND + body, **options).loaded
    return Run(level, parse_route(route.replace("; ", "\n"))).persist()


@pytest.mark.parametrize("body", ["walker", "snake", "car", "gunship", "car_form", "snake_form"])
def test_go_finds_the_way_for_any_body(body):
    run = follow("@..#... ...#... ...#... ......E", "go E", body=body)
    assert run.is_won and run.replay().status == "won"


@pytest.mark.parametrize("body", ["walker", "car", "car_form"])
def test_stop_comes_to_rest_on_the_tile(body):
    run = follow("@......a. ........E", "stop a", body=body)
    at = run.followers[0].bookmark.passed[0].vitals
    assert abs(at.x - 255) < 9 and abs(at.y - 45) < 9 and abs(at.speed) < 20


def test_a_line_lays_a_skin_round_a_corner():
    route = "line a p; morph 2; go E"
    assert follow("@..a..#. ......#. ...p..DE", route, ["snake_form", "walker_form"]).is_won


def test_a_crate_is_pushed_from_behind():
    run = follow(".....#. .C.p.DE ..@..#.", "push C right 2; go E")
    assert run.is_won


def test_a_sentry_is_left_aiming_where_the_route_says():
    route = "morph 2 at b; wait until open D; go E"
    assert follow("....b#. .@...#. .....DE", route, ["gunship_form", "walker_form"]).is_won


def test_a_ghost_is_no_danger_while_it_can_be_eaten():
    run = follow("@O....H", "go O; collect H", goal="destroy = 1")
    assert run.is_won


def test_a_line_is_a_run_up():
    assert follow("@......W.E", "line E", body="car_form").is_won


def test_fire_and_fight_destroy_what_they_name():
    run = follow("@...t ..#.. t.#.t", "fire t1; fight", goal="destroy = 3", body="gunship")
    assert run.is_won and len(run.followers[0].bookmark.passed) == 1


def test_two_players_wait_for_each_other():
    route = "wait until mark there; go E; 2: stop p; 2: mark there"
    run = follow("@...DE Q..p#.", route)
    assert run.is_won and run.followers[0].bookmark.passed[0].time > 0.4


def test_a_loop_runs_until_its_condition():
    run = follow("@...a E....", "repeat; go a; go 1,1; until time 3; go E")
    assert run.is_won and 3 < run.world.time < 5.5


def test_a_failure_names_the_line_the_cause_and_the_place():
    run = follow("@..DE", "wait 0.1; go E")
    assert failure_of(run).startswith('route:2: "go E": Stuck: it gets no nearer; a red_door is in')
    assert " 1 #++@DE#" in scene_of(run)


def test_a_replay_with_changes_of_form_is_traced():
    forms, drawing = ["snake_form", "walker_form"], "@..p....DE"
    first = follow(drawing, "line 6,1; morph 2; go E", forms)
    again = Run(first.loaded, parse_route(traced(first.loaded, first.replay()))).finish()
    assert again.is_won and vitals_of(again.world, 1).length == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("og E", 'route:1: unknown step "og"'),
        ("\ngo 3 4", 'route:2: write this as "go PLACE". A tile is written column,row'),
        ("hold up", "hold needs an end"),
        ("hold up 2", 'For a time, write "for 2"'),
        ("hold upp for 1", 'Did you mean "up"'),
        ("wait until opne D", 'Did you mean "open"'),
        ("go aple", 'Did you mean "apple"'),
        ("go E2", 'the map has 1 of "E"'),
        ("repeat\ngo E", 'route:1: this "repeat" needs a last line'),
        ("2: go E", "nobody plays as player 2"),
        ("# nothing", "has no step"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(FileError) as error:
        follow("@.E", text)
    assert cause in str(error.value)
