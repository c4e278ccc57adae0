"""What `check`, `solve`, replays and saving make of rules."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from game.api import Counters, kill
from game.bots.solving import solve
from game.engine.commands import NO_COMMANDS
from game.level.problems import LevelError
from game.level.schema import schema_text
from game.level.source import Source
from game.lint.report import problems_of
from game.loading import draft, load_level
from game.modding.reloading import carried_over
from game.replay.carried import unpack_level
from game.replay.origin import level_for
from game.report import state_of
from game.systems import rules
from game.testing import Game
from game.util.errors import LimitError
from tests.test_recipes import RECIPES, loaded

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
FILES = {name: text for text, name in re.findall(r"```\w+\n(# (\S+)\n.*?)```", MANUAL, re.DOTALL)}
LEGEND = """
[legend]
"@" = { prefab = "walker", player = 1 }
G = { prefab = "gunship", player = 1 }
"*" = { prefab = "apple" }
E = { prefab = "exit" }
D = { prefab = "door", Door = { name = "east" }, tag = "gate" }
r = { prefab = "switch", Switch = { name = "red" } }
x = { prefab = "target", tag = "foe" }
[[zone]]
name = "far"
rect = [6, 0, 1, 1]
"""
OPEN = 'do = [{ open = "east" }]'


def source(tiles, *when, goal="reach = true"):
    tables = "".join(f"[[when]]\n{rule}\n" for rule in when)
    return Source(Path("a.toml"), f"tiles = '''\n{tiles}\n'''\n{LEGEND}{tables}[goal]\n{goal}\n")


def check(*level, **more):
    return "\n".join(
        f"{e.severity}: {e.message}" for e in problems_of(draft(source(*level, **more)))
    )


def start(*level, **more):
    return Game(load_level(source(*level, **more)))


def test_a_replay_carries_the_rules_and_says_what_they_say(tmp_path):
    outcome = solve(loaded(RECIPES["The vault"]))
    assert outcome.replay, outcome.report
    outcome.replay.path = tmp_path / "won.replay"
    world = level_for(outcome.replay).new_world(outcome.replay.seed)
    for commands in outcome.replay:
        world.step(commands)
    assert outcome.replay.ends_as_recorded(world) and world.status == "won"
    assert state_of(world)["said"] == ["Something heard you.", "The way is clear."]


def test_the_gate_shuts_on_whoever_dawdles():
    game = Game(loaded(RECIPES["Run for it"]))
    for key, seconds in ("down", 3), ("up", 1), ("right", 4):
        game.hold(key, seconds=seconds)
    assert game.status == "playing" and 330 < game.player.x < 360


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (f'enterd = "far"\n{OPEN}', 'unknown condition "enterd". Did you mean "entered"?'),
        (f'entered = "fat"\n{OPEN}', 'unknown zone "fat". Did you mean "far"?'),
        (f'gone = "fo"\n{OPEN}', 'unknown tag "fo". Did you mean "foe"?'),
        (f'on = ["rde"]\n{OPEN}', 'unknown switch "rde". Did you mean "red"?'),
        ('do = [{ open = "eats" }]', 'unknown door "eats". Did you mean "east"?'),
        ('do = [{ at = [1, 0], spwan = "apple" }]', 'effect "spwan". Did you mean "spawn"?'),
        ('do = [{ spawn = "aple", at = [1, 0] }]', 'Did you mean "apple"?'),
        ('do = [{ spawn = "apple" }]', "say where"),
        ('do = [{ spawn = "apple", at = [9, 0] }]', "outside the map, which is 8 by 1"),
        ('do = [{ change = "foe", Patrol = { sped = 1 } }]', 'Did you mean "speed"?'),
        ('do = [{ tile = 99, zone = "far" }]', "unknown tile 99"),
        ('open = "east"', '"open" is an effect, not a condition'),
        ("time = 3", "a rule needs something to do"),
        (f'time = "soon"\n{OPEN}', "time must be a number"),
        (f'count = {{ tag = "foe" }}\n{OPEN}', "a tag and a bound"),
    ],
)
def test_a_mistake_is_named(rule, message):
    found = check("@.r.x.DE", rule)
    assert re.search(f"^error: .*{re.escape(message)}", found, re.MULTILINE), found


def test_a_mistake_has_its_line():
    level = source("@......E", 'do = [\n{ say = "a" },\n{ sound = "nope" },\n]')
    with pytest.raises(LevelError) as raised:
        load_level(level)
    assert "nope" in level.text.split("\n")[raised.value.problems[0].line - 1]


@pytest.mark.parametrize(
    ("tiles", "condition", "cause"),
    [
        ("@.*..D*E", "collected = 2", "it takes 2, and the food within reach can give 1"),
        ("@....D.E", 'entered = "far"', 'no player can get into the zone "far"'),
        ("@....DrE", 'on = ["red"]', 'nothing can get to a switch named "red"'),
        ("@.x..D.E", 'gone = "foe"', 'a thing with the tag "foe" cannot be harmed'),
        ("@....D.E", 'name = "a"\nfired = "a"', 'it waits for the rule "a"'),
        ("@....D.E", "time = 1\nunless = { time = 1 }", "it asks for time and, under unless"),
    ],
)
def test_a_rule_that_can_never_fire_opens_nothing(tiles, condition, cause):
    found = check(tiles, f"{condition}\n{OPEN}")
    assert f"can never fire: {cause}" in found and "error: the exit" in found


WINNABLE = {
    "a switch": ("r..@.D.E", f'on = ["red"]\n{OPEN}'),
    "a zone": ("E.D@....", f'entered = "far"\nheld = 1\n{OPEN}'),
    "a kill": ("G.x..D.E", f'gone = "foe"\n{OPEN}'),
    "a long wait": ("@....D.E", f"time = 20\n{OPEN}"),
    "a removal": ("*..@.D.E", 'collected = 1\ndo = [{ remove = "gate" }]'),
    "a change": ("@....D.E", 'time = 2\ndo = [{ change = "gate", Door = { inverted = true } }]'),
    "a floor": ("*..@..#E", 'collected = 1\ndo = [{ tile = 0, zone = "far" }]'),
    "a teleport": ("*..@.#.E", 'collected = 1\ndo = [{ teleport = "players", zone = "far" }]'),
    "an exit": ("@.*.....", 'collected = 1\ndo = [{ wait = 2 }, { spawn = "exit", zone = "far" }]'),
    "a weapon": (
        "@.x..D.E",
        'time = 2\ndo = [{ change = "players", Gun = {} }]',
        f'gone = "foe"\n{OPEN}',
    ),
    "a chain": (
        "E.D@....",
        f"collected = 1\n{OPEN}",
        'entered = "far"\ndo = [{ spawn = "apple", at = [3, 0] }]',
    ),
}


@pytest.mark.parametrize("way", WINNABLE)
def test_check_and_solve_follow_what_rules_do(way):
    assert check(*WINNABLE[way]) == ""
    outcome = solve(load_level(source(*WINNABLE[way])), budget=6000)
    assert outcome.replay, outcome.report


def test_a_rule_that_wins_is_a_goal_and_a_trap_is_gone_round():
    level = source(
        "@.......\n........",
        'entered = "far"\ndo = [{ lose = "No." }]',
        'entered = "home"\ndo = [{ win = true }]\n[[zone]]\nname = "home"\nrect = [7, 0, 1, 1]',
        goal="",
    )
    assert solve(load_level(level), budget=3000).replay
    assert "cannot be won" in check("@...#...", 'entered = "far"\ndo = [{ win = true }]', goal="")


def test_what_rules_spawn_is_counted_and_placed():
    more = 'do = [{ spawn = "apple", at = [%d, 0], count = 2 }]'
    assert check("@.*.#...", more % 1, goal="collect = 3") == ""
    assert "the level has only 3" in check("@.*.#...", more % 1, goal="collect = 4")
    assert "the apple at [6, 0] cannot be reached" in check(
        "@.*.#...", more % 6, goal="collect = 2"
    )


def test_a_level_is_lost_only_once_no_rule_can_save_it():
    game = start(
        "@*......", 'time = 3\ndo = [{ spawn = "apple", at = [7, 0] }]', goal="collect = 3"
    )
    game.hold("right", seconds=5)
    assert (game.world.reason, game.world.tick) == ("There is not enough food left.", 180)
    shut = 'time = 2\ndo = [{ close = "east" }]'
    game = start("@....D.E", OPEN, shut, f"time = 5\n{OPEN}", shut.replace("2", "7"))
    game.wait(seconds=10)
    assert (game.world.reason, game.world.tick) == ("The way to the exits is shut for good.", 420)
    game = start("@*......", "time = 3\ndo = [{ win = true }]", goal="collect = 3")
    game.hold("right", seconds=5)
    assert game.status == "won"


def test_rules_that_feed_each_other_stop():
    game = start(
        "@.x....E",
        'name = "more"\ngone = "foe"\nrepeat = true\n'
        'do = {spawn = "target", zone = "far", tag = "foe"}',
        'count = { tag = "foe", at_least = 1 }\nrepeat = true\ndo = [{ remove = "foe" }]',
    )
    with pytest.raises(LimitError, match=r'\(rule "more" and rule 2\).*limit of 100 rounds'):
        game.wait()


def test_a_long_chain_is_no_circle():
    links = [f'name = "r{n + 1}"\nfired = "r{n}"\ndo = [{{ add = "n" }}]' for n in range(250)]
    game = start("@......E", *reversed(links), 'name = "r0"')
    game.wait(ticks=3)
    assert game.world.resource(Counters).values == {"n": 250}


def test_rules_that_wait_are_not_tested(monkeypatch):
    kinds = "time = {}", "collected = {}", 'entered = "far"\nheld = {}', 'gone = "foe"\nevery = {}'
    waiting = [f"{kind.format(n + 5)}\n{OPEN}" for n in range(100) for kind in kinds]
    game, tested, holds = start("@.x..D.E", *waiting), [], rules.holds
    game.wait()
    monkeypatch.setattr(rules, "holds", lambda *asked: tested.append(asked) or holds(*asked))
    game.wait(seconds=1)
    assert tested == []
    kill(game.world, game.all("target")[0])
    game.wait()
    assert len(tested) == 100


BUSY = (
    "every = 0.2\n"
    'do = [{ spawn = "apple", zone = "far", tag = "a" }, { wait = 0.3 }, { remove = "a" }]',
    'gone = "a"\nrepeat = true\n'
    'do = [{ add = "n" }, { timer = "t", seconds = 0.05 }, { say = "Hi" }]',
    'expired = "t"\nrepeat = true\ndo = [{ toggle = "east" }, { cycle = [0, 2], at = [1, 0] }]',
    'time = 0.5\nheld = 0.3\nunless = { on = "red" }\ndo = [{ score = 3 }]',
)


def test_a_world_that_is_restored_in_every_tick_plays_the_same():
    straight, restored = (start("@.r..D.E", *BUSY, goal="").world for _ in range(2))
    for _ in range(90):
        saved = restored.save()
        restored.step({1: ("right",)})
        restored.restore(saved)
        for world in straight, restored:
            world.step(NO_COMMANDS)
        assert state_of(straight) == state_of(restored)
    assert (state_of(straight)["score"], state_of(straight)["counters"]) == (3, {"n": 5})


@pytest.mark.parametrize(
    ("old", "new", "is_play"),
    [
        ('"Hi"', '"Ho"', False),
        ('"far"', '"yonder"', False),
        ("{ score = 3 }", '{ sound = "wave" }, { score = 3 }, { wait = 1 }, { zoom = 2 }', False),
        ("[goal]", '[[when]]\ndo = { change = "gate", Sprite = { tint = 5 } }\n[goal]', False),
        ("time = 0.5\nheld = 0.3", "held = 0.3\nrepeat = false\ntime = 0.5", False),
        ('{ add = "n" }', '{ add = "n", amount = 1, label = "N" }', False),
        ("rect = [6,", "rect = [4,", True),
        ("wait = 0.3", "wait = 0.4", True),
        ("[0, 2]", "[0, 8]", True),
        ('unless = { on = "red" }', 'on = "red"', True),
        ("[goal]", "[prefabs.apple]\nFood = { points = 2 }\n[goal]", True),
    ],
)
def test_only_play_changes_the_fingerprint(old, new, is_play):
    text = source("@.r..D.E", *BUSY).text
    assert old in text
    one, other = (load_level(Source(Path("a.toml"), t)) for t in (text, text.replace(old, new)))
    assert (one.fingerprint != other.fingerprint) == is_play


def test_a_mod_adds_words(write):
    level = source("@......E", "east_of = 30\ndo = [{ gust = 2000 }]")
    game = Game(load_level(level, [str(write("weather.py", FILES["weather.py"]))]))
    game.hold("right", seconds=0.5)
    assert game.status == "won"


def test_a_mods_word_that_fails_is_switched_off(write):
    code = """
