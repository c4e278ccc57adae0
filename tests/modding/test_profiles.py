"""Profiles and settings: what is kept, who writes it, and what replays make of it."""

import json
import threading

import pytest

from game.loading import load_level
from game.profile import storage
from game.profile.mod_values import ProfileKeeper, store_values
from game.profile.records import Records
from game.replay.file import read_replay, write_replay
from game.replay.playback import Playback
from game.replay.session import Session
from game.util.files import FileError

SHOP = """
    from dataclasses import field
    @dataclass
    class Purse:
        coins: int = 0
        best: float = float("inf")
        owned: set[str] = field(default_factory=set)
        by_level: dict[int, tuple[str, int]] = field(default_factory=dict)
    @dataclass
    class Options:
        wage: int = setting(1, "Coins a tick.", low=1, high=9)
        sparkles: bool = look(True, "They only show.")
    def earn(world):
        purse = world.profile(Purse)
        purse.coins += world.settings(Options).wage
        purse.owned.add('a "hat" # = é')
        purse.by_level[3] = ("gold", purse.coins)
        world.push(body_of(world), purse.coins, 0)
    def setup(mod):
        mod.add_profile(Purse)
        mod.add_settings(Options)
        mod.add_system(earn)
"""


class Shop:
    def __init__(self, mod, level, home):
        self.mod, self.level = mod(SHOP, "shop"), level("goal.collect = 1")
        self.file, self.notices = home / "mod_data" / "shop.json", []

    def play(self, ticks, writes=True):
        keeper = ProfileKeeper(self.notices.append, writes)
        session = Session(load_level(self.level, [str(self.mod)]), keeper=keeper)
        for _ in range(ticks):
            session.step({})
        session.keep_profiles()
        return session

    @property
    def stored(self):
        return json.loads(self.file.read_text())["Purse"]


@pytest.fixture
def shop(mod, level, home):
    return Shop(mod, level, home)


def kept_of(session, purpose="profile"):
    return next(each for each in session.world.registry.kept.values() if each.purpose == purpose)


def purse_of(session):
    return session.world.profile(kept_of(session).kind)


def test_the_next_run_begins_with_what_the_last_one_left(shop):
    session = shop.play(3)
    left = vars(purse_of(session))
    session.restart()
    assert vars(purse_of(session)) == vars(purse_of(shop.play(0))) == left
    assert (left["coins"], left["by_level"], shop.notices) == (3, {3: ("gold", 3)}, [])


def test_a_replay_plays_from_its_own_values_and_writes_nothing(shop, sidewinder, tmp_path):
    store_values(kept_of(shop.play(5), "settings"), {"wage": 2})
    write_replay(path := tmp_path / "second.replay", shop.play(9).replay())
    shop.play(4)
    before, replay = shop.file.read_bytes(), read_replay(path)
    result = sidewinder("run", path, "--mod", shop.mod)
    assert (json.loads(result.stdout)["digest"], result.stderr) == (replay.digest, "")
    playback = Playback(load_level(shop.level, [str(shop.mod)]), replay)
    for tick in (9, 2, 9):
        while playback.world.tick != tick:
            playback.move_towards(tick)
    assert not playback.has_drifted and shop.file.read_bytes() == before


def test_solve_and_the_editors_trial_leave_no_trace(shop, sidewinder):
    assert sidewinder("solve", shop.level, "--mod", shop.mod).exit_code == 0
    shop.play(3, writes=False)
    assert not shop.file.exists()


def test_a_field_that_is_added_dropped_or_retyped_costs_only_itself(shop, write):
    write(shop.file, '{"Purse": {"coins": 40, "owned": 7, "gone": [1]}}')
    shop.play(2)
    assert {"coins": 42, "owned (old)": 7, "gone": [1]}.items() <= shop.stored.items()
    assert ["Purse.owned does not fit" in each for each in shop.notices] == [True]


def test_a_file_that_is_cut_off_keeps_what_is_whole(shop, write):
    write(shop.file, '{"Purse": {"coins": 40, "owned": ["ha')
    shop.play(2)
    assert shop.stored["coins"] == 42 and len(list(shop.file.parent.glob("shop*.json"))) == 2


def test_a_failed_write_is_said_once_and_made_up_for(shop, monkeypatch):
    def fail(path, data):
        raise FileError(path, "the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("game.profile.storage.write_atomically", fail)
        (session := shop.play(3)).restart()
    session.step({})
    session.keep_profiles()
    assert (shop.stored["coins"], len(shop.notices)) == (4, 1)


def test_a_long_run_is_kept_every_five_seconds_without_a_wait(shop, level, monkeypatch):
    shop.level = level("")
    session, disk = shop.play(1), threading.Event()
    write = storage.write_atomically
    monkeypatch.setattr(storage, "write_atomically", lambda *file: disk.wait(10) and write(*file))
    for _ in range(310):
        session.step({})
    assert shop.stored["coins"] == 1
    disk.set()
    assert purse_of(Session(session.loaded, keeper=session._keeper)).coins == 300
    assert shop.stored["coins"] == 300


def test_a_reload_keeps_the_running_profile(shop, mod):
    session = shop.play(3)
    mod(SHOP.replace("coins: int = 0", "gems: int = 5\n        coins: int = 0"), "shop")
    assert session.reload() == "Mods reloaded"
    session.step({})
    session.keep_profiles()
    assert (purse_of(session).gems, shop.stored["coins"]) == (5, 4)


def test_only_a_setting_that_decides_play_has_its_own_records(shop):
    loaded = shop.play(0).loaded
    usual, calm, rich = (
        Records.of(loaded.starting_with({"Options": values})).folder
        for values in ({}, {"sparkles": False}, {"wage": 2})
    )
    assert usual == calm != rich


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('profile = {"Purse": {"cions": 1}}', 'Did you mean "coins"?'),
        ('settings = {"shop.Options": {"wage": 99}}', "wage cannot be 99"),
        ("profile = coins 5", "keys.txt:1: profile is one line of JSON"),
    ],
)
def test_a_slip_in_typed_values_is_named(shop, sidewinder, write, line, cause):
    result = sidewinder("run", shop.level, "--mod", shop.mod, "--inputs", write("keys.txt", line))
    assert result.exit_code == 1 and cause in result.stderr


@pytest.mark.parametrize(
    ("field", "call", "cause"),
    [
        ("coins: int", "add_profile", "Purse.coins needs a default"),
        ("home: World = None", "add_profile", "Purse.home cannot be kept in a file"),
        ("wage: int = 1", "add_settings", "Purse.wage cannot be shown in a menu"),
    ],
)
def test_a_class_that_cannot_be_kept_is_refused(mod, level, run, field, call, cause):
    path = mod(f"@dataclass\nclass Purse: {field}\ndef setup(mod): mod.{call}(Purse)")
    assert f'trial.py:4: mod "trial": TypeError: {cause}' in run(level(), path).stderr
