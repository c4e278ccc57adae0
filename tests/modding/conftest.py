import json
import textwrap

import pytest

IMPORTS = "import esper; from dataclasses import dataclass; from game.api import *\n"


@pytest.fixture
def mod(write):
    """Writes a mod and gives its path. Line 1 has the usual imports, so `code` starts on line 2."""

    def write_mod(code, name="trial"):
        return write(f"{name}.py", IMPORTS + textwrap.dedent(code).lstrip("\n"))

    return write_mod


@pytest.fixture
def system(mod):
    """Writes a mod of one system, `trial`, whose statements start on line 4. `me` is player 1."""

    def write_system(*statements, phase="INPUT"):
        body = "".join(f"    {statement}\n" for statement in ("me = body_of(world)", *statements))
        return mod(f"def trial(world):\n{body}def setup(mod): mod.add_system(trial, Phase.{phase})")

    return write_system


@pytest.fixture
def level(write):
    """Writes a level with a player and an apple, and gives its path."""

    def write_level(top="", player='prefab = "walker"'):
        legend = f'"@" = {{ player = 1, {player} }}\n"*" = {{ prefab = "apple" }}'
        return write("level.toml", f'{top}\ntiles = "....@...*..........."\n[legend]\n{legend}\n')

    return write_level


@pytest.fixture
def run(sidewinder, write):
    """`sidewinder run` with keys held for a second. The result's `state` is what it printed."""

    def run_level(level, *mods, keys=""):
        options = [word for mod in mods for word in ("--mod", mod)]
        inputs = write("keys.txt", f"60 {keys}")
        result = sidewinder("run", level, "--inputs", inputs, "--entities", *options)
        result.state = json.loads(result.stdout) if result.stdout else None
        return result

    return run_level
