"""What a modder is likely to trip over either works, or is named."""

import pickle

import pytest

from game.api import Died, Position
from game.engine.key_names import is_key
from game.loading import load_level
from game.modding.finding import installed_mods
from game.profile.medals import Medal
from game.profile.progress import Progress
from game.replay.session import Session
from game.testing import play
from tests.keeping import keep_run

POWER_UP = """
    [legend]
    b = { prefab = "powerup", Grant = { gives = { Walk = { speed = 400 } }, seconds = 1 } }
"""
HALVED, LESSENED, SET = ("*= 0.5", "*= 2"), ("-= 50", "+= 50"), ("= 60", "= 150")


@pytest.mark.parametrize(
    ("how", "start", "end"),
    [
        (HALVED, 1, 40),
        (HALVED, 1, 99),
        (HALVED, 20, 99),
        (HALVED, 20, 40),
        (LESSENED, 1, 40),
        (SET, 1, 40),
    ],
)
def test_a_slow_that_overlaps_a_power_up_ends(mod, how, start, end):
    code = f"""
        def slow(world):
            if world.tick == {start}: world.get(body_of(world), Walk).speed {how[0]}
            if world.tick == {end}: world.get(body_of(world), Walk).speed {how[1]}
        def setup(mod): mod.add_system(slow)
    """
    game = play("@b" + "." * 40, POWER_UP, mods=[mod(code)])
    game.hold("right", seconds=2)
    assert game.player.speed == 150


def test_a_spent_shot_is_told_from_a_kill():
    game, deaths = play("@..t#", body="gunship"), []
    for _ in range(70):
        game.hold("fire")
        deaths += game.world.events(Died)
    assert [each.place for each in deaths if not each.is_shot] == [(105, 15)]
    assert sum(each.is_shot for each in deaths) > 3


@pytest.mark.parametrize(
    ("key", "code", "cause"),
    [("SHIFT", 1, 'unknown key "SHIFT". Did you mean'), ("R", 0, "R, which restarts the level")],
)
def test_check_names_a_key_that_cannot_work(mod, level, sidewinder, run, key, code, cause):
    path = mod(f"def setup(mod): mod.add_action('place', key='{key}')")
    checked, ran = sidewinder("check", level(), "--mod", path), run(level(), path)
    assert (checked.exit_code, ran.exit_code) == (code, 0)
    for said in (checked.stderr, ran.stderr):
        assert 'trial.py:2: mod "trial"' in said and cause in said


def test_every_key_of_the_window_is_known():
    from game.view.input.keys import _SYMBOLS

    assert [name for name in _SYMBOLS if not is_key(name)] == []


@pytest.mark.parametrize("since", [0, 125])
def test_solve_says_that_a_mod_is_not_deterministic(system, write, sidewinder, tmp_path, since):
    path = system("import random", f"if world.tick >= {since}: world.push(me, random.random(), 0)")
    legend = "legend.'@' = { prefab = 'walker', player = 1 }\nlegend.'*' = { prefab = 'apple' }"
    level = write("far.toml", f"tiles = '@{'.' * 14}*'\n{legend}\ngoal.collect = 1")
    result = sidewinder("solve", level, "--mod", path)
    assert result.exit_code == 1 and '"trial" is not deterministic' in result.stderr
    assert not list(tmp_path.glob("*.replay"))


@pytest.mark.parametrize(("factor", "has_medal"), [(1, True), (2, False)])
def test_only_a_mod_that_changed_the_run_costs_its_medal(mod, level, factor, has_medal):
    code = f"""
        def hurry(world): world.scale_speed(body_of(world), {factor})
        def setup(mod): mod.add_system(hurry, Phase.INPUT); mod.add_action("wave")
    """
    session = Session(load_level(path := level("goal.collect = 1"), [str(mod(code)), "flocking"]))
    while session.world.status == "playing":
        session.step({1: ("right", "wave")})
    award = keep_run(session)
    assert (award.medal > Medal.NONE, bool(award.note)) == (has_medal, not has_medal)
    assert Progress().medal(load_level(path)) == award.medal


def test_the_menu_tells_mods_that_keep_to_their_own_levels():
    found = {each.name: each.keeps_to_its_levels() for each in installed_mods()}
    assert (found["flocking"], found["paint_the_floor"], found["gusts"]) == (True, True, False)


def test_an_attached_component_can_be_pickled():
    game = play(".@")
    assert pickle.loads(pickle.dumps(game.world.get(game.body, Position))) == Position(45, 15)
