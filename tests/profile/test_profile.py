import json
import os
import subprocess
import sys

import pytest

from game.level.catalogue import find_level
from game.profile.progress import Medal, Par, award, load_progress, medal_for
from game.profile.records import Records
from game.profile.settings import UserSettings, load_settings
from game.replay.file import Replay, write_replay
from game.util.files import FileError, write_atomically


def run(status, ticks, score=0, fingerprint="a"):
    return Replay([(ticks, {})], status=status, score=score, fingerprint=fingerprint)


def test_a_win_beats_a_loss_and_a_faster_win_beats_a_slower():
    records = Records.of(find_level("car"), [])
    runs = [
        run("lost", 9, 3),
        run("lost", 9, 2),
        run("won", 90),
        run("lost", 5, 99),
        run("won", 80),
        run("won", 85),
    ]
    assert [records.add(each) for each in runs] == [True, False, True, False, True, False]
    assert (records.read("best").ticks, records.read("last").ticks) == (80, 85)


def test_the_best_run_of_an_earlier_version_of_a_level_is_kept_aside():
    records = Records.of(find_level("car"), [])
    records.add(run("won", 10))
    assert records.add(run("lost", 5, fingerprint="b"))
    assert "status = won" in next(records.folder.glob("best-*.replay")).read_text()


def test_two_running_copies_both_keep_their_medals():
    code = (
        "import sys, pathlib; from game.profile.progress import *\n"
        "for n in range(25): award(pathlib.Path(f'{sys.argv[1]}{n}.toml'), Medal.GOLD)"
    )
    copies = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert len(load_progress()[0].medals) == 50


def test_a_medal_is_never_taken_back():
    for medal in (Medal.SILVER, Medal.BRONZE):
        award(find_level("car"), medal)
    assert load_progress()[0].medal(find_level("car")) == Medal.SILVER


def test_medals_go_by_the_winning_run_beside_the_level(tmp_path):
    write_replay(tmp_path / "a.replay", run("won", 100, score=16))
    by_time, by_score = (Par.of(tmp_path / "a.toml", each) for each in (False, True))
    assert [medal_for(run("won", ticks), by_time) for ticks in (110, 111, 160, 161)] == [3, 2, 2, 1]
    assert [medal_for(run("won", 100, score), by_score) for score in (15, 10, 9)] == [3, 2, 1]
    assert medal_for(run("lost", 1), by_time) == Medal.NONE


def test_settings_survive_a_restart():
    UserSettings(music_volume=20, keys={"up": ["Z"]}).save()
    assert load_settings() == (UserSettings(music_volume=20, keys={"up": ["Z"]}), "")


@pytest.mark.parametrize(
    "data",
    [b"", b'{"mods": 3}', b"\xff\xfe{", b'{"format": 99}', b'{"game_speed": 0}', b"[" * 9999],
)
def test_damaged_settings_are_set_aside_and_leave_progress_alone(home, data):
    award(find_level("car"), Medal.GOLD)
    (home / "settings.json").write_bytes(data)
    settings, notice = load_settings()
    (aside,) = home.glob("settings-*.json")
    assert settings == UserSettings() and aside.name in notice and aside.read_bytes() == data
    assert json.loads((home / "progress.json").read_text())["medals"] == {"classic/car": 3}


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, os.strerror(28))

    path = tmp_path / "a.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_atomically(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
