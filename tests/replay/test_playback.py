import base64
import json
import random
import textwrap
import zlib

import pytest
from PIL import Image

from game.level.catalogue import find_level
from game.loading import load_level
from game.modding.loading import LoadedMods
from game.replay.carried import unpack_level
from game.replay.file import read_replay, write_replay
from game.replay.origin import level_for
from game.replay.playback import Playback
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


def test_a_comment_or_a_new_name_is_no_change(sidewinder, write, tmp_path):
    digests = record(load_level(write("lane.toml", LEVEL)), tmp_path / "a.replay")
    level = write("lane.toml", LEVEL + "    # mine\n")
    level.write_text(level.read_text().replace("Lane", "Alley").replace("\n", "\r\n"))
    result = sidewinder("run", level, "--inputs", tmp_path / "a.replay")
    assert (result.exit_code, result.stderr) == (0, "") and digests[-1] in result.stdout


def test_another_final_digest_is_reported(sidewinder, write):
    result = sidewinder("run", "car", "--inputs", write("a.replay", "digest = 00\n3 up"))
    assert "ends otherwise than it was recorded" in result.stderr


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


def ending(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["digest"]


@pytest.mark.parametrize("now", [None, LEVEL.replace("@...", "@#.."), "not a level ="])
def test_a_replay_plays_as_recorded_whatever_became_of_its_level(sidewinder, write, tmp_path, now):
    level = write("lane.toml", LEVEL)
    digests = record(load_level(level), tmp_path / "lane.replay")
    write("lane.toml", now) if now else level.unlink()
    result = sidewinder("run", tmp_path / "lane.replay")
    assert (ending(result), result.stderr) == (digests[-1], "")


def test_it_outlives_a_change_to_a_built_in_prefab(sidewinder, write, tmp_path, monkeypatch):
    digests = record(load_level(write("lane.toml", LEVEL)), tmp_path / "a.replay")
    walker = LoadedMods().registry.definitions.prefabs["walker"][0].table
    monkeypatch.setitem(walker, "Walk", {"speed": 10})
    assert ending(sidewinder("run", tmp_path / "a.replay")) == digests[-1]
    changed = sidewinder("run", tmp_path / "lane.toml", "--inputs", tmp_path / "a.replay")
    assert ending(changed) != digests[-1] and "the level has changed" in changed.stderr


@pytest.mark.parametrize("name", ["calm", "calm copy #2, [é]"])
def test_a_changed_mod_gets_a_warning_and_the_replay_plays(sidewinder, write, tmp_path, name):
    write(f"home/mods/{name}.py", MOD)
    digests = record(load_level(write("lane.toml", LEVEL), [name]), tmp_path / "a.replay")
    write(f"home/mods/{name}.py", MOD + "X = 1")
    result = sidewinder("run", tmp_path / "a.replay")
    assert ending(result) == digests[-1] and f'mod "{name}" has changed' in result.stderr


def test_a_replay_holds_nothing_of_its_makers_machine(sidewinder, write, tmp_path):
    picture = tmp_path / "alice" / "hero.png"
    own = f"images.hero = '{picture}'\nprefabs.walker.Sprite.image = 'hero'\n"
    level = write("alice/lane.toml", textwrap.dedent(LEVEL) + own)
    Image.new("RGB", (4, 4)).save(picture)
    digests = record(load_level(level, [str(write("alice/calm.py", MOD))]), tmp_path / "a.replay")
    replay = read_replay(tmp_path / "a.replay")
    assert "alice" not in replay.path.read_text() + str(unpack_level(replay).table)
    result = sidewinder("run", replay.path, "--mod", write("calm.py", MOD))
    assert (ending(result), result.stderr) == (digests[-1], "")


def test_a_level_that_plays_the_same_lends_the_replay_its_looks(write, tmp_path):
    record(load_level(write("lane.toml", LEVEL)), tmp_path / "a.replay")
    write("lane.toml", LEVEL.replace("Lane", "Alley"))
    assert level_for(read_replay(tmp_path / "a.replay")).level.settings.name == "Alley"


@pytest.mark.parametrize(
    "play", ["eJyd", "!", base64.b64encode(zlib.compress(b" " * 2**26)).decode()], ids=len
)
def test_a_damaged_or_outsize_level_in_a_replay_is_refused(sidewinder, write, play):
    result = sidewinder("run", write("a.replay", f"play = {play}\n3 up"))
    assert result.exit_code == 1 and "a.replay: its play line is damaged" in result.stderr
