"""Any name or text is shown, as text."""

import json
import os
import subprocess
import sys
import time

import pytest

from game.editor.project import Project
from game.editor.recovery import leftovers
from game.loading import load_level
from game.replay.file import write_replay
from game.replay.session import Session
from tests.view.scripting import in_window

LEVEL = 'tiles = "@.."\nlegend."@" = { prefab = "walker", player = 1 }\n'
ESCAPES = r"""
tiles = "..\u001b.."
"\u001b[2Jkey" = 1
[[spawn]]
prefab = "\u001b]0;title\u0007\u009b31m\rx"
at = [0, 0]
"""


@pytest.fixture
def latin_1(home):
    """One of the user's levels, whose file's name is not UTF-8."""
    if sys.platform != "linux":
        pytest.skip("other systems allow no such name")
    path = home / "levels" / os.fsdecode(b"caf\xe9.toml")
    path.parent.mkdir(parents=True)
    path.write_text(LEVEL)
    return path


def game(*args, encoding, cwd):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    command = [sys.executable, "-m", "game", *args]
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True)


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("cp1252", rb"poziom_\u017c"), ("ascii", rb"poziom_\u017c"), ("cp1250", b"poziom_\xbf")],
)
def test_a_name_is_shown_in_any_encoding(write, tmp_path, encoding, shown):
    done = game("check", write("poziom_ż.toml", LEVEL).name, encoding=encoding, cwd=tmp_path)
    assert (done.returncode, done.stdout.strip()) == (0, shown + b".toml: ok")


def test_the_schema_is_utf_8_in_any_encoding(tmp_path):
    assert json.loads(game("schema", encoding="utf-16", cwd=tmp_path).stdout.decode())["title"]


@pytest.mark.parametrize("command", ["check", "run", "solve", "play", "screenshot -o a.png"])
def test_control_characters_are_spelt_out(sidewinder, write, command):
    shown = sidewinder(*command.split(), write("escape.toml", ESCAPES)).stderr
    assert r'unknown key "\x1b[2Jkey"' in shown and r'"\x1b]0;title\x07\x9b31m\rx"' in shown


def test_a_mod_reaches_the_terminal_only_as_text(sidewinder, write):
    mod = write("home/mods/loud.py", '"""\\x1b[2J"""\ndef setup(mod): print("\\x1b[31m")')
    assert r"loud (user)  \x1b[2J" in sidewinder("mod", "list").stdout
    assert sidewinder("check", "car", "--mod", mod).stderr == "\\x1b[31m\n"


def test_a_name_that_is_not_utf_8_is_checked(sidewinder, latin_1):
    assert sidewinder("check", latin_1).stdout.endswith("caf\\udce9.toml: ok\n")


def test_a_run_with_a_mod_whose_name_is_not_utf_8_is_kept(latin_1, write, sidewinder, tmp_path):
    mod = write(f"home/mods/{latin_1.stem}.py", "def setup(mod): pass")
    (session := Session(load_level(latin_1, [str(mod)]))).step({})
    write_replay(tmp_path / "a.replay", session.replay())
    played = sidewinder("run", tmp_path / "a.replay")
    assert played.stderr == "" and json.loads(played.stdout)["tick"] == 1


def test_unsaved_work_is_kept_under_a_name_that_is_not_utf_8(latin_1, home):
    project = Project.open(latin_1)
    project.document.set(("tile_size",), 40)
    project.document.commit()
    while not (kept := list(home.glob("recovery/*.json"))):
        project.do_chores(1.0)
        time.sleep(0.001)
    kept[0].with_stem("of-a-killed-editor").write_bytes(kept[0].read_bytes())
    project.close()
    assert [each.work.file.target for each in leftovers()] == [latin_1]


def test_the_window_lists_plays_and_edits_a_name_that_is_not_utf_8(display, latin_1):
    in_window(
        display,
        rf"""
        import arcade
        from pathlib import Path
        from game.editor.project import Project
        from game.view.editor.screen import EditorScreen
        from game.view.library.library import library_of
        from game.view.screens.levels import LevelsScreen
        path = Path({str(latin_1)!a})
        window.notices.warn(f"{{path}}: \0\x1b")
        window.push(LevelsScreen(window))
        while not library_of(window).is_listed:
            frames()
        frames(9)
        window.on_key_press(arcade.key.LEFT, 0)  # round to the last
        window.on_key_press(arcade.key.ENTER, 0)
        assert r"caf\udce9" in frames()
        window.on_key_press(arcade.key.RIGHT, 0)
        assert "playing" in frames()
        window.pop()
        window.push(EditorScreen(window, Project.open(path)))
        assert r"caf\udce9" in frames()
        """,
    )
