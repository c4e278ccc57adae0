"""Each tool, on a map that the test draws."""

import pytest

from game.editor.regions import resize
from game.editor.things import Area
from game.util.errors import GameError

ROOM = """
    tiles = '''
    .....
    .@.*.
    .....
    '''
    [legend]
    "@" = { prefab = "walker", player = 1 }
    "*" = { prefab = "apple" }
"""
ARRAYS = "tiles = [[0, 0, 0], [0, 0, 0]]\n"


@pytest.mark.parametrize(
    ("tool", "spots", "rows"),
    [
        ("brush", [(0, 0), (3, 0), (3, 2)], ["####", "...#", "...#"]),
        ("line", [(0, 0), (3, 0), (2, 2)], ["#...", ".#..", "..#."]),
        ("rectangle", [(2, 2), (1, 1)], ["....", ".##.", ".##."]),
        ("outline", [(0, 0), (3, 2)], ["####", "#..#", "####"]),
        ("brush", [(-5, 1), (9, 1)], ["....", "####", "...."]),
    ],
)
def test_a_drag_paints_its_shape_and_is_undone_as_one(edit, tool, spots, rows):
    editor = edit('tiles = "....\\n....\\n...."')
    editor.use(tool, *spots)
    assert editor.rows == rows
    editor.toolbox.undo()
    assert editor.rows == ["...."] * 3
    assert not editor.project.is_modified


def test_a_fill_stops_at_other_tiles_and_at_diagonals(edit):
    editor = edit('tiles = "..#..\\n.#.#.\\n#...."')
    editor.use("fill", (4, 0), ink=2)
    assert editor.rows == ["..#~~", ".#~#~", "#~~~~"]


def test_a_thing_keeps_standing_on_new_ground(edit):
    editor = edit(ROOM)
    editor.use("brush", (2, 1), (4, 1), ink=2)
    assert editor.rows[1] == ".@~a~"
    assert editor.table["legend"]["a"] == {"prefab": "apple", "tile": 2}


def test_the_eraser_spares_the_ground_if_it_starts_on_a_thing(edit):
    editor = edit(ROOM.replace(".@.*.", "#@~*#"))
    editor.use("eraser", (3, 1), (2, 1))
    assert editor.rows[1] == "#@~.#"
    editor.use("eraser", (0, 1), (2, 1))
    assert editor.rows[1] == "....#"


def test_the_picker_takes_a_thing_or_else_the_tile(edit):
    editor = edit(ROOM.replace(".@.*.", "~@.*."))
    editor.use("picker", (3, 1))
    editor.use("brush", (0, 0))
    editor.use("picker", (0, 1))
    editor.use("brush", (1, 0))
    assert editor.rows[0] == "*~..."


def test_each_body_that_is_placed_takes_the_next_seat(edit):
    editor = edit(ARRAYS)
    editor.use("brush", (0, 0), (2, 0), ink="car")
    editor.use("brush", (1, 1), ink="snake")
    editor.use("brush", (0, 0), ink="walker")
    assert editor.table["spawn"] == [
        {"prefab": "snake", "player": 2, "at": [1, 1]},
        {"prefab": "walker", "player": 1, "at": [0, 0]},
    ]


def test_an_area_moves_with_all_that_stands_in_it(edit):
    editor = edit(ROOM + '    [[spawn]]  # mine\n    prefab = "rock"\n    at = [2.25, 1]\n')
    editor.use("select", (0, 1), (2, 1))
    editor.use("select", (0, 1), (2, 2))
    assert editor.rows == [".....", "...*.", "...@."]
    assert editor.text.endswith('[[spawn]]  # mine\nprefab = "rock"\nat = [4.25, 2]\n')


def test_a_thing_moved_onto_another_destroys_neither(edit):
    editor = edit(ROOM)
    editor.use("select", (1, 1), (3, 1))
    assert editor.rows[1] == "...*."
    assert editor.table["spawn"] == [{"prefab": "walker", "player": 1, "at": [3, 1]}]


def test_what_is_cut_from_text_can_be_pasted_into_arrays(edit):
    source = edit(ROOM.replace(".@.*.", ".@#*."))
    source.use("select", (2, 1), (3, 2))
    source.do(source.toolbox.cut)
    target = edit(ARRAYS)
    target.toolbox.paste()
    target.do(target.toolbox.press, (1, 1))
    assert source.rows[1] == ".@..."
    assert target.table == {
        "tiles": [[0, 0, 0], [0, 3, 0]],
        "spawn": [{"prefab": "apple", "at": [2, 1]}],
    }


