import random

import pytest

from game.level.catalogue import find_level
from game.loading import load_level
from game.replay.file import read_replay, write_replay
from game.replay.playback import Playback, level_for
from game.replay.session import Session

LEVEL = """
    name = "Lane"
    tiles = "@...*"
    legend = { "@" = { prefab = "walker", player = 1 }, "*" = { prefab = "apple" } }
"""
MOD = "def setup(mod):\n    pass\n"


def record(loaded, path, ticks=200):
    """Gives the digest after each tick."""
    session, chance = Session(loaded, seed=4), random.Random(1)
    digests = [session.world.digest()]
    for _ in range(ticks):
        session.step({1: ("fire", chance.choice(["left", "right"]))})
        digests.append(session.world.digest())
    write_replay(path, session.replay())
    return digests


def test_seeking_anywhere_shows_the_world_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr("game.replay.playback._MOST_SAVED", 3)
    digests = record(load_level(find_level("shooter")), tmp_path / "a.replay", ticks=400)
    replay = read_replay(tmp_path / "a.replay")
    playback = Playback(level_for(replay), replay)
    for tick in (130, 5, 400, 0, 399, 61, 240, 400):
        while playback.world.tick != tick:
            playback.move_towards(tick)
        assert playback.world.digest() == digests[tick]
    assert playback.is_over and not playback.has_drifted


@pytest.mark.parametrize("command", ["watch", "run"])
@pytest.mark.parametrize(
    ("file", "text", "named"),
    [
        ("lane.toml", LEVEL.replace("@...", "@..."[:-1] + "#"), "the level"),
        ("home/mods/calm.py", MOD + "X = 1", 'mod "calm"'),
    ],
)
def test_a_changed_level_or_mod_is_reported(
    sidewinder, write, tmp_path, command, file, text, named
):
    write("home/mods/calm.py", MOD)
    level, path = write("lane.toml", LEVEL), tmp_path / "a.replay"
    record(load_level(level, ["calm"]), path)
    write(file, text)
    result = sidewinder(*(["watch"] if command == "watch" else ["run", level, "--inputs"]), path)
    assert result.exit_code == 1 and f"{named} changed since" in result.stderr


def test_a_comment_or_a_new_name_is_no_change(sidewinder, write, tmp_path):
    digests = record(load_level(write("lane.toml", LEVEL)), tmp_path / "a.replay")
    level = write("lane.toml", LEVEL + "    # mine\n")
    level.write_text(level.read_text().replace("Lane", "Alley").replace("\n", "\r\n"))
    result = sidewinder("run", level, "--inputs", tmp_path / "a.replay")
    assert (result.exit_code, result.stderr) == (0, "") and digests[-1] in result.stdout


def test_another_final_digest_is_reported(sidewinder, write):
    result = sidewinder("run", "car", "--inputs", write("a.replay", "digest = 00\n3 up"))
    assert "another state than its digest" in result.stderr


@pytest.mark.parametrize("command", [["watch"], ["run", "car", "--inputs"]])
def test_a_missing_mod_is_blamed_on_the_replay_that_names_it(sidewinder, write, command):
    result = sidewinder(*command, write("a.replay", "level = car\nmods = absent\n3 up"))
    assert result.exit_code == 1
    assert 'a.replay: the replay needs an unknown mod "absent"' in result.stderr


def test_a_replay_cannot_have_code_run_by_naming_its_path(sidewinder, write):
    mod = write("loud.py", "print('it ran')\n" + MOD)
    result = sidewinder("run", "car", "--inputs", write("a.replay", f"mods = {mod}\n3 up"))
    assert result.exit_code == 1 and "it ran" not in result.output


def test_any_path_to_a_replays_mod_stands_in_for_its_name(sidewinder, write):
    mod, replay = write("calm/__init__.py", MOD), write("a.replay", "mods = calm\n3 up")
    assert sidewinder("run", "car", "--inputs", replay, "--mod", mod).exit_code == 0
