"""Each condition and effect, in a level drawn for it."""

from collections import Counter

import pytest

from game.api import Counters, Sound, kill, tagged
from game.engine.camera_control import CameraCues
from game.pieces.speech import show_speech
from game.pieces.staging import music_of
from game.pieces.timers import show_timers
from game.report import state_of
from game.testing import play

LEGEND = """
[legend]
D = { prefab = "door", Door = { name = "east" } }
K = { prefab = "key", Key = { name = "east" } }
S = { prefab = "switch", Switch = { name = "east" } }
r = { prefab = "switch", Switch = { name = "red", mode = "hold" } }
b = { prefab = "switch", Switch = { name = "blue" } }
x = { prefab = "target", tag = "foe", Health = { points = 10 } }
c = { prefab = "apple", tag = "fruit", Respawn = {} }
F = { prefab = "save_point" }
"!" = { prefab = "sign", Sign = { text = "Mind {the} <gap>" } }
w = { prefab = "turret", tag = "eye", Gun = false, Aim = { sight = 100 } }
L = 8
[[zone]]
name = "mid"
rect = [4, 0, 2, 1]
"""


def level(tiles, *rules, **more):
    return play(tiles, LEGEND + "".join(f"[[when]]\n{rule}\n" for rule in rules), **more)


def count(game, name="n"):
    return game.world.resource(Counters).values.get(name, 0)


def is_shut(game):
    return game.get(game.all("door")[0], "Collider").solid


COUNT = 'do = [{ add = "n" }]'


def test_time_holds_from_that_very_tick():
    game = level("@.....", f"time = 0.5\n{COUNT}")
    game.wait(ticks=29)
    assert count(game) == 0
    game.wait()
    assert count(game) == 1


@pytest.mark.parametrize(("repeat", "times"), [("false", 1), ("true", 2)])
def test_a_rule_fires_once_or_each_time_that_it_becomes_true(repeat, times):
    game = level("@........", f'entered = "mid"\nrepeat = {repeat}\n{COUNT}')
    game.hold("right", seconds=1.5)
    game.hold("left", seconds=1.5)
    assert count(game) == times


def test_a_fast_body_does_not_jump_a_zone():
    game = level("@" + "." * 30, f'entered = "mid"\n{COUNT}')
    game.world.push(game.body, 20_000, 0)
    game.wait()
    assert game.player.x > 200 and count(game) == 1


def test_all_conditions_must_hold_at_once():
    game = level("@*r.b.r", f'collected = 1\non = ["red", "blue"]\n{COUNT}')
    game.hold("right", seconds=2)
    assert count(game) == 0  # one of the two red ones is always off
    game = level("@*..b.r", f'collected = 1\non = ["red", "blue"]\n{COUNT}')
    game.hold("right", seconds=2)
    assert count(game) == 1


def test_unless_turns_a_condition_round():
    game = level("@.....", f'time = 1\nunless = {{ entered = "mid" }}\n{COUNT}')
    game.hold("right", seconds=1.5)
    assert count(game) == 0
    game.hold("left", seconds=1)
    assert count(game) == 1


def test_held_starts_afresh_after_a_break():
    game = level("@.....", f'entered = "mid"\nheld = 1\n{COUNT}')
    for key, seconds in ("right", 1.3), ("left", 0.5), ("right", 1):
        game.hold(key, seconds=seconds)
    assert count(game) == 0
    game.wait(seconds=0.5)
    assert count(game) == 1


def test_every_and_wait_make_a_gate():
    game = level("@..D..", 'every = 2\ndo = [{ open = "east" }, { wait = 1 }, { close = "east" }]')
    game.wait(seconds=0.5)
    assert [game.wait(seconds=1) or is_shut(game) for _ in range(5)] == [1, 0, 1, 0, 1]


def test_gone_waits_until_there_have_been_such_things():
    ambush = 'time = 1\ndo = [{ spawn = "target", zone = "mid", count = 2, tag = "new" }]'
    game = level("@.....", ambush, 'gone = "new"\ndo = [{ win = true }]')
    game.wait(seconds=2)
    assert sorted(game.get(each, "Position").x for each in game.all("target")) == [135, 165]
    for target, status in zip(game.all("target"), ["playing", "won"], strict=True):
        kill(game.world, target)
        game.wait()
        assert game.status == status


