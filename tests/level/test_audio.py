"""A level's own sounds and music."""

import numpy as np
import pytest

from game.editor.project import Project
from game.loading import load_level
from game.replay.carried import unpack_level
from game.replay.session import Session
from tests.view.audio.listening import save, tone

PLAIN = """
tiles = "@*."
legend = { "@" = { prefab = "walker", player = 1 }, "*" = { prefab = "apple" } }
"""
OWN = f"""music = "Tune.OGG"{PLAIN}
prefabs.apple.Food.sound = "crunch"
[sounds]
crunch = "effects/crunch.mp3"
bump = "thud.wav"
"""
FILES = ("Tune.OGG", "effects/crunch.mp3", "thud.wav")


@pytest.fixture
def level(write, tmp_path):
    (tmp_path / "effects").mkdir()
    for name in FILES:
        save(tmp_path / name, tone(440, 0.2))
    return write("level.toml", OWN)


def test_they_join_and_replace_those_of_the_game_for_this_level_alone(level, write, sidewinder):
    own = load_level(level).mods.registry.definitions
    found = [own.music["Tune.OGG"], own.sounds["crunch"], own.sounds["bump"]]
    assert found == [level.parent / name for name in FILES]
    other = load_level(write("other.toml", PLAIN)).mods.registry.definitions
    assert "crunch" not in other.sounds and other.sounds["bump"].name == "bump.wav"
    assert sidewinder("check", level).stderr == ""


def test_they_are_no_part_of_play_or_of_a_replay(level, write):
    loaded, plain = load_level(level), load_level(write("plain.toml", PLAIN))
    assert loaded.fingerprint == plain.fingerprint
    (session := Session(loaded)).step({})
    carried = unpack_level(session.replay())
    assert not carried.table.keys() & {"music", "sounds"}
    assert load_level(carried).fingerprint == plain.fingerprint


def test_a_level_whose_files_are_missing_warns_and_plays(write, sidewinder):
    done = sidewinder("run", write("level.toml", OWN), "--inputs", write("in.txt", "30 right"))
    assert '"score": 1' in done.stdout
    assert 'level.toml:1: warning: the audio file "Tune.OGG" is missing' in done.stderr


def test_a_copy_saved_elsewhere_brings_them_along(level, tmp_path):
    project = Project.open(level)
    project.save(project.file.renamed("elsewhere/copy"))
    project.close()
    assert all((tmp_path / "elsewhere" / name).is_file() for name in FILES)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("music = '../a.ogg'", "outside the level's folder"),
        ("sounds.eat = '/a.wav'", "outside the level's folder"),
        ("music = 'a.flac'", "must end in .wav, .ogg or .mp3"),
        ("sounds.eat = 'a.m4a'", "a WAV, Ogg or MP3 file"),
        ("sounds.eat = 3", "a WAV, Ogg or MP3 file"),
        ("sounds = 'a.wav'", "must be a table like [sounds]"),
        ("prefabs.apple.Food.sound = 'a.wav'", "name it under [sounds]"),
        ("sounds = {" + ",".join(f"s{n} = 'a.wav'" for n in range(65)) + "}", "limit of 64"),
        ("music = 'huge.wav'", "limit of 16 MB"),
    ],
)
def test_a_bad_entry_is_an_error(errors, tmp_path, line, words):
    with (tmp_path / "huge.wav").open("wb") as file:
        file.truncate(17 << 20)
    (error,) = errors(f"tiles = '.'\n{line}")
    assert error.startswith("2: ") and words in error


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "cannot be played: save it as WAV, Ogg Vorbis or MP3"),
        (lambda file: file.write_text("<html>"), "cannot be played"),
        (lambda file: save(file, np.zeros(4800), 48_000, format="OGG", subtype="OPUS"), "Vorbis"),
        (lambda file: save(file, np.zeros(0)), "holds no sound"),
        (lambda file: save(file, np.zeros(61 * 8000), 8000), "is longer than the limit of 60 s"),
    ],
    ids=["empty", "a web page", "Opus", "no frames", "too long"],
)
def test_check_names_a_file_that_would_not_play(level, sidewinder, spoil, words):
    spoil(level.with_name("thud.wav"))
    done = sidewinder("check", level)
    assert 'level.toml:8: warning: the audio file "thud.wav" ' in done.stderr
    assert words in done.stderr and done.exit_code == 0
