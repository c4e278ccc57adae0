"""A hard rival uses a special that gains ground, where the way ahead is straight and safe."""

import pytest

from game.bots.rivals import Rivals
from game.engine.commands import BUILT_IN_SPECIAL
from tests.bots.rooms import room


def run(drawing, form, strength="hard"):
    """The seconds that it takes to the apple, and whether it asks for its special."""
    legend = f'"@" = {{ prefab = "{form}_form", player = 1, Player.bot = "{strength}" }}'
    world, rivals, asks = room(drawing, "score = 1", legend).world, Rivals(), False
    while world.status == "playing" and world.time < 6:
        world.step(commands := rivals.act(world))
        asks |= BUILT_IN_SPECIAL in commands[1]
    assert world.status == "won"
    return world.time, asks


@pytest.mark.parametrize("form", ["walker", "snake"])
def test_it_gains_time_on_a_straight(form):
    assert run(f"@{'.' * 15}*", form)[0] < 0.85 * 15 * 30 / 150


@pytest.mark.parametrize(
    ("drawing", "form", "strength"),
    [
        (f"@{'.' * 15}*", "car", "hard"),
        (f"@{'.' * 8}*", "walker", "normal"),
        ("@..*L", "walker", "hard"),
        ("@.#... #...#*", "walker", "hard"),
    ],
    ids=["a handbrake", "a weaker rival", "lava just beyond", "a winding way"],
)
def test_it_does_without(drawing, form, strength):
    assert not run(drawing, form, strength)[1]
