"""What a level calls its own stays its own when the game gains a prefab of that name."""

from game.api import Collider, Damage, Health
from game.level.definitions import FIRST_PREFABS, asset_tables
from game.testing import play

LATER = {
    name: table
    for name, table in asset_tables("prefabs/*.toml").items()
    if name not in FIRST_PREFABS
}


def test_a_level_that_took_the_names_first_gets_only_what_it_wrote():
    tables = "".join(f"[prefabs.{name}]\nHealth = {{ points = 7 }}\n" for name in LATER)
    prefabs = play("@", tables).world.level.prefabs
    assert {tuple(prefabs[name].components) for name in LATER} == {(Health,)}


def test_a_later_prefab_is_changed_by_extending_itself():
    own = '[prefabs.blast]\nextends = "blast"\nDamage = { points = 9 }'
    components = play("@", own).world.level.prefabs["blast"].components
    assert components[Damage].points == 9
    assert Collider in components


def test_a_later_prefab_does_not_count_on_a_collider_that_a_level_may_have_removed():
    for name, table in LATER.items():
        collider = table.get("Collider")
        if collider and "extends" in table:
            assert {"radius", "width", "fills_tile"} & collider.keys(), name
