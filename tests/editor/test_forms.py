"""The property panel's fields, and the problems that are marked."""

import pytest

from game.editor.solving import Solver
from game.util.errors import GameError

LEVEL = """
    tiles = "@.*"
    [legend]
    "@" = { prefab = "walker", player = 1 }
    "*" = { prefab = "apple" }
"""
SAIL = '''
    from dataclasses import dataclass
    from game.api import setting

    @dataclass
    class Sail:
        """Catches the wind."""
        push: float = setting(300.0, "How hard it blows.", "px/s²", low=0, high=900)

    def setup(mod):
        mod.add_component(Sail)
'''


def test_a_mods_component_is_added_explained_checked_and_removed(edit, write):
    editor = edit(LEVEL, mods=[str(write("sail.py", SAIL))])
    before = editor.text
    editor.use("select", (0, 0))
    editor.do(editor.forms.of_item().addable["Sail"])
    push = editor.field("Sail", "push")
    assert editor.section("Sail").meaning == "Catches the wind."
    assert (push.text, push.explanation) == ("300", "How hard it blows. From 0 to 900 px/s².")
    with pytest.raises(GameError, match="push must be at most 900 px/s², not 901"):
        editor.enter("Sail", "push", "901")
    editor.enter("Sail", "push", "90")
    assert editor.table["legend"]["@"]["Sail"] == {"push": 90}
    assert 'Sail comes from the mod "sail"' in editor.marks()[0].message
    editor.do(editor.section("Sail").remove)
    assert editor.text == before


def test_a_prefabs_component_is_switched_off_and_a_shape_replaces_the_other(edit):
    editor = edit(LEVEL)
    editor.use("select", (0, 0))
    editor.do(editor.section("Health").remove)
    for name in ("radius", "width", "height"):
        editor.enter("Collider", name, "8")
    walker = editor.table["legend"]["@"]
    assert (walker["Health"], walker["Collider"]) == (False, {"width": 8, "height": 8})


def test_the_chosen_prefabs_fields_change_every_one_of_them(edit):
    editor = edit(LEVEL)
    editor.toolbox.choose_ink({"prefab": "apple"})
    editor.enter("Food", "points", "5")
    editor.use("select", (2, 0))
    points = editor.field("Food", "points")
    assert editor.table["prefabs"] == {"apple": {"Food": {"points": 5}}}
    assert (points.text, points.is_own) == ("5", False)


def test_a_new_kind_of_tile_explains_friction_and_gets_a_character(edit):
    editor = edit(LEVEL)
    editor.do(editor.forms.add_tile_kind, "glass")
    editor.enter("Tile 40", "friction", "0.001")
    editor.use("brush", (1, 0))
    assert "0.001 is ice although 0 is not" in editor.field("Tile 40", "friction").explanation
    assert editor.table["tile"] == {"40": {"name": "glass", "friction": 0.001}}
    assert editor.project.load_level().level.tiles.tolist() == [[0, 40, 0]]


def test_a_new_prefab_takes_after_the_selected_thing(edit):
    editor = edit(LEVEL)
    editor.use("select", (0, 0))
    editor.enter("Health", "points", "9")
    editor.do(editor.forms.add_prefab, "tough guy")
    assert editor.table["prefabs"] == {"tough guy": {"extends": "walker", "Health": {"points": 9}}}
    with pytest.raises(GameError, match="already"):
        editor.forms.add_prefab("apple")


def test_a_level_with_errors_opens_with_them_marked(edit):
    editor = edit("""
        tiles = ".?.x"
        legend.x = { prefab = "aple" }
        spawn = [{ at = [2, 0], Health = { points = "many" } }]
    """)
    assert sorted(list(mark.spots) for mark in editor.marks()) == [[(1, 0)], [(2, 0)], [(3, 0)]]
    with pytest.raises(GameError, match="cannot be played yet"):
        editor.project.load_level()
    editor.use("eraser", (1, 0))
    for _ in range(2):
        editor.do(editor.project.checker.take_out, editor.marks()[0])
    assert editor.text == 'tiles = "...x"\nlegend.x = {}\nspawn = [{ at = [2, 0], Health = {} }]\n'
    assert "error" not in [mark.severity for mark in editor.marks()]


def test_walling_the_food_in_marks_it(edit):
    editor = edit(LEVEL)
    assert editor.marks() == []
    editor.use("brush", (1, 0))
    assert [(2, 0)] in [mark.spots for mark in editor.marks()]


def test_the_bots_path_leads_to_the_food_until_the_level_changes(edit):
    editor = edit(LEVEL.replace("@.*", "@...*") + "    [goal]\n    collect = 1\n")
    solver = Solver(editor.project)
    solver.toggle()
    while solver.is_running:
        solver.advance()
    ((start, *_, end),) = solver.path
    assert solver.news.startswith("Won") and start[0] < 30 and end[0] > 105
    editor.use("brush", (1, 0))
    solver.advance()
    assert (solver.path, solver.news) == ([], "")
