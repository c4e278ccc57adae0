"""The schema and the manual agree with the code."""

import json
import re
import tomllib

import jsonschema
import pytest

from game.loading import load_level
from game.testing import play_level
from game.util.folders import ASSETS, SHIPPED_LEVELS
from tools.reference import ROOT, generated_files

SCHEMA = json.loads((ASSETS / "level.schema.json").read_text(encoding="utf-8"))
MANUAL = (ROOT / "docs" / "levels.md").read_text(encoding="utf-8")
FIRST_LEVEL, *EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def is_valid(text, schema=SCHEMA):
    return jsonschema.Draft7Validator(schema).is_valid(tomllib.loads(text))


def test_the_generated_files_are_fresh():
    stale = [
        path.name for path, text in generated_files().items() if path.read_text("utf-8") != text
    ]
    assert not stale, "run: python -m tools.reference"


def test_the_schema_accepts_every_shipped_level():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    for path in SHIPPED_LEVELS.glob("*/*.toml"):
        text = path.read_text(encoding="utf-8")
        assert is_valid(text) or "\nmods = " in text, path  # it cannot know a mod's components


@pytest.mark.parametrize(
    "text",
    [
        "nmae = 'a'",
        "tile.4.friction = 11",
        "goal.colect = 1",
        "legend.ab = 1",
        "prefabs.a.Collider.on_wall = 'x'",
        "[[spawn]]\nHelth = {}",
    ],
)
def test_the_schema_rejects_slips(text):
    assert not is_valid(f"tiles = '.'\n{text}")


def test_the_schema_command_adds_the_components_of_mods(sidewinder, write):
    mod = write(
        "wind.py",
        """
        from dataclasses import dataclass

        @dataclass
        class Sail:
            push: float = 300.0

        def setup(mod):
            print("ahoy")
            mod.add_component(Sail)
    """,
    )
    level = "tiles = '.'\nprefabs.boat.Sail.push = 90"
    assert not is_valid(level, json.loads(sidewinder("schema").stdout))
    assert is_valid(level, json.loads(sidewinder("schema", "--mod", mod).stdout))


def test_the_first_level_has_ten_lines_and_can_be_won(sidewinder, write):
    path = write("first.toml", FIRST_LEVEL)
    assert len(FIRST_LEVEL.splitlines()) == 10
    assert sidewinder("check", path).stderr == ""
    game = play_level(path)
    game.hold("right", seconds=3)
    assert game.status == "won"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: text[:20])
def test_the_other_examples_load(write, example):
    text = example if re.search(r"^tiles =", example, re.MULTILINE) else f"tiles = '.'\n{example}"
    assert load_level(write("example.toml", text)).level.spawns
    assert is_valid(text)
