"""docs/modding.md says what is so."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from game import api
from game.testing import play

MANUAL = (Path(__file__).parents[2] / "docs" / "modding.md").read_text(encoding="utf-8")
QUOTED = " ".join(re.findall(r"`([^`\n]+)`", MANUAL))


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


def test_the_column_example_makes_things_fall(tutorial):
    game = play("@", "spawn = [{ at = [0, 0], Heavy = {} }]", mods=["heavy.py"])
    game.wait(seconds=1)
    assert game.world.columns(api.Velocity).y.max() == pytest.approx(200)


@pytest.mark.parametrize("phase", api.Phase)
def test_the_built_in_systems_are_listed_in_order(phase):
    names = [f"`{system.name}`" for system in play("@").world.systems if system.phase == phase]
    row = re.search(rf"^\| `{phase.name}` \|.*\| (.*) \|$", MANUAL, re.MULTILINE)
    assert row[1] == ", ".join(names)


def test_every_public_name_is_in_the_reference():
    calls = [name for name in vars(api.Mod) if not name.startswith("_")]
    assert {*api.__all__, *calls} - set(re.findall(r"\w+", QUOTED)) == set()


def test_every_call_in_the_reference_exists():
    game = play("@")
    for name, owner in {"world": game.world, "game": game}.items():
        named = set(re.findall(rf"\b{name}\.(\w+)", QUOTED)) - {"api", "testing"}
        assert named - set(dir(owner)) == set()
