"""What mods that were written for 0.1.0 count on."""

import enum
from dataclasses import dataclass, fields, replace

import pytest

from game import api
from game.testing import play
from tests.lanes import fling, lane

SPIKE = "Collider = { radius = 8 }, Damage = { points = 99 }"


def test_a_collider_takes_its_fields_in_the_same_order():
    first = [field.name for field in fields(api.Collider)][:7]
    assert first == ["radius", "width", "height", "on_wall", "restitution", "solid", "nudge"]


def test_a_dataclass_may_extend_a_gun():
    @dataclass
    class Laser(api.Gun):
        heat: float = api.setting(2.0, "Of its barrel.")

    assert replace(Laser("missile"), heat=3) == Laser(shot="missile", heat=3.0) != Laser()
    assert [each.default for each in fields(Laser)][-2:] == [0.0, 2.0]


def test_a_dataclass_that_extends_controls_is_saved_whole():
    @dataclass
    class Pedals(api.Controls):
        gear: int = 1

    world = play("@").world
    car = world.spawn(None, Pedals(held=("up",), gear=2))
    assert world.copy().get(car, Pedals) == Pedals(held=("up",), gear=2)


def test_a_level_writes_a_gun_within_a_mods_component(mod):
    path = mod("""
        @dataclass
        class Rack:
            guns: tuple[Gun, ...] = ()
        def setup(mod): mod.add_component(Rack)
    """)
    game = play(
        "@r", 'legend.r = { Rack.guns = [{ shot = "missile" }, { speed = 3 }] }', mods=[path]
    )
    ((_, (rack,)),) = game.world.copy().query(game.world.component("Rack"))
    assert rack.guns == (api.Gun("missile"), api.Gun(speed=3))


def test_a_gun_fires_a_prefab_that_an_enum_names():
    ammunition = enum.Enum("Ammunition", {"HEAVY": "missile"}, type=str)
    game = play("@......", body="gunship")
    game.get(game.body, "Gun").shot = ammunition.HEAVY
    game.hold("fire")
    assert len(game.all("missile")) == 1 and type(api.Gun("missile").shot) is str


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
