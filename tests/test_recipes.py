"""The levels of docs/recipes.md are clean, can be won, and need their idea."""

import re
from pathlib import Path

import pytest

from game.bots.solving import solve
from game.level.source import Source
from game.lint import lint
from game.loading import load_level

MANUAL = (Path(__file__).parents[1] / "docs" / "recipes.md").read_text(encoding="utf-8")
RECIPES = {
    re.search(r'name = "(.*)"', text)[1]: text
    for text in re.findall(r"```toml\n(name = .*?)```", MANUAL, re.DOTALL)
}


def loaded(text):
    return load_level(Source(Path("recipe.toml"), text), [])


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_is_clean_and_can_be_won(name):
    level = loaded(RECIPES[name])
    assert lint(level.level, level.mods.registry) == []
    outcome = solve(level, budget=20_000)
    assert outcome.replay, outcome.report


@pytest.mark.parametrize(
    ("name", "idea", "without"),
    [
        ("Stockroom", "push_crate", "pellet"),
        ("Ferry", '"raft"', '"raft", Platform = false'),
        ("After you", '"walker", player = 2', '"pellet"'),
    ],
)
def test_without_its_idea_the_same_keys_do_not_win(name, idea, without):
    world = loaded(RECIPES[name].replace(idea, without)).new_world(0)
    for commands in solve(loaded(RECIPES[name])).replay:
        world.step(commands)
    assert world.status != "won"
