"""Records and medals follow a level's play, and none is ever lost."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.editor.project import Project
from game.editor.recovery import leftovers
from game.level.catalogue import entry_of, find_level
from game.level.lineup import with_lineup
from game.level.source import Source
from game.loading import load_level
from game.profile.medals import Medal, Par, medal_for
from game.profile.progress import Progress
from game.profile.records import Records
from game.profile.settings import UserSettings, load_settings
from game.profile.standings import Standings
from game.replay.file import Replay, read_replay, write_replay
from game.replay.origin import level_for
from game.replay.session import Session
from game.view.ui.results import Award
from tests.keeping import keep_run

RELEASED_HOME = Path(__file__).with_name("released_home")
LANE = (RELEASED_HOME / "levels" / "lane.toml").read_text(encoding="utf-8")
WIN = [{1: ("right",)}] * 99


def played(level, actions, stepped=False):
    """What the result box says."""
    session = Session(load_level(level))
    session.was_stepped = stepped
    for each in actions:
        if session.world.status == "playing":
            session.step(each)
    return keep_run(session)


def standing(level, **settings):
    """The medal and the best run's ticks, as the level list shows them."""
    shown = Standings(UserSettings(**settings)).of(entry_of(level))
    return shown.medal, shown.best and shown.best.ticks


def run(status, ticks, score=0):
    return Replay([(ticks, {})], status=status, score=score)


def test_only_a_win_is_a_best_and_a_faster_one_is_better(tmp_path):
    records = Records(tmp_path, has_goal=True)
    runs = [run("lost", 9, 3), run("playing", 9, 5), run("won", 90), run("won", 80), run("won", 85)]
    assert [records.add(each) for each in runs] == [False, False, True, True, False]
    assert (records.read("best").ticks, records.read("last").ticks) == (80, 85)


def test_without_a_goal_the_best_is_the_highest_score(tmp_path):
    records = Records(tmp_path, has_goal=False)
    runs = [run("playing", 3), run("lost", 9, 3), run("lost", 9, 2), run("playing", 5, 4)]
    assert [records.add(each) for each in runs] == [False, True, False, True]


def test_a_damaged_best_is_kept_aside_and_a_newer_one_left_alone(write, tmp_path):
    best, records = write("best.replay", "format = 9"), Records(tmp_path, has_goal=True)
    assert not records.add(run("won", 9)) and best.read_text() == "format = 9"
    best.write_text("oops")
    assert records.add(run("won", 9)) and best.with_stem("best-2").read_text() == "oops"


def test_a_stepped_run_sets_no_record(write):
    level = write("lane.toml", LANE)
    assert played(level, WIN, stepped=True) == Award(note="A run that was stepped sets no record.")
    assert standing(level) == (Medal.NONE, None)


def test_a_new_tint_keeps_the_records_and_each_version_has_its_own(write):
    level = write("lane.toml", LANE)
    assert played(level, WIN) == Award(Medal.BRONZE, is_best=True)
    write("lane.toml", LANE + "[prefabs.apple]\nSprite = { tint = 0xFF0000 }")
    assert played(level, WIN[:3]) == Award() and standing(level) == (Medal.BRONZE, 41)
    write("lane.toml", LANE.replace("@...*", "@*..."))
    assert standing(level) == (Medal.NONE, None) and played(level, WIN).is_best
    write("lane.toml", LANE)
    assert standing(level) == (Medal.BRONZE, 41)


def test_records_follow_a_level_and_not_its_name(write, home, tmp_path, monkeypatch):
    played(write("home/levels/lane.toml", LANE), WIN)
    moved = home.rename(tmp_path / "moved")
    monkeypatch.setenv("SIDEWINDER_HOME", str(moved))
    renamed = (moved / "levels/lane.toml").rename(moved / "levels/alley.toml")
    other = write("moved/levels/lane.toml", LANE.replace("@...*", "@..*"))
    assert (standing(other), standing(renamed)) == ((Medal.NONE, None), (Medal.BRONZE, 41))


def test_the_list_runs_no_mod_that_was_never_turned_on(write, capsys):
    write("home/mods/loud.py", "print('it ran')\ndef setup(mod): pass")
    level = write("lane.toml", "mods = ['loud']\n" + LANE)
    assert standing(level) == (Medal.NONE, None) and capsys.readouterr().out == ""
    played(level, WIN)
    assert standing(level) == (Medal.BRONZE, 41)


def test_two_running_copies_both_keep_their_medals(home):
    code = (
        "import sys, pathlib; from game.profile.progress import *; from game.loading import *\n"
        "progress, rate = Progress(), f'tick_rate = {sys.argv[1]}'\n"
        "for n in range(1, 26):\n"
        "    source = Source(pathlib.Path('a.toml'), f'{rate}\\ntiles = [{[0] * n}]')\n"
        "    progress.award(load_level(source), Medal.GOLD)"
    )
    copies = [subprocess.Popen([sys.executable, "-c", code, rate]) for rate in ("30", "60")]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert len(json.loads((home / "progress.json").read_text())["medals"]) == 50


