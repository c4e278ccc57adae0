import pytest

from game.editor import things
from game.editor.links import linked_to
from game.util.errors import GameError

LEVEL = """
    tiles = "kDDsYPPQ*"
    spawn = [{ prefab = "portal", at = [8.25, 0] }]
    [legend]
    k = { prefab = "key" }
    D = { prefab = "door" }
    s = { prefab = "switch" }
    Y = { prefab = "red_door" }
    P = { prefab = "portal" }
    Q = { prefab = "red_portal" }
    "*" = { prefab = "apple" }
"""


@pytest.mark.parametrize(("column", "others"), [(0, [1, 2]), (1, [0, 3]), (4, []), (5, [6, 8.25])])
def test_a_thing_is_linked_to_those_that_work_with_it(edit, column, others):
    board = edit(LEVEL).project.board
    [chosen] = things.things_at(board.document, (column, 0))
    assert sorted(each.column for each in linked_to(board, chosen)) == others


def partners(editor, column):
    [chosen] = things.things_at(editor.document, (column, 0))
    return sorted(each.column for each in linked_to(editor.project.board, chosen))


def test_a_dragged_line_joins_only_its_two_ends_and_takes_in_a_wide_door(edit):
    editor = edit(LEVEL.replace("kDDsYPPQ*", "sDD.sD.k."))
    editor.use("link", (0, 0), (2, 0))
    assert (partners(editor, 0), partners(editor, 5)) == ([1, 2], [4, 7])
    assert [thing.entry for thing in editor.things()[:2]] == [
        {"prefab": "red_switch"},
        {"prefab": "red_door"},
    ]
    editor.use("link", (1, 0), (7, 0))
    assert partners(editor, 1) == [0, 7]


def test_links_go_on_in_new_colours_when_the_prefabs_run_out(edit):
    editor = edit(LEVEL.replace("kDDsYPPQ*", "PP" * 10))
    for column in range(0, 20, 2):
        if column != 8:
            editor.use("link", (column, 0), (column + 1, 0))
    assert [partners(editor, column) for column in (0, 6, 18)] == [[1], [7], [19]]
    assert editor.things()[6].entry["Sprite"] == {"tint": "#6fe07a"}
    editor.use("link", (0, 0), (2, 0))
    assert partners(editor, 0) == [2], "a pair, and not a ring of three"


def test_things_that_do_not_work_together_are_refused(edit):
    editor = edit(LEVEL)
    with pytest.raises(GameError, match="This key does not work together with that portal"):
        editor.use("link", (0, 0), (5, 0))


def test_a_mods_things_are_linked_by_their_traits(edit, write):
    mod = """
        from dataclasses import dataclass
        from game.api import Blocks, Opens

        @dataclass
        class Dam:
            colour: str = "grey"
            river: str = ""

        @dataclass
        class Lever:
            works: str = ""

        def setup(mod):
            mod.add_component(Dam)
            mod.add_component(Lever)
            mod.add_trait(Dam, Blocks, name=lambda dam: dam.river)
            mod.add_trait(Lever, Opens, what=Dam, names=lambda lever: [lever.works])
    """
    level = 'tiles = "ld"\nlegend = { l = { Lever = {} }, d = { Dam = {} } }'
    editor = edit(level, [str(write("dams.py", mod))])
    editor.use("link", (0, 0), (1, 0))
    legend = editor.table["legend"]
    assert legend["l"]["Lever"]["works"] == legend["d"]["Dam"]["river"] == "green"
