"""Routes, and the places that move with the map."""

import pytest

from game.editor.tools import Tool
from game.util.errors import GameError

YARD = """
    tiles = '''
    ......
    .g..*.
    ......
    '''
    [legend]
    g = { prefab = "guard" }
    "*" = { prefab = "apple" }
"""
EVERYWHERE = """
    tiles = "....\\n.g.."
    legend.g = { prefab = "guard", Patrol = { waypoints = [[1, 1], [3, 1.5]] } }
    prefabs.sentry = { extends = "guard", Patrol = { waypoints = [[2, 0]] } }

    [[spawn]]
    prefab = "guard"
    at = [2, 1]
    Patrol = { waypoints = [[2, 1]] }

    [[zone]]
    name = "yard"
    rect = [1, 0, 2, 2]  # by the gate

    [[when]]
    entered = "yard"
    do = [
      { spawn = "guard", at = [3, 0], Patrol = { waypoints = [[3, 1]] } },  # from behind
    ]
"""


def route(editor):
    return editor.things()[0].entry.get("Patrol", {}).get("waypoints")


def click(editor, start, end=None, tool=None):
    editor.do(editor.toolbox.press, start, tool)
    editor.toolbox.drag(end or start)
    editor.do(editor.toolbox.release)


def test_a_route_is_clicked_out_and_its_stops_are_moved_and_dropped(edit):
    editor = edit(YARD)
    editor.use("route", (1, 1))
    for spot in ((4, 1), (4, 2), (4, 2), (0, 2)):
        click(editor, spot)
    assert route(editor) == [[1, 1], [4, 1], [4, 2], [0, 2]]
    click(editor, (4, 1), (5, 0))
    click(editor, (4, 2), tool=Tool.ERASER)
    assert route(editor) == [[1, 1], [5, 0], [0, 2]]
    editor.toolbox.undo()
    assert route(editor) == [[1, 1], [5, 0], [4, 2], [0, 2]]


def test_a_thing_without_a_route_says_which_component_gives_one(edit):
    with pytest.raises(GameError, match=r"This apple follows no route.*Patrol"):
        edit(YARD).use("route", (4, 1))


def test_a_route_goes_along_when_its_walker_is_moved_or_pasted(edit):
    editor = edit(YARD.replace('"guard"', '"guard", Patrol = { waypoints = [[1, 1], [3, 1]] }'))
    editor.use("select", (1, 1), (1, 0))
    editor.toolbox.copy()
    editor.toolbox.paste()
    editor.do(editor.toolbox.press, (2, 2))
    guards = [thing.entry["Patrol"]["waypoints"] for thing in editor.things()[::2]]
    assert guards == [[[1, 0], [3, 0]], [[2, 2], [4, 2]]]


def test_every_place_moves_as_the_map_grows_and_comes_back_as_it_is_cropped(edit):
    editor = edit(EVERYWHERE)
    before = editor.text
    editor.enter("Size", "add_left", "10", "level")
    table = editor.table
    assert table["legend"]["g"]["Patrol"]["waypoints"] == [[11, 1], [13, 1.5]]
    assert table["prefabs"]["sentry"]["Patrol"]["waypoints"] == [[12, 0]]
    assert table["spawn"][0]["Patrol"]["waypoints"] == [[12, 1]]
    assert table["zone"][0]["rect"] == [11, 0, 2, 2]
    assert table["when"][0]["do"] == [
        {"spawn": "guard", "at": [13, 0], "Patrol": {"waypoints": [[13, 1]]}}
    ]
    editor.use("select", (10, 0), (13, 1))
    editor.do(editor.toolbox.crop)
    assert editor.text == before


def test_a_crop_cuts_a_zone_down_to_the_map(edit):
    editor = edit(EVERYWHERE)
    editor.enter("Size", "add_left", "-2", "level")
    assert editor.table["zone"][0]["rect"] == [0, 0, 1, 2]


def test_a_moved_area_takes_the_places_within_it(edit):
    editor = edit(EVERYWHERE)
    editor.use("select", (0, 0), (2, 1))
    editor.use("select", (0, 0), (1, 0))
    assert editor.table["zone"][0]["rect"] == [2, 0, 2, 2]
    assert editor.table["legend"]["g"]["Patrol"]["waypoints"] == [[2, 1], [3, 1.5]]