def test_a_spawn_takes_components():
    game = level("@.....", 'do = [{ spawn = "target", at = [3, 0], Health = { points = 7 } }]')
    game.wait()
    (target,) = game.all("target")
    assert (game.get(target, "Health").points, game.get(target, "Position").x) == (7, 105)


def test_what_is_removed_is_gone_in_that_tick_and_does_not_come_back():
    game = level("@..c.c", f'gone = "fruit"\n{COUNT}', 'do = [{ remove = "fruit" }]')
    game.wait()
    assert count(game) == 1
    game.wait(seconds=1)
    assert not game.all("apple")


def test_change_merges_and_can_give_another_tag():
    change = 'do = [{ change = "foe", Collider = { solid = true }, Tag = { name = "wall" } }]'
    game = level("@..x..", change, f'gone = "foe"\n{COUNT}')
    (target,), radius = game.all("target"), game.get(game.all("target")[0], "Collider").radius
    game.wait()
    body = game.get(target, "Collider")
    assert (body.solid, body.radius, count(game)) == (True, radius, 1)
    assert tagged(game.world, "wall") == [target]


def test_the_players_can_be_changed_moved_hurt_healed_and_paid():
    game = level(
        "@.....",
        'do = [{ change = "players", Walk = { speed = 30 } }]',
        'do = [{ teleport = "players", at = [5, 0] }]',
        "time = 1\ndo = [{ hurt = 2 }, { score = 5 }]",
        "time = 2\nscored = 5\ndo = [{ heal = 9 }]",
    )
    full = game.player.health
    game.wait()
    game.hold("left", seconds=1)
    assert (round(game.player.x), game.player.health, game.score) == (135, full - 2, 5)
    game.wait(seconds=1)
    assert game.player.health == full


def test_phases_follow_a_share_of_health():
    phases = [f'health = {{ tag = "foe", at_most = {share} }}\n{COUNT}' for share in (0.6, 0.3)]
    game = level("@..x..", *phases)
    seen = []
    for points in 7, 6, 4, 3:
        game.get(game.all("target")[0], "Health").points = points
        game.wait()
        seen.append(count(game))
    assert seen == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("tiles", "condition", "holds"),
    [
        ("@.x.x.", 'inside = { tag = "foe", zone = "mid" }', 1),
        ("@.x.x.", 'inside = { tag = "foe", zone = "mid", all = true }', 0),
        ("@...x.", 'inside = { tag = "foe", zone = "mid", all = true }', 1),
        ("@...x.", 'covered = { tag = "foe", zone = "mid" }', 0),
        ("@.x.xx", 'covered = { tag = "foe", zone = "mid" }', 1),
        ("@.x.xx", 'count = { tag = "foe", at_most = 2 }', 0),
        ("@.x.xx", 'count = [{ tag = "foe", at_least = 3 }, { tag = "players", at_most = 1 }]', 1),
        ("@.w...", 'seen = "eye"', 1),
        ("@.w...", "seen = true", 1),
        ("@#w...", "seen = true", 0),
        ("@.w..x", 'seen = "foe"', 0),
    ],
)
def test_conditions_on_tagged_things(tiles, condition, holds):
    game = level(tiles, f"{condition}\n{COUNT}")
    game.wait(ticks=5)
    assert count(game) == holds


@pytest.mark.parametrize("opener", "KS")
def test_a_closed_door_stays_shut_behind_a_key_or_a_switch(opener):
    game = level(f"@{opener}D...", 'entered = "mid"\ndo = [{ close = "east" }]')
    game.hold("right", seconds=1.5)
    game.hold("left", seconds=1.5)
    assert is_shut(game) and game.player.x > 90


@pytest.mark.parametrize("opener", "KS")
def test_a_new_key_or_press_opens_it_again(opener):
    game = level(f"@{opener}D...", 'do = [{ close = "east" }]')
    game.hold("right", seconds=1.5)
    assert game.player.x > 150


def test_toggle_opens_and_shuts():
    game = level("@..D..", 'every = 1\ndo = [{ toggle = "east" }]')
    game.wait(seconds=0.5)
    assert [game.wait(seconds=1) or is_shut(game) for _ in range(3)] == [0, 1, 0]


