"""The game's own pieces are mods."""

import ast
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from game import api, pieces
from game.engine.registry import BUILT_IN
from game.modding import built_in
from game.testing import play
from tests.lanes import fling, lane
from tools.api_reference import public_members

SOURCES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted(Path(pieces.__file__).parent.glob("[a-z]*.py"))
}
MANUAL = (Path(__file__).parents[2] / "docs" / "modding.md").read_text(encoding="utf-8")
# These add a component or a goal whose name no mod may take.
FIXED = {"enemies", "exits", "food", "goals", "guns", "health", "racing", "respawning"}
LANDMARKS = {"steer_by_walk", "move_bodies", "deal_damage", "remove_dead", "end_level"}

PAD = "Collider = { radius = 8 }"
BODY = f"{PAD}, Velocity = {{}}"
# What stands at each "x" of a lane, with no prefab: a prefab would bring the game's own component.
SCENES = {
    "aiming": f"{PAD}, Aim = {{ delay = 0 }}, Gun = {{}}",
    "boosters": f"{PAD}, Booster = {{}}",
    "chasing": f"{BODY}, Chase = {{}}",
    "damage": f"{PAD}, Damage = {{}}",
    "doors": f"{PAD}, Door = {{ inverted = true }}, Switch = {{}}",
    "grants": f"{PAD}, Grant = {{ seconds = 0.2, gives = {{ Walk = {{ speed = 50 }} }} }}",
    "hazards": f"{PAD}, Pulse = {{ on = 0.2, off = 0.3 }}",
    "homing": "Velocity = { y = 9 }, Homing = {}",
    "keys": f"{PAD}, Key = {{}}",
    "pads": f"{PAD}, BodyPad = {{}}",
    "patrols": f"{BODY}, Patrol = {{}}",
    "platforms": f"{PAD}, Velocity = {{ x = -40 }}, Platform = {{}}",
    "portals": f"{PAD}, Portal = {{}}",
    "pushables": f"{PAD}, Pushable = {{ grid = true }}",
    "shields": "Health = {}, Shield = {}",
    "spawners": "Spawner = { every = 0.3 }",
    "switches": f"{PAD}, Switch = {{}}",
    "waves": "Waves = { groups = [{ target = 2 }], pause = 0.1 }",
}


@cache
def documented(owner):
    return {each.name for each in public_members(owner)}


def private_uses(source):
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for each in node.names:
                module = getattr(node, "module", each.name)
                if module.partition(".")[0] in {*sys.stdlib_module_names, "numpy"}:
                    continue
                thing = getattr(import_module(module), each.name, None)
                if each.name not in api.__all__ or thing is not getattr(api, each.name):
                    found.add(each.name)
        elif isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            is_ours = owner in ("world", "mod", "world.tiles", "world.level", "world.random")
            if is_ours and node.attr not in documented(owner):
                found.add(f"{owner}.{node.attr}")
    return found


@pytest.mark.parametrize("name", SOURCES)
def test_a_piece_uses_only_what_mods_have(name):
    assert private_uses(SOURCES[name]) == set()


def test_that_check_sees_each_kind_of_private_use():
    source = "import esper\nfrom game.systems.trail import Chains\nworld.scratch, world.tiles.flips"
    assert private_uses(source) == {"esper", "Chains", "world.scratch", "world.tiles.flips"}


@pytest.fixture
def copy_of(write):
    def copy(name):
        source = re.sub(
            r"^from game[\w.]* import", "from game.api import", SOURCES[name], flags=re.M
        )
        return write(f"my_{name}.py", source)

    return copy


@pytest.mark.parametrize("name", sorted(SOURCES.keys() - FIXED))
def test_a_copy_runs_at_the_same_point_of_the_tick(name, copy_of):
    world = play("@", mods=[copy_of(name)]).world
    assert world.registry.mods == [f"my_{name}"]
    order = [system.name for system in world.systems]
    for copy in (system.name for system in world.systems if system.mod != BUILT_IN):
        original = copy.removeprefix(f"my_{name}.")
        first, last = sorted((order.index(original), order.index(copy)))
        passed = set(order[first + 1 : last]) & LANDMARKS
        assert not passed or (name == "damage" and passed == {"deal_damage"})


@pytest.mark.parametrize("name", SCENES)
def test_a_copy_plays_as_the_piece_does(name, copy_of):
    def digests(mods, is_idle=False):
        game = lane("@..x....x........", {"x": SCENES[name]}, mods=mods)
        if is_idle:
            game.world.systems = [each for each in game.world.systems if each.mod == BUILT_IN]
        return [game.hold("right", seconds=0.2) or game.world.digest() for _ in range(6)]

    copy = [copy_of(name)]
    assert digests(copy) == digests([]) != digests(copy, is_idle=True)


def test_a_copied_portal_saves_a_fast_body_from_what_lies_beyond_it(copy_of):
    legend = {"P": SCENES["portals"], "x": f"{PAD}, Damage = {{ points = 99 }}"}
    game = lane("@.Px.......P...", legend, mods=[copy_of("portals")])
    fling(game, 7000)
    assert (game.status, game.player.x) == ("playing", 11.5 * 30)


def test_a_new_file_in_the_folder_is_a_piece(write, tmp_path, monkeypatch):
    write("zephyr.py", "def blow(world): pass\ndef setup(mod): mod.add_system(blow)")
    monkeypatch.setattr(pieces, "__path__", [*pieces.__path__, str(tmp_path)])
    registry = built_in.Registry()
    built_in.register_game(registry)
    names, listed = [system.name for system in registry.systems], built_in.ORDER.split()
    assert names[: len(listed)] == listed and "blow" in names[len(listed) :]


HEARTS = re.search(r"```python\n(# hearts.py.*?)```", MANUAL, re.DOTALL)[1]


@pytest.mark.parametrize(("row", "status"), [("@.h.x....", "playing"), ("@.x.h....", "lost")])
def test_a_mods_pickup_counts_in_the_order_met(write, row, status):
    legend = {"h": f"{PAD}, Heart = {{ points = 50 }}", "x": f"{PAD}, Damage = {{ points = 20 }}"}
    game = lane(row, legend, mods=[write("hearts.py", HEARTS)])
    fling(game, 10_000)
    assert game.status == status


PURSE = """
from dataclasses import dataclass

@dataclass
class Purse:
    coins: int = 0

def setup(mod):
    mod.add_component(Purse, of_player=True)
"""


def test_what_is_the_players_outlives_a_death_and_a_change_of_body(write):
    legend = {"@": 'prefab = "walker", player = 1, Purse = {}, Respawn = {}'}
    game = lane("@......", legend, mods=[write("purse.py", PURSE)])
    game.get(game.body, "Purse").coins = 7
    api.kill(game.world, game.body)
    game.wait(ticks=2)
    api.swap_body(game.world, game.body, "car")
    game.wait()
    assert game.world.prefab_of(game.body) == "car"
    assert game.get(game.body, "Purse").coins == 7


def test_a_short_teleport_lays_no_trail_in_between():
    game = play("......@..........", body="snake")
    game.hold("right", seconds=0.3)
    x = game.player.x
    game.world.teleport(game.body, x + 50, game.player.y)
    game.hold("right")
    links = [game.get(each, "Position").x for each in api.segments_of(game.world, game.body)]
    assert links and not any(x < link < x + 50 for link in links)
