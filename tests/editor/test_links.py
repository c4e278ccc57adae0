import pytest

from game.editor import things
from game.editor.links import linked_to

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
