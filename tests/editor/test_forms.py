"""The property panel's fields, and the problems that are marked."""

import pytest

from game.editor import catalogue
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
    editor.press("Add a component", "Sail")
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
        solver._asked[1].result()
        solver.advance()
    ((start, *_, end),) = solver.found.path
    assert solver.found.news.startswith("Won") and start[0] < 30 and end[0] > 105
    editor.use("brush", (1, 0))
    solver.advance()
    assert (solver.found.path, solver.found.news) == ([], "")


def test_the_pickers_panel_shows_what_was_picked_and_changes_only_the_next(edit):
    editor = edit(LEVEL.replace('"apple" }', '"apple", Food = { points = 7 } }'))
    editor.use("picker", (2, 0))
    assert editor.field("Food", "points").text == "7"
    editor.enter("Food", "points", "8")
    editor.use("brush", (1, 0))
    assert [thing.entry["Food"] for thing in editor.things()[1:]] == [{"points": 8}, {"points": 7}]


def test_a_selection_is_edited_together_in_one_step(edit):
    editor = edit("""
        tiles = "**gg*"
        spawn = [{ prefab = "golden_apple", at = [1, 0] }]
        [legend]
        "*" = { prefab = "apple" }
        g = { prefab = "guard" }  # both
    """)
    before = editor.text
    editor.use("select", (-1, 0), (3, 0))
    assert "Food" not in [each.title for each in editor.forms.of_item().sections]
    editor.enter("5 things", "tag", "west")
    assert [thing.entry.get("tag") for thing in editor.things()] == [*["west"] * 4, None, "west"]
    assert 'g = { prefab = "guard", tag = "west" }  # both' in editor.text
    editor.toolbox.undo()
    assert editor.text == before


def test_things_are_added_to_a_selection_and_their_differences_are_shown(edit):
    editor = edit("""
        tiles = "*.o*"
        legend = { "*" = { prefab = "apple" }, o = { prefab = "golden_apple" } }
    """)
    editor.use("select", (0, 0))
    editor.toolbox.press((2, 0), adds=True)
    assert editor.field("Food", "points").is_mixed
    assert not editor.field("Collider", "radius").is_mixed
    editor.press("1 × apple")
    editor.press("Select all alike")
    editor.do(editor.toolbox.delete)
    assert editor.rows == ["..o."]


def test_a_later_built_in_prefab_is_changed_and_not_started_afresh(edit):
    editor = edit(LEVEL)
    editor.toolbox.choose_ink({"prefab": "barrel"})
    editor.enter("Sprite", "scale", "2")
    assert editor.table["prefabs"] == {"barrel": {"extends": "barrel", "Sprite": {"scale": 2}}}


def test_the_look_of_a_level_follows_its_theme_and_walls_are_smoothed_at_once(edit):
    editor = edit(LEVEL)
    editor.enter("Look", "theme", "manor", "level")
    assert editor.field("Look", "dark", "level").text == "0.5"
    before = editor.text
    editor.enter("Look", "smooth walls", "true", "level")
    assert editor.table["tile"] == {"3": {"smooth": True}}
    editor.enter("Look", "smooth walls", "false", "level")
    assert editor.text == before


def test_every_prefab_is_in_the_palette_and_no_group_is_long(edit):
    rules = edit(LEVEL).project.board.rules
    groups = catalogue.groups_of(rules)
    listed = [ink["prefab"] for title, inks in groups.items() if title != "Rivals" for ink in inks]
    assert sorted(listed) == sorted(rules.level.prefabs)
    assert {"prefab": "guard"} in groups["Enemies"] and {"prefab": "bullet"} in groups[
        "Shots and parts"
    ]
    assert max(map(len, groups.values())) <= 35


def test_a_change_to_lava_leaves_it_lava(edit):
    editor = edit(LEVEL)
    editor.toolbox.choose_ink(8)
    editor.enter("Tile 8", "speed_scale", "0.5")
    kind = editor.project.load_level().level.tile_kinds[8]
    assert (kind.speed_scale, kind.damage) == (0.5, 3)


def test_a_player_is_given_forms_from_a_list(edit):
    editor = edit(LEVEL)
    editor.use("select", (0, 0))
    editor.press("Add a component", "Morph")
    bodies = editor.field("Morph", "bodies")
    assert bodies.is_listed and len(bodies.listed) == 4
    editor.do(bodies.write, bodies.listed[:2])
    assert editor.table["legend"]["@"]["Morph"] == {"bodies": bodies.listed[:2]}
    assert "error" not in [mark.severity for mark in editor.marks()]


def test_what_a_power_up_gives_is_edited_as_components(edit):
    editor = edit(LEVEL.replace("apple", "powerup"))
    editor.use("select", (2, 0))
    (gives,) = editor.section("Grant").links
    editor.do(gives.button.run["Light"].run)
    editor.enter("Light", "radius", "50")
    given = editor.table["legend"]["*"]["Grant"][gives.name]
    assert given["Light"] == {"radius": 50} and len(given) > 1
