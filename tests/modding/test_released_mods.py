"""What mods that were written for 0.1.0 count on."""

from dataclasses import fields

import pytest

from game import api
from game.testing import play
from tests.lanes import fling, lane

SPIKE = "Collider = { radius = 8 }, Damage = { points = 99 }"


def test_a_collider_takes_its_fields_in_the_same_order():
    first = [field.name for field in fields(api.Collider)][:7]
    assert first == ["radius", "width", "height", "on_wall", "restitution", "solid", "nudge"]


def test_a_meal_that_a_mod_serves_counts_towards_collect(mod):
    path = mod("""
        def eat(world):
            for body, food in world.contacts_between(Player, Food):
                world.destroy(food)
                world.emit(Ate(body, food, 1))
        def setup(mod): mod.replace_system("feed_players", eat)
    """)
    game = play("@.*.*..", "[goal]\ncollect = 2", mods=[path])
    game.hold("right", seconds=2)
    assert game.status == "won"


@pytest.mark.parametrize(
    ("system", "thing", "goal"),
    [
        ("feed_players", "apple", "collect = 1"),
        ("end_level", "apple", "collect = 1"),
        ("end_level", "exit", "reach = true"),
        ("pass_gates", "finish", "laps = 1"),
        ("take_grants", "shield", ""),
    ],
)
def test_a_disabled_system_does_not_run_ahead_of_harm(mod, system, thing, goal):
    def is_spared(*mods):
        game = lane("@.a.x....", {"a": thing, "x": SPIKE}, f"[goal]\n{goal}", mods=mods)
        fling(game, 12_000)
        return game.player.health > 0

    assert is_spared()
    assert not is_spared(mod(f'def setup(mod): mod.disable_system("{system}")'))
