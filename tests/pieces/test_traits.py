"""The tools know a mod's pieces by their traits, as they do the game's own."""

import re

import pytest

from game.bots.solving import solve
from game.lint import lint
from game.loading import load_level
from game.testing import Game
from tests.bots.rooms import let_bots_play, walled
from tests.pieces.test_public_api import MANUAL, SOURCES

PAD, WALL = "Collider.radius = 8", "Collider = { width = 30, height = 30, solid = true }"
COPIES = {
    "portals": ({"Portal": "Wormhole"}, {"W": f"Wormhole = {{}}, {PAD}"}),
    "doors": (
        {"Door": "Gate", "Key": "Token", "Switch": "Lever"},
        {"G": f"Gate = {{}}, {WALL}", "T": f"Token = {{}}, {PAD}"},
    ),
}
GEMS = re.search(r"```python\n(# gems.py.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def level(write, monkeypatch, tmp_path):
    """Loads a drawing, with a mod that lies in the user's mods folder."""
    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path))
    (tmp_path / "mods").mkdir()

    def load(source, legend, drawing, goal="reach = true"):
        (tmp_path / "mods" / "mine.py").write_text(source, encoding="utf-8")
        prefabs = {"E": "exit", "P": "portal", "k": "key", "D": "door"}
        legend = legend | {mark: f'prefab = "{name}"' for mark, name in prefabs.items()}
        lines = [f"{mark} = {{ {entry} }}" for mark, entry in legend.items()]
        top = f"mods = ['mine']\ntiles = '''\n{walled(drawing)}'''\n[goal]\n{goal}\n[legend]\n"
        player = '"@" = { prefab = "walker", player = 1 }'
        return load_level(write("level.toml", top + "\n".join([player, *lines])))

    return load


def source_of(piece):
    """Doors come with their keys and their switches, all in one file."""
    if piece != "doors":
        return SOURCES[piece]
    parts = "keys", "switches", "doors"
    source = "".join(SOURCES[it].replace("def setup", f"def setup_{it}") for it in parts)
    source = re.sub(r"(?m)^from game.pieces.(keys|switches) .*", "", source)
    return source + "def setup(mod):\n" + "".join(f"    setup_{it}(mod)\n" for it in parts)


@pytest.fixture
def with_copy(level):
    def load(piece, drawing):
        names, legend = COPIES[piece]
        source = re.sub(r"(?m)^from game[\w.]* import", "from game.api import", source_of(piece))
        for old, new in names.items():
            source = source.replace(old, new)
        return level(source, legend, drawing)

    return load


def issues_of(loaded):
    return [(each.severity, each.message) for each in lint(loaded.level, loaded.mods.registry)]


@pytest.mark.parametrize(
    ("piece", "drawing"),
    [("portals", "@...#..E ....#... .W..#.W."), ("doors", "@...#..E ....G... .T..#...")],
)
def test_check_follows_a_copied_piece_and_a_bot_gets_through(with_copy, piece, drawing):
    loaded = with_copy(piece, drawing)
    assert issues_of(loaded) == []
    let_bots_play(game := Game(loaded), seconds=6)
    assert game.status == "won"


@pytest.mark.parametrize(
    ("piece", "drawing", "loose_end"),
    [
        ("portals", "@.W#P.E", "leads nowhere"),
        ("doors", "@.kG.E", "never opens"),
        ("doors", "@.TD.E", "never opens"),
    ],
)
def test_a_copys_links_do_not_mix_with_the_originals(with_copy, piece, drawing, loose_end):
    loaded = with_copy(piece, drawing)
    issues = issues_of(loaded)
    assert any(loose_end in message for _, message in issues)
    assert [severity for severity, message in issues if "cannot be reached" in message] == ["error"]
    (game := Game(loaded)).hold("right", seconds=3)
    assert game.status == "playing"


GEM = {"g": f"Gem.carats = 2, {PAD}", "f": f"Gem = {{}}, Lifetime = {{}}, {PAD}"}


def test_the_manuals_goal_is_checked_solved_and_lost(level):
    [(severity, message)] = issues_of(level(GEMS, GEM, "@.g", "carats = 3"))
    assert severity == "error" and "it takes 3, and the level has only 2" in message
    outcome = solve(level(GEMS, GEM, "g....@.#. .......#g .........", "carats = 4"))
    assert outcome.ticks == outcome.replay.ticks  # it went straight there
    (game := Game(level(GEMS, GEM, "g@...f", "carats = 3"))).hold("left", seconds=2)
    assert (game.world.reason, game.world.tick) == ("There are not enough gems left.", 60)


def test_a_trait_that_raises_names_its_line_and_loses_no_level(level):
    source = GEMS.replace("gem: gem.carats", "gem: gem.weight")
    [(severity, message)] = issues_of(level(source, GEM, "@.g", "carats = 2"))
    assert severity == "error" and re.search(r"mine.py:\d+: .*'weight'", message)
    world = level(source, GEM, "@g.g", "carats = 4").new_world()
    while world.status == "playing" and world.tick < 99:
        world.step({1: ("right",)})
    assert world.status == "won" and "'weight'" in str(*world.guard.faults)


@pytest.mark.parametrize("fields", ["gaol='carats'", "goal=lambda gem: 'carats'"])
def test_a_wrong_declaration_fails_at_its_line(level, fields):
    source = re.sub(r"Supplies, goal=.*", f"Supplies, {fields})", GEMS)
    [fault] = level(source, {}, "@E").mods.faults
    assert "add_trait" in source.splitlines()[fault.line - 1]
