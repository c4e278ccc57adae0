"""Pictures from files, packs, and maps that are not the level's own text."""

import os
from dataclasses import replace
from zipfile import ZipFile

import pytest
from PIL import Image

from game.editor import media, packing, things
from game.editor.solving_process import Search
from game.level.catalogue import find_level
from game.level.pack import pack_of
from game.loading import load_level
from game.packs import install_pack
from game.replay.file import write_replay
from game.util.errors import GameError

ROOM = """
    tiles = "@.*"
    legend = { "@" = { prefab = "walker", player = 1 }, "*" = { prefab = "apple" } }
"""
CAVE = """<map orientation="orthogonal" width="3" height="1" tilewidth="30" tileheight="30">
<layer name="ground" width="3" height="1"><data encoding="csv">0,0,0</data></layer>
<objectgroup><object class="apple" x="75" y="15"><point/></object></objectgroup></map>"""


def picture(path, colour):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", (8, 8), colour).save(path)
    return path


def add(editor, file):
    return editor.do(media.add_picture, editor.project.board, editor.project.file, file)


def test_a_picture_is_copied_beside_the_level_and_replaces_no_file_and_no_name(edit, tmp_path):
    editor, theirs = edit(ROOM), picture(tmp_path / "apple.png", "blue").read_bytes()
    mine = picture(tmp_path / "downloads" / "apple.png", "red")
    assert add(editor, mine) == add(editor, mine) == "apple-2"
    assert add(editor, tmp_path / "apple.png") == "apple_2"
    assert editor.table["images"] == {"apple-2": "apple-2.png", "apple_2": "apple.png"}
    assert (tmp_path / "apple.png").read_bytes() == theirs
    assert (tmp_path / "apple-2.png").read_bytes() == mine.read_bytes()


def test_what_is_no_picture_is_refused_and_not_copied(edit, tmp_path):
    fake = picture(tmp_path / "downloads" / "fake.png", "red")
    fake.write_text("text")
    with pytest.raises(GameError, match="is not a PNG"):
        add(edit(ROOM), fake)
    assert not (tmp_path / "fake.png").exists()


def test_a_copy_of_a_shipped_level_shows_a_picture_before_it_is_saved(edit, tmp_path, home):
    editor = edit(find_level("manor"))
    editor.do(editor.forms.add_prefab_showing, add(editor, picture(tmp_path / "hero.png", "red")))
    assert editor.project.load_level().level.images["hero"].file == home / "levels" / "hero.png"


def test_a_level_goes_into_a_pack_whose_zip_plays_elsewhere(edit, tmp_path, monkeypatch):
    editor = edit(ROOM)
    editor.use("select", (2, 0))
    editor.enter("This apple", "image", add(editor, picture(tmp_path / "x" / "gem.png", "red")))
    packing.put_in(editor.project, packing.folder_for("My caves!"), "My caves!", "first")
    (pack,) = packing.own_packs()
    packing.add_new_level(pack, pack.folder / "second.toml")
    pack = pack_of(editor.project.file.target)
    packing.change(pack, author="me", levels=pack.levels[::-1])
    output, _ = packing.write_zip(pack)

    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path / "elsewhere"))
    install_pack(output)
    installed = pack_of(level := find_level("my_caves/first"))
    assert (installed.name, installed.author) == ("My caves!", "me")
    assert [each.stem for each in installed.levels] == ["second", "first"]
    assert load_level(level).level.images["gem"].file.is_relative_to(tmp_path / "elsewhere")


def test_a_level_does_not_take_a_packs_other_picture_of_the_same_name(edit, tmp_path):
    editor = edit(ROOM)
    add(editor, picture(tmp_path / "gem.png", "red"))
    picture(tmp_path / "caves" / "gem.png", "blue")
    with pytest.raises(GameError, match=r"gem\.png: is not the file of that name"):
        packing.put_in(editor.project, tmp_path / "caves", "Caves", "first")
    assert not list((tmp_path / "caves").glob("*.toml"))


def test_a_level_has_what_its_pack_shares(edit, write):
    write(
        "pack.toml",
        'levels = ["level"]\nlegend.g = { prefab = "gem" }\nprefabs.gem.extends = "apple"',
    )
    editor = edit('tiles = "gg."')
    editor.use("select", (0, 0))
    editor.enter("Food", "points", "4")
    assert [thing.entry.get("Food") for thing in editor.things()] == [{"points": 4}, None]
    assert "error" not in [mark.severity for mark in editor.marks()]


def test_a_size_stays_a_size_until_the_floor_is_painted(edit):
    editor = edit("size = [ 3, 2 ]  # the mod fills it\nfloor = 4\n")
    editor.use("brush", (0, 0), ink="apple")
    assert editor.text.startswith("size = [ 3, 2 ]  # the mod fills it\n")
    editor.enter("Size", "rows", "1", "level")
    assert editor.text.startswith("size = [3, 1]  # the mod fills it\n")
    editor.use("brush", (2, 0), ink=3)
    assert editor.table["tiles"] == [[4, 4, 3]] and "size" not in editor.table


def test_a_player_of_the_map_is_not_taken_for_a_spawn_of_the_level(edit, write):
    write("cave.tmx", CAVE.replace("apple", "walker"))
    editor = edit('map = "cave.tmx"\nspawn = [{ prefab = "rock", at = [0, 0] }]')
    spawns = editor.project.load_level((1, 0)).level.spawns
    assert [(each.blueprint.prefab, each.x) for each in spawns] == [("rock", 15), ("walker", 75)]


def test_a_map_that_stays_in_tiled_is_shown_followed_and_left_alone(edit, write):
    cave, text = write("cave.tmx", CAVE), 'map = "cave.tmx"  # theirs\n'
    editor = edit(text)
    assert [(each.name, each.spot) for each in things.of_linked_map(editor.document)] == [
        ("apple", (2, 0))
    ]
    with pytest.raises(GameError, match=r"The ground is in cave\.tmx"):
        editor.use("brush", (0, 0), ink=3)
    editor.toolbox.cancel()
    editor.use("brush", (0, 0), ink="walker")
    cave.write_text(CAVE.replace('width="3"', 'width="4"').replace("0,0,0", "0,0,0,0"))
    os.utime(cave, (1, 1))
    editor.project.do_chores(1)
    assert editor.document.size == (4, 1)
    assert sorted(s.blueprint.prefab for s in editor.project.load_level().level.spawns) == [
        "apple",
        "walker",
    ]
    editor.toolbox.undo()
    assert (editor.text, editor.document.size) == (text, (4, 1))


def test_the_bots_win_sets_the_medals_and_travels_in_the_zip(edit, tmp_path):
    editor = edit(ROOM + "    goal = { collect = 1 }\n")
    packing.put_in(editor.project, tmp_path / "gift", "Gift", "room")
    level, search = editor.project.file.target, Search()
    with pytest.raises(GameError, match="F6"):
        packing.set_medals(level, None)
    found = search.answer(".", editor.project.source(), ())
    while not found.report:
        found = search.answer()
    path = packing.set_medals(level, found.win)
    output, warnings = packing.write_zip(pack_of(level))
    with ZipFile(output) as archive:
        assert "room.replay" in archive.namelist() and not warnings
    write_replay(path, replace(found.win, made_by=""))
    with pytest.raises(GameError, match="somebody's own run"):
        packing.set_medals(level, found.win)