def test_tiles_are_laid_and_cycled_and_bury_nobody():
    game = level(
        "..L.@.",
        'do = [{ tile = 3, zone = "mid" }]',
        'time = 1\ndo = [{ cycle = [3, 2, 0], zone = "mid" }, { cycle = [3, 2], at = [2, 0] }]',
    )
    game.wait()
    assert ([game.world.tiles.get(x, 0) for x in (3, 4, 5)], game.player.x) == ([0, 3, 3], 105)
    game.wait(seconds=1)
    assert [game.world.tiles.get(x, 0) for x in (2, 4, 5)] == [8, 2, 2]


def test_a_countdown_shows_expires_and_can_be_stopped():
    start = 'do = [{ timer = "fuse", seconds = 2, label = "Fuse" }]'
    rules = (
        start,
        'expired = "fuse"\ndo = [{ lose = "Boom." }]',
        'on = "blue"\ndo = {stop = "fuse"}',
    )
    game = level("@b....", *rules)
    game.wait(seconds=1.5)
    assert [each.text for each in show_timers(game.world)] == ["Fuse 1 s"]
    game.wait(seconds=1)
    assert (game.world.reason, game.world.tick) == ("Boom.", 121)
    game = level("@b....", *rules)
    game.hold("right", seconds=3)
    assert game.status == "playing" and not show_timers(game.world)


def test_counters_are_set_added_to_and_compared():
    game = level(
        "@.....",
        'name = "start"\ndo = [{ set = "n", to = 5 }]',
        'fired = "start"\nevery = 0.1\ndo = [{ add = "n", amount = -2 }]',
        'counter = { name = "n", at_most = -1 }\ndo = [{ win = true }]',
    )
    game.wait(seconds=1)
    assert (game.status, game.world.tick, count(game)) == ("won", 19, -1)


@pytest.mark.parametrize(
    ("tiles", "rule", "x"),
    [
        ("@.F...", COUNT, 75),
        ("@.....", "do = [{ checkpoint = true, at = [1, 0] }]", 45),
        ("@.....", "do = [{ checkpoint = true }]", 17.5),
    ],
)
def test_a_death_leads_back_to_the_checkpoint(tiles, rule, x):
    game = level(tiles, rule)
    game.hold("right", seconds=1.5)
    for _ in range(2):
        kill(game.world, game.body)
        game.wait(seconds=1)
        assert (game.status, game.player.x) == ("playing", pytest.approx(x))


def test_dying_at_a_save_point_is_no_way_through_what_kills():
    game = level("@F.L..", COUNT)
    game.hold("right", seconds=12)
    assert game.status == "playing" and game.player.x < 120


def test_texts_show_as_they_were_written():
    game = level("@....!", 'do = [{ say = "100% {x} \\u001b[2J" }]')
    game.wait()
    assert state_of(game.world)["said"] == ["100% {x} \x1b[2J"]
    assert [each.text for each in show_speech(game.world)] == ["100% {x} \x1b[2J"]
    game.hold("right", seconds=4)
    assert [each.text for each in show_speech(game.world)] == ["Mind {the} <gap>"]


def test_sounds_music_and_the_camera():
    effects = '{ sound = "wave" }, { music = "boss" }, { look = 1, zone = "mid" }, { zoom = 2 }'
    game = level(
        "@..x..", f'do = [{effects}, {{ shake = 3 }}, {{ follow = "foe", seconds = 0.5 }}]'
    )
    game.wait()
    assert (game.world.events(Sound), music_of(game.world)) == ([Sound("wave")], "boss")
    cues = [cue.value for cue in game.world.resource(CameraCues).cues]
    assert cues == [(150, 15), 2, 3, *game.all("target")]


def test_a_crowd_arrives_and_is_moved_at_once():
    crowd = '{ spawn = "apple", at = [2, 0], count = 5000, tag = "a", Collider = false }'
    game = level("@.....", f'do = [{crowd}, {{ teleport = "a", zone = "mid" }}]')
    game.wait()
    places = Counter(game.get(each, "Position").x for each in tagged(game.world, "a"))
    assert places == {135: 2500, 165: 2500}
