"""Replays of format 1, as they were shipped, end as they were recorded."""

import json
import re
import shutil
from pathlib import Path

import pytest

from game.level.catalogue import levels_named
from game.loading import load_level
from game.replay.file import read_replay
from game.replay.released import released_level, released_tables

HERE = Path(__file__).parent
CHANGELOG = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")


def named_under(heading):
    return re.findall(r"`(\w+)`", CHANGELOG.partition(heading)[2].partition("\n#")[0])


@pytest.mark.parametrize("file", sorted(HERE.glob("released/*.replay")), ids=lambda path: path.stem)
def test_alone_in_a_folder_it_ends_as_recorded(sidewinder, tmp_path, file):
    replay, result = read_replay(file), sidewinder("run", shutil.copy(file, tmp_path))
    state = json.loads(result.stdout)
    is_same = [state[key] for key in ("status", "score", "tick")] == [
        "won",
        replay.score,
        replay.ticks,
    ]
    assert is_same != (file.stem in named_under("Replays that end differently"))
    assert ("ends otherwise" in result.stderr) != is_same


def test_it_plays_although_its_level_is_gone(sidewinder, monkeypatch):
    monkeypatch.setattr("game.replay.origin.levels_named", lambda name: [])
    result = sidewinder("run", HERE / "released/snake8.replay")
    assert (json.loads(result.stdout)["status"], result.stderr) == ("won", "")


@pytest.mark.parametrize("name", released_tables())
def test_a_shipped_level_keeps_its_records_unless_the_changelog_says_otherwise(name):
    (level,) = levels_named(name)
    is_same = load_level(level).fingerprint == load_level(released_level(name)).fingerprint
    assert is_same != (level.stem in named_under("Levels that play differently"))
