"""Rivals, gates and doorways."""

import pytest

from game.pieces.racing import Checkpoint
from game.util.errors import GameError

TRACK = """
    tiles = '''
    ###########
    #.........#
    #.........#
    #..#####..#
    #..#####..#
    #.........#
    #.........#
    ###########
    '''
"""
RIVAL = {"prefab": "car", "Player": {"bot": "hard"}}


def gates(editor):
    by_number = {}
    for spawn in editor.project.load_level().level.spawns:
        if gate := spawn.blueprint.components.get(Checkpoint):
            by_number.setdefault(gate.number, []).append((spawn.x // 30, spawn.y // 30))
    return by_number


def test_three_dragged_gates_make_a_race(edit):
    editor = edit(TRACK)
    editor.use("brush", (4, 1), ink="car")
    editor.use("line", (7, 4), (10, 4), ink="checkpoint")
    editor.use("brush", (5, 4), (5, 7))
    editor.use("line", (0, 3), (3, 3))
    assert gates(editor) == {1: [(8, 4), (9, 4)], 2: [(5, 5), (5, 6)], 3: [(1, 3), (2, 3)]}
    assert editor.table["goal"] == {"laps": 3} and editor.messages() == []


def test_a_gate_is_widened_by_touching_it_and_a_finish_line_keeps_its_number(edit):
    editor = edit(TRACK + "    goal.survive = 9\n")
    editor.use("brush", (3, 1), ink="finish")
    for spot in ((8, 4), (5, 5), (9, 4)):
        editor.use("brush", spot, ink="checkpoint")
    assert gates(editor) == {99: [(3, 1)], 1: [(8, 4), (9, 4)], 2: [(5, 5)]}
    assert editor.table["goal"] == {"survive": 9}


def test_a_second_car_is_made_a_rival_and_a_person_again(edit):
    editor = edit(TRACK)
    editor.use("brush", (4, 1), ink="car")
    editor.use("brush", (4, 2))
    before = editor.text
    editor.use("select", (4, 2))
    editor.enter("This car", "rival", "hard")
    assert editor.things()[1].entry == RIVAL | {"player": 2}
    editor.enter("This car", "rival", "none")
    assert editor.text == before


def test_rivals_leave_the_first_seat_free_and_face_as_its_player_does(edit):
    editor = edit(TRACK)
    editor.use("brush", (1, 1), ink=RIVAL)
    editor.use("brush", (2, 1), ink={"prefab": "car", "Heading": {"degrees": 90}})
    for column in (3, 4):
        editor.use("brush", (column, 1), ink=RIVAL)
    assert [thing.entry["player"] for thing in editor.things()] == [2, 1, 3, 4]
    assert editor.things()[3].entry["Heading"] == {"degrees": 90}
    with pytest.raises(GameError, match="none is left for a rival"):
        editor.use("brush", (5, 1))


@pytest.mark.parametrize("tiles", ['"#.##"', "[[3, 0, 3, 3]]"])
def test_a_door_on_a_wall_makes_a_doorway_and_an_apple_does_not(edit, tiles):
    editor = edit(f"tiles = {tiles}")
    editor.use("brush", (0, 0), ink="red_door")
    editor.use("brush", (3, 0), ink="apple")
    editor.use("select", (0, 0), (2, 0))
    assert [editor.document.cell_at(column, 0).tile for column in range(4)] == [0, 0, 0, 3]


@pytest.mark.parametrize(("prefab", "goal"), [("exit", {"reach": True}), ("apple", None)])
def test_an_exit_gives_a_level_without_a_goal_its_own(edit, prefab, goal):
    editor = edit(TRACK)
    editor.use("brush", (1, 1), ink=prefab)
    assert editor.table.get("goal") == goal
