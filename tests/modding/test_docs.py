"""docs/modding.md says what is so."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from game import api
from tools.api_reference import exports, public_members

MANUAL = (Path(__file__).parents[2] / "docs" / "modding.md").read_text(encoding="utf-8")


@pytest.fixture
def tutorial(write, tmp_path, monkeypatch):
    """Each block of code starts with the name of its file."""
    for text in re.findall(r"```(?:python|toml)\n(.*?)```", MANUAL, re.DOTALL):
        write(text.splitlines()[0].removeprefix("# "), text)
    monkeypatch.chdir(tmp_path)


def test_the_tutorials_tests_pass(tutorial):
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert "2 passed" in done.stdout, done.stdout


def test_the_tutorials_commands_succeed(tutorial, sidewinder):
    commands = re.findall(r"^sidewinder ((?:check|run) .*)", MANUAL, re.MULTILINE)
    results = [sidewinder(*command.split()) for command in commands]
    assert [(result.exit_code, result.stderr) for result in results] == [(0, "")] * 2


def test_every_export_has_a_docstring():
    assert [name for name, entry in exports().items() if not entry.meaning] == []


def test_every_call_of_mod_has_a_docstring():
    calls = {name for name in dir(api.Mod) if not name.startswith("_")}
    assert calls - {each.name for each in public_members("mod")} == set()


@pytest.mark.parametrize(
    "owner", ["world", "mod", "draw", "world.tiles", "world.random", "world.camera"]
)
def test_every_call_that_the_manual_names_is_public(owner):
    named = set(re.findall(rf"(?<![\w.]){re.escape(owner)}\.(\w+)", MANUAL))
    assert named - {each.name for each in public_members(owner)} == set()
