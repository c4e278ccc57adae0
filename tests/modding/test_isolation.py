"""A mod's mistake is reported with its place, and the game goes on."""

import pytest

from game import report
from game.api import Position
from game.engine.isolation import Crash
from game.loading import load_level
from game.pieces import guns
from game.util import limits

PACKAGE = "from . import parts\ndef setup(mod): mod.add_system(parts.fail)"


def assert_survived(result, *messages):
    assert (result.exit_code, result.state["tick"]) == (1, 60), result.stderr
    for message in messages:
        assert message in result.stderr


@pytest.mark.parametrize(
    "code, line, cause",
    [
        ("def setup(mod:", 2, "SyntaxError"),
        ("\n\npass\nimport nothing_like_it", 3, "ModuleNotFoundError"),
        ("raise SystemExit(3)", 2, "SystemExit: 3"),
        ("pass", 1, "it has no function  def setup(mod)"),
        ("def setup(mod):\n    1 / 0", 3, "ZeroDivisionError"),
        ("def setup(mod):\n    mod.add_component(int)", 3, "TypeError: a component is a class"),
        ("def setup(mod):\n    mod.add_system(print, 'RULES')", 3, "TypeError: the phase is"),
        ("def setup(mod):\n    mod.on_start(None)", 3, "TypeError: this takes a function"),
        ("def setup(mod):\n    mod.add_tile('ice')", 3, "ValueError: a tile's number"),
        ("def setup(mod):\n    mod.add_image('a', 'a.png')", 3, "FileNotFoundError"),
        ("def setup(mod):\n    mod.add_prefab('a', Helth={})", 3, 'unknown component "Helth"'),
        ("def setup(mod):\n    mod.disable_system('fire_gun')", 3, 'unknown system "fire_gun"'),
        ("def setup(mod):\n    esper.create_entity(Position())", 1, "there is no world yet"),
        (
            "class P(esper.Processor): pass\ndef setup(mod): esper.add_processor(P())",
            3,
            "give a processor to mod.add_system",
        ),
        ("def setup(mod):\n    mod.on_start(lambda world: [][0])", 3, "IndexError"),
        (
            "def s(): yield\ndef setup(mod): mod.add_system(s)",
            3,
            "TypeError: a function with yield",
        ),
        ("async def s(w): ...\ndef setup(mod): mod.on_start(s)", 3, "TypeError: a function with"),
        (
            "class Heavy(ColumnComponent):\n    pull = 2.0",
            2,
            "TypeError: Heavy.pull needs a type to be a field; write  pull: float = 2.0",
        ),
        ("def s(): pass\ndef setup(mod): mod.add_system(s, after='x')", 2, 'system "s" of mod'),
        (
            "def s(): pass\ndef setup(mod): mod.add_system(s, Phase.SPAWN, before='fire_guns')",
            2,
            'system "s" of mod "trial" runs in SPAWN',
        ),
    ],
)
def test_an_error_while_loading(run, level, mod, code, line, cause):
    assert_survived(run(level(), mod(code)), f'trial.py:{line}: mod "trial": {cause}')


@pytest.mark.parametrize(
    "code, line",
    [
        ("while True: pass", 2),
        ("def setup(mod):\n    while True: pass", 3),
        (
            "def churn(world):\n    while True: world.remove([world.spawn('apple')])\n"
            "def setup(mod): mod.add_system(churn)",
            3,
        ),
    ],
)
def test_an_endless_loop_is_stopped(run, level, mod, monkeypatch, code, line):
    monkeypatch.setattr(limits, "MOD_SECONDS", 0.3)
    assert_survived(run(level(), mod(code)), f'trial.py:{line}: mod "trial": it ran for 0.3 s')


def test_a_mod_that_only_waits_is_not_stopped(run, level, mod, monkeypatch):
    monkeypatch.setattr(limits, "MOD_SECONDS", 0.3)
    result = run(level(), mod("import time\ndef setup(mod): time.sleep(1.5)"))
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_failed_setup_leaves_nothing_behind(run, level, mod):
    result = run(
        level(),
        mod("def setup(mod):\n    mod.disable_system('move_bodies')\n    1 / 0"),
        keys="right",
    )
    assert result.state["score"] == 1


@pytest.mark.parametrize(
    "statement, cause",
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit."),
        ("trial(world)", "RecursionError"),
        ("world.spawn('aple')", 'unknown prefab "aple". Did you mean "apple"?'),
        ("world.held(me, 'jump')", 'unknown action "jump"'),
        ("world.get(me, Gun)", "KeyError: 'entity 1 has no Gun'"),
        ("world.get(me, Position).x = float('nan')", "ValueError: Position.x must be a finite"),
        ("world.push(me, float('inf'), 0)", "ValueError: Velocity.push_x must be a finite"),
        ("world.emit(Sound('bosot'))", 'unknown sound "bosot". Did you mean "boost"?'),
        ("world.emit(Sparks(0, 0, tint=(255, 0, 0)))", "ValueError: every field must be"),
        ("esper.add_component(99, Position())", "KeyError"),
        ("esper.add_processor(esper.Processor())", "give a processor to mod.add_system in setup"),
        ("world.get(me, Sprite).image = 'aple'", 'unknown image "aple". Did you mean "apple"?'),
        ("world.spawn(None, Sprite('aple'))", 'unknown image "aple". Did you mean "apple"?'),
        ("world.contacts_between(Player, Food)", "a tick has no contacts yet in Phase.INPUT"),
        ("world.spawn('apple', Shield)", "TypeError: Shield is a class; write Shield()"),
        ("esper.add_component(me, Shield)", "TypeError: Shield is a class; write Shield()"),
    ],
)
def test_an_error_in_a_tick(run, level, system, statement, cause):
    result = run(level(), system(statement), keys="right")
    assert_survived(result, f'mod "trial": {cause}', '"trial" is switched off.')
    assert result.stderr.count("trial.py:4: " if "trial(" not in statement else "trial.py:") == 1
    assert result.state["score"] == 1