def test_turning_one_of_many_leaves_the_others_and_no_spare_characters(edit):
    editor = edit(ROOM.replace(".@.*.", "*@.*."))
    for _ in range(3):
        editor.do(editor.toolbox.turn, -45, (3, 1))
    editor.do(editor.toolbox.turn, 90, (1, 1))
    assert editor.rows[1] == "*@.a."
    assert editor.table["legend"] == {
        "@": {"prefab": "walker", "player": 1, "Heading": {"degrees": 90}},
        "*": {"prefab": "apple"},
        "a": {"prefab": "apple", "Heading": {"degrees": 225}},
    }


def test_growing_at_the_top_left_carries_spawns_and_flips_along(edit):
    editor = edit("""
        tiles = [[1, 2]]
        flips = ".3"
        spawn = [{ prefab = "rock", at = [1, 0] }, { Position = { x = 15, y = 15 } }]
    """)
    editor.enter("Size", "add_left", "2", "level")
    editor.enter("Size", "add_above", "1", "level")
    assert editor.table == {
        "tiles": [[0, 0, 0, 0], [0, 0, 1, 2]],
        "flips": "....\n...3\n",
        "spawn": [{"prefab": "rock", "at": [3, 1]}, {"Position": {"x": 75, "y": 45}}],
    }
    editor.use("brush", (3, 1))
    assert editor.table["flips"] == "....\n....\n"


def test_turned_tiles_stay_turned_when_cut_and_pasted(edit):
    editor = edit('tiles = [[1, 2, 0, 0]]\nflips = ".3.."\n')
    editor.use("select", (0, 0), (1, 0))
    editor.do(editor.toolbox.cut)
    editor.toolbox.paste()
    editor.do(editor.toolbox.press, (2, 0))
    assert editor.table == {"tiles": [[0, 0, 1, 2]], "flips": "...3\n"}


def test_a_pasted_thing_is_selected_without_the_ground_under_it(edit):
    editor = edit('tiles = "*~."\nlegend = { "*" = { prefab = "apple" } }\n')
    editor.use("select", (0, 0))
    editor.toolbox.copy()
    editor.toolbox.paste()
    editor.do(editor.toolbox.press, (1, 0))
    editor.do(editor.toolbox.delete)
    assert editor.rows == ["*~."]


def test_cropping_drops_what_is_cut_off_but_not_what_waited_outside(edit):
    editor = edit(ARRAYS + "[[spawn]]\nat = [0, 0]\n[[spawn]]\nat = [2, -3]\n")
    editor.use("select", (1, 0), (2, 1))
    editor.do(editor.toolbox.crop)
    assert editor.table == {"tiles": [[0, 0], [0, 0]], "spawn": [{"at": [1, -3]}]}


@pytest.mark.parametrize("columns", ["0", "2049", "wide"])
def test_an_impossible_size_is_refused(edit, columns):
    editor = edit(ARRAYS)
    with pytest.raises(GameError, match=r"2,048|whole number"):
        editor.enter("Size", "columns", columns, "level")
    assert editor.text == ARRAYS


def test_playing_from_a_cell_moves_the_player_only_in_that_game(edit):
    editor = edit(ROOM)
    before = editor.text
    loaded = editor.project.load_level((4, 2))
    places = {spawn.blueprint.prefab: (spawn.x, spawn.y) for spawn in loaded.level.spawns}
    assert places == {"apple": (105, 45), "walker": (135, 75)}
    assert not loaded.source.is_from_disk
    assert editor.text == before and not editor.document.can_undo


@pytest.mark.parametrize(
    "layer",
    [
        "[layer.moss] # damp\ncells = '''\n.r\nr.\n'''\n[layer.moss.legend]\nr = 'rock'\n",
        "layer = { moss = { cells = [[0, 1]], legend = { 1 = 'rock' } } }\n",
    ],
)
def test_layers_stay_whole_and_move_with_the_map(edit, layer):
    editor = edit(ARRAYS + layer)
    board, document = editor.project.board, editor.document
    (before,) = board.rules.level.layers
    editor.do(resize, board, Area(1, -2, 2, 4))
    (moved,) = board.rules.level.layers
    assert moved.settings.at == (-1, 2) and moved.cells.tolist() == before.cells.tolist()
    resize(board, Area(-1, 2, 3, 2))
    assert document.text().endswith(layer)
