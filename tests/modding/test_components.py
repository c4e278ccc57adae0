"""A mod's components are as good as the game's own."""

import pytest

from game.testing import play

KINDS = {"plain": "@dataclass\nclass Fuel:", "column": "class Fuel(ColumnComponent):"}
BURN = """
    litres: float = setting(5.0, "Left.", "l", low=0)
    burnt: int = state(0)
def burn(world):
    for _, fuel in esper.get_component(Fuel):
        fuel.burnt += 1
def setup(mod):
    mod.add_component(Fuel)
    mod.add_system(burn)
"""


@pytest.fixture(params=KINDS)
def fuel(request, mod):
    return mod(KINDS[request.param] + BURN)


def fuelled(fuel, litres):
    legend = f'legend."@" = {{ prefab = "car", player = 1, Fuel = {{ litres = {litres} }} }}'
    return play("@", legend, mods=[fuel])


@pytest.mark.parametrize(
    "fields, message",
    [
        ("liters = 1", 'unknown Fuel field "liters". Did you mean "litres"?'),
        ("litres = -1", "Fuel.litres must be at least 0 l, not -1"),
        ('litres = "full"', 'Fuel.litres must be a number, not "full".'),
        ("burnt = 1", 'unknown Fuel field "burnt"'),
    ],
)
def test_check_validates_them(sidewinder, level, fuel, fields, message):
    result = sidewinder("check", level(player=f"Fuel = {{ {fields} }}"), "--mod", fuel)
    assert result.exit_code == 1
    assert f"level.toml:3: {message}" in result.stderr


def test_run_lists_them(run, level, fuel):
    entities = run(level(player="Fuel = { litres = 2 }"), fuel).state["entities"]
    assert entities[0]["Fuel"] == {"litres": 2.0, "burnt": 60}


def test_the_digest_covers_them(fuel):
    first, same, other = (fuelled(fuel, litres).world.digest() for litres in (1, 1, 2))
    assert first == same != other


def test_the_digest_covers_a_column_component_without_fields(mod):
    marker = mod("class Wet(ColumnComponent): pass\ndef setup(mod): mod.add_component(Wet)")
    game = play("@", mods=[marker])
    dry = game.world.digest()
    game.world.add(game.body, game.world.component("Wet")())
    assert game.world.digest() != dry


def test_a_copy_of_the_world_has_its_own(fuel):
    game = fuelled(fuel, 1)
    twin = game.world.copy()
    game.wait(ticks=3)
    assert twin.get(game.body, twin.component("Fuel")).burnt == 0
    for _ in range(3):
        twin.step()
    assert twin.digest() == game.world.digest()
