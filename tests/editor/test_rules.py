"""Zones and rules, made from the declarations of their words."""

from textwrap import dedent

import pytest

from game.editor import names
from game.editor.rule_map import RuleOnMap
from game.util.errors import GameError

HALL = """
    tiles = "@......D.e"
    [legend]
    "@" = { prefab = "walker", player = 1 }
    D = { prefab = "door" }
    e = { prefab = "exit" }
    [goal]
    reach = true
"""
AMBUSH = """\
[[zone]]
name = "vault"
rect = [2, 0, 2, 1]

[[when]]
entered = "vault"
do = [
  { spawn = "chaser", at = [5, 0], tag = "ambush" },
  { spawn = "chaser", at = [6, 0], tag = "ambush" },
]

[[when]]
gone = "ambush"
do = [
  { open = "door 1" },
]
"""
STYLES = {
    "inline": 'when = [{ time = 1, do = [{ say = "a" }] }]  # note\n',
    "one table": '[[when]]  # note\ntime = 1\ndo = { say = "a" }\n',
    "nested": '[[when]]\ntime = 1\n[[when.do]]  # note\nsay = "a"\n\n[goal]\n',
    "windows": '[[when]]\r\ntime = 1\r\ndo = [\r\n\t{ say = "a" },  # note\r\n]\r\n',
}


def test_an_ambush_is_built_with_no_typing_but_its_names(edit):
    editor = edit(HALL)
    board, before = editor.project.board, editor.text
    editor.use("zone", (2, 0), (3, 0))
    editor.press("New rule: when entered")
    editor.enter("This zone", "name", "vault")
    editor.answer(editor.press("Add an effect", "spawn", "rules"), "chaser", [5, 0])
    spawning = next(s for s in editor.forms.of_rules().sections if s.meaning.startswith("Makes"))
    editor.do(next(each for each in spawning.fields if each.info.name == "tag").enter, "ambush")
    editor.answer(editor.press("Again elsewhere", form="rules"), [6, 0])
    gone = editor.press("New rule", "gone", "rules")
    assert "ambush" in gone.choices
    editor.answer(gone, "ambush")
    opening = editor.press("Add an effect", "open", "rules")
    editor.answer(opening, editor.do(names.pointed_at, board, opening.name_kind, (7, 0)))

    assert AMBUSH + "[goal]" in editor.text.replace("\n\n[goal]", "\n[goal]")
    assert len(editor.project.load_level().level.rules) == 2
    first, second = (RuleOnMap(board, rule) for rule in editor.table["when"])
    assert first.causes == [(2, 0, 2, 1)] and second.effects == [(7, 0, 1, 1)]
    assert second.causes == [(5, 0, 1, 1), (6, 0, 1, 1)]
    assert first.places == [((5, 0), "chaser"), ((6, 0), "chaser")]
    while editor.document.can_undo:
        editor.toolbox.undo()
    assert editor.text == before and editor.forms.of_rules().sections[0].title == "Rules"


def test_a_zone_is_moved_resized_by_its_corner_and_deleted(edit):
    editor = edit("size = [9, 9]\n")
    editor.use("zone", (1, 1), (3, 2))
    for start, end in (((1, 1), (2, 2)), ((4, 3), (20, 5))):
        editor.toolbox.press(start)
        editor.toolbox.drag(end)
        editor.do(editor.toolbox.release)
    assert editor.table["zone"] == [{"name": "zone 1", "rect": [2, 2, 7, 4]}]
    editor.use("select", (3, 3))
    editor.do(editor.toolbox.delete)
    assert editor.text == "size = [9, 9]\n"


@pytest.mark.parametrize("style", STYLES)
def test_a_rule_is_changed_however_it_is_written(edit, style):
    editor = edit('tiles = "..."\n' + STYLES[style])
    editor.forms.rules.open(0)
    editor.answer(editor.press("Add an effect", "win", "rules"))
    editor.answer(editor.press("Add an unless", "collected", "rules"), 2)
    editor.enter("More", "repeat", "true", "rules")
    editor.do(editor.forms.of_rules().sections[-3].links[0].button.run)
    editor.answer(editor.press("New rule", "time", "rules"), 5)
    assert editor.table["when"] == [
        {
            "time": 1,
            "do": [{"win": True}, {"say": "a"}],
            "unless": {"collected": 2},
            "repeat": True,
        },
        {"time": 5, "do": []},
    ]
    assert "# note" in editor.text
    editor.forms.rules.open(0)
    for name in ("collected", "say"):
        fields = [each for section in editor.forms.of_rules().sections for each in section.fields]
        editor.do(next(each for each in fields if each.info.name == name).remove)
    assert editor.table["when"][0] == {"time": 1, "do": [{"win": True}], "repeat": True}


def test_every_word_can_be_added_and_shown_and_a_mods_too(edit, write):
    mod = '''
        def raining(world, amount):
            """While it rains so hard."""

        def setup(mod):
            mod.add_condition("raining", raining, float, low=0)
            mod.add_effect("thunder", print)
    '''
    editor = edit(dedent(HALL) + AMBUSH, [str(write("m.py", mod))])
    definitions = editor.project.board.rules.definitions
    assert "raining" in definitions.conditions and "thunder" in definitions.effects
    editor.press("New rule", "at the start", "rules")
    for button, listed in (
        ("a condition", definitions.conditions),
        ("an effect", definitions.effects),
    ):
        for name in listed:
            asked = editor.press(f"Add {button}", name, "rules")
            while asked:
                place = {"cell": [1, 0], "area": [1, 0, 1, 1]}.get(asked.info.about.place)
                value = place or (asked.choices or [1 if asked.value_type is not str else "x"])[0]
                asked = editor.do(asked.write, [value] if asked.is_listed else value)
    sections = editor.forms.of_rules().sections
    heads = [
        each.label or each.fields[0].info.name
        for each in sections
        if not each.title and each.meaning
    ]
    assert heads == [*definitions.conditions, *definitions.effects]


def test_a_problem_says_which_rule_it_lies_in(edit):
    editor = edit('tiles = "."\n[[when]]\ndo = []\n[[when]]\nentered = "nowhere"\ndo = []\n')
    assert [mark.rule for mark in editor.marks() if "nowhere" in mark.message] == [1]
    editor.forms.rules.open(1)
    with pytest.raises(GameError, match="has entered already"):
        editor.answer(editor.press("Add a condition", "entered", "rules"), "x")


def test_rules_follow_a_tag_or_a_door_to_its_new_name(edit):
    editor = edit("""
        tiles = "sDg"
        when = [{ gone = "a", do = [{ open = "plain" }] }]
        [legend]
        s = { prefab = "red_switch" }
        D = { prefab = "door" }
        g = { prefab = "guard", tag = "a" }
    """)
    editor.use("link", (0, 0), (1, 0))
    editor.use("select", (2, 0))
    editor.enter("This guard", "tag", "b")
    assert editor.table["when"] == [{"gone": "b", "do": [{"open": "red"}]}]


@pytest.mark.parametrize(("given", "tag"), [(', tag = "ambush"', "ambush"), ("", "chaser")])
def test_what_a_rule_makes_can_be_pointed_at_and_is_given_a_tag(edit, given, tag):
    editor = edit(dedent(HALL) + AMBUSH.replace(', tag = "ambush"', given))
    board = editor.project.board
    assert editor.do(names.pointed_at, board, "tag", (6, 0)) == tag
    assert [each["tag"] for each in editor.table["when"][0]["do"]] == [tag, tag]
    with pytest.raises(GameError, match="no thing there"):
        names.pointed_at(board, "tag", (4, 0))
