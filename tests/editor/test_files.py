"""No file is overwritten unasked, and no work is lost."""

import json
import os
import time

import pytest
from PIL import Image

from game.editor.project import Project
from game.editor.recovery import leftovers
from game.editor.storage import ChangedOnDisk
from game.level.catalogue import catalogue
from game.util.errors import GameError
from game.util.folders import SHIPPED_LEVELS

LEVEL = 'tiles = "..."\n'


def test_a_file_changed_meanwhile_is_overwritten_only_on_request(edit):
    editor = edit(LEVEL)
    editor.use("brush", (0, 0))
    path = editor.project.file.target
    path.write_text('tiles = "~~~"\n')
    with pytest.raises(ChangedOnDisk, match="changed by another program"):
        editor.project.save()
    assert "~~~" in path.read_text() and editor.project.is_modified
    editor.project.save(overwrite=True)
    assert path.read_text() == 'tiles = "#.."\n'


def test_saving_as_a_name_that_is_taken_asks(edit, write):
    project, other = edit(LEVEL).project, write("other.toml", "mine")
    with pytest.raises(ChangedOnDisk, match="already exists"):
        project.save(project.file.renamed("other"))
    assert other.read_text() == "mine" and project.file.target.name == "level.toml"


@pytest.mark.parametrize("name", ["levels/", ".toml"])
def test_saving_as_a_folder_makes_no_hidden_file(edit, name):
    with pytest.raises(GameError, match="needs a name"):
        edit(LEVEL).project.file.renamed(name)


def test_a_full_disk_leaves_the_file_whole_and_the_work_unsaved(edit, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    editor = edit(LEVEL)
    editor.use("brush", (0, 0))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(GameError, match="No space left"):
        editor.project.save()
    assert editor.project.file.target.read_text() == LEVEL and editor.project.is_modified


def test_each_copy_of_a_shipped_level_is_its_own_and_is_in_the_menu(edit):
    for _ in range(2):
        edit(SHIPPED_LEVELS / "classic" / "car.toml").project.save()
    own = {entry.path.name for entry in catalogue() if entry.group == "Your levels"}
    assert own == {"car.toml", "car-2.toml"}


def test_a_new_level_is_written_only_when_saved_and_passes_the_check(edit, tmp_path, sidewinder):
    path = tmp_path / "new" / "maze.toml"
    project = edit(path).project
    assert not path.parent.exists()
    project.save()
    assert sidewinder("check", path).exit_code == 0


def test_a_tiled_map_is_saved_as_a_new_level_with_its_pictures(edit, write, tmp_path, sidewinder):
    Image.new("RGB", (32, 16), "red").save(tmp_path / "sheet.png")
    size = {"tilewidth": 16, "tileheight": 16}
    sheet = {"image": "../sheet.png", "imagewidth": 32, "imageheight": 16, "columns": 2}
    tileset = {"firstgid": 1, "name": "s", "tilecount": 2, "margin": 0, "spacing": 0, **sheet}
    shape = {"width": 2, "height": 1}
    layer = {"type": "tilelayer", "name": "l", "data": [1, 2], "visible": True, "opacity": 1}
    tiled = {"orientation": "orthogonal", "layers": [layer | shape], "tilesets": [tileset | size]}
    path = write("maps/cave.tmj", json.dumps(tiled | size | shape))
    before, editor = path.read_bytes(), edit(path)
    editor.use("brush", (0, 0), ink=2)
    assert not any("missing" in mark.message for mark in editor.marks())
    editor.project.save()
    checked = json.loads(sidewinder("check", "--json", path.with_suffix(".toml")).stdout)
    assert path.read_bytes() == before and checked["tile_counts"] == {"2": 2}
    assert not any("missing" in problem["message"] for problem in checked["problems"])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"name = 'x'\n", "bad.toml:1: there is no map"),
        (b"\ntiles = [[1, 'a']]", "bad.toml:2: there is no map"),
        (b"[goal]\ntiles = '.'", "there is no map"),
        (b"tiles = ''", "there is no map"),
        (b"tiles = [[99999999999]]", "there is no map"),
        (b"tiles = '''\n..\n'''\nname = ", "bad.toml:4: name has no value"),
        (b"tiles = [[1] [2]]", "not valid TOML"),
        (b"tiles = '.'\n# \xff", "bad.toml:2: is not UTF-8"),
        (b"format = 2\ntiles = '.'", "Update the game"),
    ],
)
def test_a_file_that_cannot_be_edited_says_why(sidewinder, tmp_path, content, complaint):
    (tmp_path / "bad.toml").write_bytes(content)
    result = sidewinder("edit", tmp_path / "bad.toml")
    assert result.exit_code == 1 and complaint in result.stderr


def test_a_misspelt_name_starts_no_new_level(sidewinder):
    result = sidewinder("edit", "manr")
    assert result.exit_code == 1 and 'Did you mean "manor"' in result.stderr


def keep(editor, home):
    while not list(home.glob("recovery/*.json")):
        editor.project.do_chores(1.0)
        time.sleep(0.001)
    return next(home.glob("recovery/*.json"))


def test_kept_work_is_offered_once_its_editor_is_gone_and_still_guards_the_file(edit, home):
    editor = edit("\ufeff" + LEVEL.replace("\n", "\r\n"))
    editor.use("brush", (0, 0))
    kept = keep(editor, home)
    assert leftovers() == []

    kept.with_stem("of-a-killed-editor").write_bytes(kept.read_bytes())
    kept.with_stem("damaged").write_text("{")
    (leftover,) = leftovers()
    recovered = Project.recover(leftover)
    assert recovered.document.text() == editor.text and recovered.is_modified
    assert leftovers() == []
    recovered.file.target.write_text("newer")
    with pytest.raises(ChangedOnDisk):
        recovered.save()
    recovered.close()


@pytest.mark.parametrize("way", ["save", "undo"])
def test_nothing_is_kept_once_nothing_is_unsaved(edit, home, way):
    editor = edit(LEVEL)
    editor.use("brush", (0, 0))
    kept = keep(editor, home)
    {"save": editor.project.save, "undo": editor.toolbox.undo}[way]()
    editor.project.keep()
    assert not kept.exists()