def test_a_medal_is_never_taken_back():
    car = load_level(find_level("car"))
    for medal in (Medal.SILVER, Medal.BRONZE):
        Progress().award(car, medal)
    assert Progress().medal(car) == Medal.SILVER


def test_medals_go_by_the_winning_run_beside_the_level(tmp_path):
    write_replay(tmp_path / "a.replay", run("won", 100, score=16))
    by_time, by_score = (Par.of(tmp_path / "a.toml", each) for each in (False, True))
    assert [medal_for(run("won", ticks), by_time) for ticks in (110, 111, 160, 161)] == [3, 2, 2, 1]
    assert [medal_for(run("won", 100, score), by_score) for score in (15, 10, 9)] == [3, 2, 1]
    assert medal_for(run("lost", 1), by_time) == Medal.NONE


@pytest.mark.parametrize("kept", [0, 20, 60])
def test_a_progress_file_that_is_cut_off_costs_no_medal(write, home, kept):
    lane, snake = write("home/levels/lane.toml", LANE), find_level("snake8")
    played(lane, WIN)
    played(snake, read_replay(snake.with_suffix(".replay")))
    file = home / "progress.json"
    whole = json.loads(file.read_bytes())
    file.write_bytes(file.read_bytes()[:kept])
    assert "progress.json is damaged" in Progress().notice
    assert json.loads(file.read_bytes()) == whole and Progress().notice == ""
    assert (standing(lane)[0], standing(snake)[0]) == (Medal.BRONZE, Medal.GOLD)


def test_a_newer_progress_file_is_read_and_left_alone(write):
    text = '{"format": 7, "medals": {"classic/car": 2}, "cups": []}'
    file, progress = write("home/progress.json", text), Progress()
    progress.award(load_level(find_level("snake8")), Medal.GOLD)
    assert progress.medal_by_name(find_level("car")) == Medal.SILVER and "newer" in progress.notice
    assert [each.read_text() for each in file.parent.glob("*.json")] == [text]


@pytest.fixture
def released(home):
    """A data folder that the first version wrote, and that has been moved since."""
    return shutil.copytree(RELEASED_HOME, home)


def test_released_settings_open_whole(released):
    stored = json.loads((released / "settings.json").read_text())
    settings, notice = load_settings()
    assert notice == "" and stored == {"format": 1} | {
        key: getattr(settings, key) for key in stored if key != "format"
    }


@pytest.mark.parametrize("is_progress_cut_off", [False, True])
def test_released_medals_and_records_open_whole(released, sidewinder, is_progress_cut_off):
    if is_progress_cut_off:
        (released / "progress.json").write_text("{")
    lane = (released / "levels/lane.toml").rename(released / "levels/alley.toml")
    assert standing(find_level("first_bite")) == (Medal.GOLD, 974)
    assert standing(lane) == (Medal.BRONZE, 41)
    seats = ["car", "snake:easy", "walker:easy", "gunship:hard"]
    levels = {
        50: load_level(find_level("first_bite")),
        213: load_level(find_level("first_bite"), ["gusts"]),
        40: load_level(find_level("car")),
        41: load_level(lane),
        60: load_level(with_lineup(Source(find_level("food_fight")), seats)),
    }
    for ticks, loaded in levels.items():
        result = sidewinder("run", Records.of(loaded).read("last").path)
        assert (json.loads(result.stdout)["tick"], result.stderr) == (ticks, "")


def test_a_released_record_of_a_users_level_plays_where_it_lies(released, sidewinder):
    result = sidewinder("run", *released.glob("records/lane-*/best.replay"))
    assert (json.loads(result.stdout)["status"], result.stderr) == ("won", "")


def test_released_editor_work_is_recovered(released):
    (leftover,) = leftovers()
    project = Project.recover(leftover)
    assert project.document.text().startswith('tiles = "@.r.*"')
    project.close()


def test_a_win_is_compared_with_the_best_and_with_the_next_medal():
    level = find_level("four_keys")
    gold = list(read_replay(level.with_suffix(".replay")))
    slower = played(level, [{}] * 300 + gold)
    behind = (len(gold) + 300 - round(len(gold) * 1.1)) / 60
    assert (slower.medal, slower.from_best) == (Medal.SILVER, "")
    assert slower.from_next == f"+{behind:.2f} s"
    assert played(level, gold) == Award(Medal.GOLD, is_best=True, from_best="−5.00 s")
    assert played(level, [{}] * 30 + gold) == Award(Medal.GOLD, from_best="+0.50 s")


def test_a_reworked_level_offers_the_earlier_best_on_its_old_track(home):
    (folder := home / "records/campaign/first_lap").mkdir(parents=True)
    shutil.copy(
        RELEASED_HOME.parents[1] / "replay/released/first_lap.replay", folder / "best.replay"
    )
    entry, standings = entry_of(find_level("first_lap")), Standings(UserSettings())
    earlier = standings.earlier_best(entry)
    assert (standings.of(entry).best, earlier.ticks) == (None, 930)
    assert not level_for(earlier).level.tile_kinds[3].smooth
