"""The contract with modders."""

import ast
import dataclasses
import sys

import pytest

from game import api
from game.engine import events
from game.testing import play
from game.util.folders import SHIPPED_MODS

WIND = """
from dataclasses import dataclass

import esper

from game.api import Mod, Phase, World


@dataclass
class Sail:
    push: float = 300.0  # px/s²


def blow_wind(world: World) -> None:
    for entity, sail in esper.get_component(Sail):
        world.push(entity, sail.push * world.dt, 0)


def setup(mod: Mod) -> None:
    mod.add_component(Sail)  # levels may now write  Sail = { push = 90 }
    mod.add_system(blow_wind, Phase.INPUT)
"""
EXAMPLES = sorted(path.parent.name for path in SHIPPED_MODS.glob("*/__init__.py"))


def test_the_promised_wind_mod_moves_a_walker(write):
    legend = 'legend."@" = { prefab = "walker", player = 1, Sail = { push = 90 } }'
    game = play("@........", legend, mods=[write("wind.py", WIND)])
    game.wait(seconds=3)
    assert game.player.speed == pytest.approx(90 / 3, abs=0.1)  # a push fades by 3 a second
    assert game.player.x > 15 + 75


def test_every_built_in_component_and_event_is_exported():
    built_in = play("@").world.registry.definitions.components
    event_names = [name for name, kind in vars(events).items() if dataclasses.is_dataclass(kind)]
    assert {*built_in, *event_names} <= set(api.__all__)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_imports_nothing_else_of_the_game(name):
    files = [each for each in (SHIPPED_MODS / name).glob("*.py") if "test_" not in each.name]
    nodes = [node for each in files for node in ast.walk(ast.parse(each.read_bytes()))]
    imported = {it.module for it in nodes if isinstance(it, ast.ImportFrom) and not it.level}
    imported |= {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    others = {name for name in imported if name.partition(".")[0] not in sys.stdlib_module_names}
    assert others <= {"game.api", "esper", "numpy"}


@pytest.mark.parametrize("level", [*EXAMPLES, "manor", "snake8"])
def test_the_examples_work_all_at_once(sidewinder, level):
    options = [word for name in EXAMPLES for word in ("--mod", name)]
    result = sidewinder("run", level, "--ticks", 130, *options)
    assert (result.exit_code, result.stderr) == (0, "")