def test_reading_what_has_been_removed_says_when_to_read_it(run, level, system):
    loot = system("for ate in world.events(Ate): world.get(ate.food, Position)", phase="SPAWN")
    result = run(level(), loot, keys="right")
    assert_survived(result, "trial.py:4:", "entity 2 has been removed", 'before="remove_dead"')


def test_an_error_in_a_package_names_the_file_that_raised(run, level, write):
    write("deep/parts.py", "import json\ndef fail(world):\n    json.loads('{')")
    assert_survived(
        run(level(), write("deep/__init__.py", PACKAGE).parent), 'parts.py:3: mod "deep"'
    )


@pytest.mark.parametrize(
    "write_nan",
    [
        "world.columns(Position).x[:] = float('nan')",
        "world.columns(Position)['y'] += float('inf')",
        "trial.view = getattr(trial, 'view', None) if world.tick else world.columns(Position)\n"
        "    if world.tick: trial.view.x[:] = float('nan')",
    ],
)
def test_nan_through_a_view_is_undone_and_blamed(run, level, system, write_nan):
    result = run(level(), system(write_nan), keys="right")
    assert_survived(
        result, 'trial.py:2: mod "trial": ValueError: it wrote NaN or infinity into Position'
    )
    assert result.state["players"][0]["x"] == pytest.approx(285)


def test_only_the_failing_system_stops(level, mod):
    code = """
        def fail(world): 1 / 0
        def count(world): add_score(world, body_of(world), 1)
        def drift(world): world.get(body_of(world), Position).x += 1
        def setup(mod):
            for system in (count, fail, drift):
                mod.add_system(system)
    """
    world = load_level(level(), [str(mod(code))]).new_world()
    for _ in range(5):
        world.step()
    assert (len(world.guard.faults), world.get(1, Position).x) == (1, 140)


@pytest.mark.parametrize("result", ["True", "Standing(True, 5)"])
def test_a_broken_goal_is_never_met(run, level, mod, result):
    judge = mod(f"def setup(mod): mod.add_goal('luck', lambda world, value: {result})")
    assert_survived(run(level("goal.luck = 1"), judge), 'trial.py:2: mod "trial": TypeError')


@pytest.mark.parametrize(
    "change, cause",
    [
        ("world.get(me, Gun).shot = 'nope'", 'unknown prefab "nope"'),
        ("world.get(me, Walk).speed = None", "TypeError"),
        ("world.get(me, Walk).speed = float('nan')", "must be a finite number"),
        ("world.get(2, Food).points = 'ten'", "TypeError"),
    ],
)
def test_an_odd_value_that_fails_the_games_code_stops_the_level(run, level, system, change, cause):
    armed = level(player='prefab = "gunship"')
    result = run(armed, system(f"if world.tick == 3: {change}"), keys="right fire")
    assert (result.exit_code, result.state["status"]) == (1, "lost")
    for part in (cause, "in the game's own code", 'with mod "trial" on', "Traceback"):
        assert part in result.stderr
    assert "trial.py" not in result.stderr


def test_an_error_in_the_report_names_the_mods_too(run, level, system, monkeypatch):
    monkeypatch.setattr(report, "entity_state", None)
    result = run(level(), system("pass"))
    assert result.exit_code == 1 and 'own code, with mod "trial" on' in result.stderr


@pytest.mark.parametrize("phase", ["INPUT", "MOTION", "COLLISION", "RULES"])
@pytest.mark.parametrize(
    "kind", ["Position", "Velocity", "Collider", "Controls", "Heading", "Health"]
)
def test_taking_a_component_from_everything_is_survived(run, level, system, kind, phase):
    strip = f"for each, _ in esper.get_component({kind}): esper.remove_component(each, {kind})"
    result = run(
        level(player='prefab = "snake", Gun = {}'),
        system("if world.tick == 48:", f"    {strip}", phase=phase),
        keys="right fire",
    )
    assert result.state["tick"] == 60 or result.state["status"] == "lost"
    assert result.exit_code == ('mod "trial"' in result.stderr)


def test_without_mods_the_games_own_error_is_not_hidden(level, monkeypatch):
    world = load_level(level(player='prefab = "gunship"')).new_world()
    monkeypatch.setattr(guns, "launch", None)
    with pytest.raises(Crash, match=r"(?s)with no mod on.*guns\.py.*TypeError"):
        world.step({1: ("fire",)})
    assert world.status == "lost"


def test_nan_through_a_derived_view_is_undone_whichever_system_derived_it(run, level, mod):
    code = """
        def places(world): return world.columns(Position)
        def read(world): world.derived(places)
        def spoil(world): world.derived(places).x[:] = float("nan")
        def setup(mod): mod.add_system(read), mod.add_system(spoil)
    """
    result = run(level(), mod(code), keys="right")
    assert_survived(result, 'trial.py:4: mod "trial": ValueError: it wrote NaN or infinity')
    assert result.state["players"][0]["x"] == pytest.approx(285)
