"""The campaign's order, secrets, time trials, empty seats and cups."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.level import catalogue
from game.level.catalogue import entry_of, find_level, is_last_boss, level_after, shipped_levels
from game.level.lineup import with_lineup
from game.level.skimming import skim
from game.level.source import Source
from game.loading import load_level
from game.profile.cups import Cup
from game.profile.medals import Medal
from game.profile.settings import UserSettings
from game.profile.standings import Standings, Totals
from game.profile.trials import befriend
from game.replay.carried import unpack_level
from game.replay.file import read_replay, write_replay
from game.replay.origin import level_for
from game.replay.session import Session
from game.systems.seats import Seats
from game.view.ui.results import keeping
from tests.keeping import keep_run

LANE = """
tiles = "@.s.a"
[legend]
"@" = { prefab = "walker", player = 1 }
"s" = { prefab = "secret" }
"a" = { prefab = "apple" }
[goal]
collect = 1
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path / "home"))


@pytest.fixture
def ship(tmp_path, write, monkeypatch):
    """Stands these lines in for levels/order.txt, each with a level."""

    def ship_levels(*lines):
        shutil.rmtree(tmp_path / "shipped", ignore_errors=True)
        monkeypatch.setattr(catalogue, "SHIPPED_LEVELS", tmp_path.resolve() / "shipped")
        write("shipped/order.txt", "\n".join(lines))
        for line in lines:
            write(f"shipped/{line.split()[0]}.toml", LANE)
        forget()

    def forget():
        catalogue.ordered_levels.cache_clear()
        catalogue._shipped_folders.cache_clear()

    yield ship_levels
    forget()


def won(level, waiting=0):
    session = Session(load_level(level))
    while session.world.status == "playing":
        session.step({1: ("right",)} if session.world.tick >= waiting else {})
    return session


def test_next_level_skips_the_optional_one_and_the_last_boss_ends_it(ship):
    ship("c/one boss", "c/hard optional", "c/two boss", "c/harder optional", "retired/old")
    following = [level_after(find_level(name)) for name in ("one", "hard", "two")]
    assert following == [find_level("two"), find_level("two"), None]
    assert [is_last_boss(find_level(name)) for name in ("one", "two")] == [False, True]


def test_a_level_that_is_moved_and_changed_keeps_its_name_medal_and_secret(ship):
    ship("campaign/other", "campaign/old")
    assert keep_run(won(find_level("old"))).secrets_found == 1
    ship("campaign/other", "retired/old")
    level = find_level("campaign/old")
    level.write_text(LANE.replace("@.s", "@..s"))
    standings, entry = Standings(UserSettings()), entry_of(level)
    assert (standings.of(entry).medal, standings.of(entry).secrets_found) == (Medal.BRONZE, 1)
    assert standings.earlier_best(entry).level == "campaign/old"


def test_skimming_agrees_with_reading_on_every_shipped_level():
    for level in shipped_levels():
        whole, skimmed = Source(level).table, skim(level)
        for key in ("name", "hint", "goal", "mods", "solution"):
            assert skimmed.get(key) == whole.get(key), (level, key)


def test_a_huge_level_is_skimmed_at_both_ends(write):
    rows = ("." * 500 + "\n") * 500
    level = write("huge.toml", f"name = 'Huge'\ntiles = '''\n{rows}'''\n[goal]\nsurvive = 9\n")
    assert skim(level) == {"name": "Huge", "goal": {"survive": 9}}


def test_a_shared_best_is_raced_by_a_friend_and_stays_on_offer(
    write, sidewinder, tmp_path, monkeypatch
):
    level = write("lane.toml", LANE)
    keep_run(won(level))
    sidewinder("share", level, "-o", sent := tmp_path / "sent.replay")
    assert json.loads(sidewinder("run", sent).stdout)["status"] == "won"

    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path / "friend"))
    for _ in range(2):
        rival = befriend(read_replay(sent), level_for(read_replay(sent)))
    *_, award = keeping(slower := won(level, waiting=30), None, rival)
    assert (award.rival, award.from_rival) == ("sent", "+0.50 s")
    standings, entry = Standings(UserSettings()), entry_of(level)
    assert [each.name for each in standings.of(entry).friends] == ["sent"]
    shutil.copy(sent, level.with_suffix(".replay"))
    totals = Totals.of([standings.summary(entry)] * 2)
    assert (totals.seconds, totals.behind_gold) == pytest.approx((2 * slower.world.time, 1))
    write_replay(level.with_suffix(".replay"), replace(read_replay(sent), gold=5000))
    assert standings.summary(entry).par.most_ticks(Medal.GOLD) == 5000


def test_one_plays_against_one_and_the_replay_keeps_the_seats_empty():
    seats = ["snake", "-", "car:easy", "-"]
    session = Session(load_level(with_lineup(Source(find_level("last_alive")), seats)))
    session.step({1: ("up",)})
    again = load_level(unpack_level(session.replay())).new_world()
    assert sorted(again.resource(Seats).by_number) == [1, 3]


@pytest.mark.parametrize(
    ("winners", "winner"),
    [([1], 0), ([1, 1], 1), ([1, 2, 2], 2), ([1, 2, 4], 0), ([1, 2, 0, 4], 0), ([1, 2, 4, 4], 4)],
)
def test_a_cup_of_three_ends_once_nobody_can_catch_the_leader(winners, winner):
    assert Cup([Path()], 3, dict.fromkeys([1, 2, 4], ""), winners).winner == winner


def test_a_level_that_ships_later_leaves_the_user_the_name(ship, write):
    ship("campaign/spiral", "campaign/maze")
    write("shipped/released.json", '{"campaign/spiral": {}}')
    own = [write(f"home/levels/{name}.toml", LANE) for name in ("spiral", "maze")]
    assert [find_level(each.stem) == each for each in own] == [False, True]
