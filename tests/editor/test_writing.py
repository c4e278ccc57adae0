"""An edit changes what it must of the file, and no more."""

import textwrap

import pytest

from game.level.catalogue import shipped_levels
from tests.editor.samples import SAMPLES


@pytest.mark.parametrize("path", shipped_levels(), ids=lambda path: path.stem)
def test_a_shipped_level_is_saved_byte_for_byte_among_the_users(edit, home, path):
    edit(path).project.save()
    assert (home / "levels" / path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("name", SAMPLES)
def test_an_unusual_file_is_saved_byte_for_byte(edit, tmp_path, name):
    project = edit(SAMPLES[name]).project
    project.save(project.file.renamed("copy"))
    assert (tmp_path / "copy.toml").read_bytes() == (tmp_path / "level.toml").read_bytes()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("tiles = '''\n  ..  \n  ..\n  '''  # map", "tiles = '''\n  ..  \n  .#\n  '''  # map"),
        ('tiles = "..\\n.."', 'tiles = "..\\n.#"'),
        ('\ufefftiles = """\r\n..\r\n.."""\r\n', '\ufefftiles = """\r\n..\r\n.#"""\r\n'),
        ('tiles = "XX\\n.."\nlegend.X = 3', 'tiles = "XX\\n.X"\nlegend.X = 3'),
        ("tiles = [\n [0x0,0], # 0\n [0,0,] ]", "tiles = [\n [0x0,0], # 0\n [0,3,] ]"),
        ("tiles = [[ 1,  2], [10, 20]]", "tiles = [[ 1,  2], [10,  3]]"),
        ("tiles = [[0, 0], [0, # 7\n 0]]", "tiles = [[0, 0], [0, # 7\n 3]]"),
    ],
)
def test_a_painted_tile_is_the_only_difference(edit, before, after):
    editor = edit(before)
    editor.use("brush", (1, 1))
    assert editor.text == after


def test_comments_stay_with_their_rows_when_rows_are_added(edit):
    editor = edit("tiles = [\n  [1, 1],  # top\n  [2, 2]  # bottom, last\n]\n")
    editor.enter("Size", "add_above", "1", "level")
    editor.enter("Size", "rows", "4", "level")
    assert editor.text == (
        "tiles = [\n  [0, 0],\n  [1, 1],  # top\n  [2, 2],  # bottom, last\n  [0, 0]\n]\n"
    )


def test_new_values_go_where_a_person_would_put_them(edit):
    editor = edit("""
        # My level
        format = 1

        # The map
        tiles = "@."

        [legend]
        "@" = { prefab = "car", Sprite = { tint = 0xFF0000 } }  # red

        # Enemies
        [[spawn]]
        prefab = "rock"
        at = [1, 0]
    """)
    editor.enter("Look", "name", 'A "quoted" \\ näme', "level")
    editor.enter("Goal", "collect", "2", "goal")
    editor.enter("Tile 3", "friction", ".5")
    editor.use("select", (0, 0))
    editor.enter("Sprite", "scale", "2")
    editor.use("eraser", (1, 0))
    assert editor.text == textwrap.dedent("""\
        # My level
        format = 1
        name = "A \\"quoted\\" \\\\ näme"

        # The map
        tiles = "@."

        [legend]
        "@" = { prefab = "car", Sprite = { tint = 0xFF0000, scale = 2 } }  # red

        [tile.3]
        friction = 0.5

        # Enemies

        [goal]
        collect = 2
    """)


def test_what_belongs_to_a_missing_mod_is_kept(edit):
    level = 'mods = ["absent"]\ntiles = ".."\n[[spawn]]\nat = [0, 0]\nSail = { push = 9_0 }\n'
    editor = edit(level)
    editor.use("select", (0, 0), (1, 0))
    assert editor.text == level.replace("[0, 0]", "[1, 0]")
    assert "absent" in editor.marks()[0].message


def test_a_map_of_spaces_keeps_its_edges(edit):
    editor = edit("tiles = '''\n# \n  \n #\n'''\n[legend]\n' ' = 0\n")
    editor.use("select", (0, 1), (1, 1))
    editor.use("select", (0, 1), (0, 0))
    editor.project.save()
    assert edit(editor.project.file.target).project.board.tiles.indexes.shape == (3, 2)


def test_a_ragged_map_opens_and_its_first_edit_mends_it(edit):
    editor = edit("tiles = '''\n###\n#\n###\n'''\n")
    assert "ragged" in editor.marks()[0].message
    editor.use("brush", (2, 1))
    assert editor.rows == ["###", "#.#", "###"]
