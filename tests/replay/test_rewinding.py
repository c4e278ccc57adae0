import tracemalloc

import pytest

from game.bots.rivals import Rivals
from game.components import Position
from game.engine.commands import Command
from game.level.catalogue import find_level
from game.loading import load_level
from game.profile.medals import Medal
from game.profile.records import Records
from game.replay import timeline
from game.replay.file import read_replay
from game.replay.moment import Moment
from game.replay.playback import Playback
from game.replay.session import Session
from game.util.errors import GameError
from tests.keeping import keep_run

ROOM = """
tiles = '''
##########
#@......a#
#......r.#
##########
'''
[legend]
"@" = { prefab = "walker", player = 1 }
"r" = { prefab = "walker", player = 2, Player.bot = "easy" }
"a" = { prefab = "apple" }
"""
ASKING = """
from game.api import Chose, Phase, Player, Position
seen = []

def ask(world):
    for body, (player, place) in world.query(Player, Position):
        if world.tick % 7 == 0 and player.number == 1:
            world.ask(body, "How far?", ["near", "far"])
        for answer in world.events(Chose):
            place.y += answer.index * world.random.uniform(-1, 1)

def setup(mod):
    mod.add_system(ask, Phase.RULES)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path / "home"))


def begin(level, mods=()):
    session = Session(load_level(level, list(map(str, mods))))
    session.allow_rewinding()
    return session


def test_a_rewound_run_with_bots_mods_and_questions_replays_exactly(write):
    session = begin(write("room.toml", ROOM), [write("asking.py", ASKING)])
    digests = {}
    for held, back_to in (("right", 31), ("left", 5), ("down", 0), ("right", 40)):
        rivals = Rivals()
        for _ in range(50):
            session.step({1: Command((held,), answer=1)} | rivals.act(session.world))
            digests[session.world.tick] = session.world.digest()
        session.rewind(back_to)
        assert session.world.tick == back_to
        assert not back_to or session.world.digest() == digests[back_to]
    playback = Playback(session.loaded.reload(), run := session.replay())
    while not playback.is_over:
        playback.step()
    assert (run.ticks, playback.world.digest()) == (40, digests[40])


def test_a_loss_can_be_undone_and_the_win_earns_bronze_and_no_record():
    level = find_level("classic/snake8")
    session, gold = begin(level), read_replay(level.with_suffix(".replay"))
    while session.world.status == "playing":
        session.step({1: ("up",)})
    session.rewind(0)
    for commands in gold:
        session.step(commands)
    assert keep_run(session).medal == Medal.BRONZE
    assert Records.of(session.loaded).read("best") is None


def test_the_past_takes_bounded_room_and_still_reaches_the_start(write, monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_SAVED", 12)
    session = begin(write("room.toml", ROOM))
    for _ in range(1_200):
        session.step({})
    assert len(session.timeline) == 12
    session.rewind(700, seconds=0)
    assert 0 < session.world.tick == session.replay().ticks <= 700
    session.rewind(3)
    assert session.world.tick == 3


def test_a_packed_moment_is_smaller_and_comes_back_to_the_bit(write):
    world = begin(write("room.toml", ROOM)).world
    for number in range(300):
        world.spawn("apple", Position(number / 7, -0.0))
    whole, moment = world.save().entities, Moment(world.save())
    moment.pack()
    assert moment.size < whole.size / 3
    for kind, table in moment.unpacked().entities.tables.items():
        assert bytes(table.cells or b"") == bytes(whole.tables[kind].cells or b"")


def test_a_crowd_that_has_gone_does_not_make_the_past_fill_the_memory(write, monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_BYTES", 5 << 18)
    session = begin(write("room.toml", ROOM))
    world = session.world
    world.destroy_many([world.spawn("apple") for _ in range(1_000)])
    tracemalloc.start()
    for _ in range(600):
        session.step({})
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 4 < len(session.timeline) < 20 and held < 3 << 20


def test_a_mod_that_counts_in_a_global_is_named_and_not_rewound(write):
    counting = ASKING.replace("def ask(world):", "def ask(world):\n    seen.append(1)")
    session = begin(write("room.toml", ROOM), [write("asking.py", counting)])
    session.step({})
    with pytest.raises(GameError, match=r"asking\.seen is a global"):
        session.timeline.require_usable()