def setup(mod):
    mod.add_condition("odd", lambda world, value: 1 / 0)
    mod.add_effect("say", lambda world, value: world.lose(value.pop()))
"""
    level = source("@......E", "unless = { odd = 1 }\ndo = { win = true }", 'do = { say = ["x"] }')
    read = load_level(level, [str(write("odd.py", code))])
    for world in read.new_world(), read.new_world():
        world.step()
        assert world.reason == "x" and 'odd.py:2: mod "odd": ZeroDivision' in str(
            world.guard.faults[0]
        )


def test_the_sample_has_every_word_and_fits_the_schema():
    read = load_level(Path(__file__).with_name("all_words.toml"))
    definitions = read.mods.registry.definitions
    used = {each.word.name for rule in read.level.rules for each in rule.conditions + rule.effects}
    assert used == {*definitions.conditions, *definitions.effects}
    jsonschema.validate(read.source.table, json.loads(schema_text(definitions)))


def test_a_crate_that_is_pushed_into_a_zone_is_noticed():
    crate = '[[spawn]]\nprefab = "push_crate"\nat = [3, 0]\ntag = "crate"'
    rule = 'covered = { tag = "crate", zone = "far" }\ndo = [{ win = true }]'
    game = start("@.......", f"{rule}\n{crate}", goal="")
    game.hold("right", seconds=1)
    assert game.status == "playing"
    game.hold("right", seconds=3)
    assert game.status == "won"


def test_a_player_who_is_put_into_a_wall_may_get_out_on_either_side():
    assert check("@.....#E", 'do = [{ teleport = "players", zone = "far" }]') == ""


def test_a_rules_own_music_is_found_and_left_out_of_a_replay(write):
    text = source("@.....E.", 'do = [{ music = "secret.ogg" }, { say = "Hush." }]').text
    file = write("secret.ogg", "")
    read = load_level(write("song.toml", text))
    assert read.level.music == {"secret.ogg": file}
    replay = solve(read).replay
    carried = unpack_level(replay)
    world = load_level(carried).new_world()
    for commands in replay:
        world.step(commands)
    assert "secret" not in str(carried.table) and replay.ends_as_recorded(world)
    assert state_of(world)["said"] == ["Hush."]


def test_rules_go_on_where_they_were_after_mods_are_reloaded(write):
    level = source("@.r..D.E", *BUSY, goal="")
    straight = load_level(level, [str(write("weather.py", FILES["weather.py"]))])
    world, fresh = straight.new_world(), straight.reload()
    for _ in range(40):
        world.step()
    modules = [each.module for each in straight.mods.sources.values()]
    carried = carried_over(world, fresh.level, fresh.mods.registry, modules)
    for each in [world, carried] * 50:
        each.step()
    assert state_of(carried) == state_of(world)
