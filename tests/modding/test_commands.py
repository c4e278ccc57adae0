"""sidewinder mod new, and sidewinder mod list."""

import importlib.util
import re
import subprocess
import sys

import pytest


def test_a_new_mod_checks_clean_and_passes_its_tests_as_printed(sidewinder, tmp_path):
    printed = sidewinder("mod", "new", "apple_magnet").stdout
    assert "sidewinder play apple_magnet" in printed
    check = sidewinder("check", "apple_magnet")
    assert (check.exit_code, check.stderr) == (0, "")
    command = re.search("Test it: (.*)", printed)[1]
    done = subprocess.run(command, shell=True, capture_output=True, text=True, cwd=tmp_path)
    assert "2 passed" in done.stdout, done.stdout


def test_two_new_mods_work_together(sidewinder):
    for name in ("first", "second"):
        sidewinder("mod", "new", name)
    assert sidewinder("run", "first", "--mod", "second", "--ticks", 5).exit_code == 0


def test_without_pytest_it_says_how_to_get_it(sidewinder, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert re.search("pip install .*pytest", sidewinder("mod", "new", "mine").stdout)


@pytest.mark.parametrize("file", ["mine/__init__.py", "mine.py", "mine/notes.txt", "mine"])
def test_nothing_is_overwritten(sidewinder, write, home, file):
    path = write(f"home/mods/{file}", "# my work")
    result = sidewinder("mod", "new", "mine")
    assert result.exit_code == 1 and "mine" in result.stderr
    assert [each.read_text() for each in home.rglob("*") if each.is_file()] == ["# my work"]
    assert path.exists()


@pytest.mark.parametrize(
    "name",
    ["My Mod", "../up", "1st", "gusts", "manor", "health", "json", "class", "none", "test_a"],
)
def test_a_name_that_would_not_work_is_refused(sidewinder, home, name):
    result = sidewinder("mod", "new", name)
    assert result.exit_code == 1 and f'"{name}"' in result.stderr
    assert not home.exists()


def test_the_list_says_what_and_where_without_running_it(sidewinder, write):
    path = write("home/mods/mine.py", '"""Does little."""\nraise SystemExit(9)')
    write("home/mods/torn.py", "def (")
    result = sidewinder("mod", "list")
    assert result.exit_code == 0
    assert f"mine (user)  Does little.\n    {path}\n" in result.stdout
    assert "torn (user)  It cannot be read" in result.stdout
    assert "gusts (example)" in result.stdout


def test_these_commands_load_neither_arcade_nor_numba():
    code = """
import sys
from game.cli import main
for args in ("mod --help", "mod new mine", "mod list"):
    main(args.split(), standalone_mode=False)
try:
    main(["check", "mine", "gravity_wells"])
finally:
    print("loaded:", {"arcade", "numba"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.endswith("loaded: set()\n"), done.stderr
