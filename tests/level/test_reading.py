"""What level files mean."""

import pytest

from game.components import Collider, Health, Player, Throttle, Trail, Walk
from game.level.catalogue import shipped_levels
from game.level.source import Source
from game.loading import load_level, preview
from game.pieces.guns import Gun

WAXED_FLOOR = """
    format = 1
    name = "Waxed floor"
    mods = []

    tiles = '''
    ############
    #..~~~~~~..#
    #.@~~~~~~*.#
    ############
    '''

    [legend]
    "@" = { tile = 0, prefab = "armed_car", player = 1 }
    "*" = { prefab = "apple" }

    [tile.40]
    friction = 0.02

    [prefabs.armed_car]
    extends = "car"
    Health = { points = 5 }
    Gun = { shot = "bullet", interval = 0.25 }

    [[spawn]]
    prefab = "rock"
    at = [5, 1]
    Collider = { radius = 12 }

    [goal]
    collect = 1
"""


def parts_of(load, spawn):
    level = load(f"tiles = '...'\n[[spawn]]\nat = [1, 0]\n{spawn}")
    return level.spawns[0].blueprint.components


def test_every_part_of_a_level_is_read(load):
    level = load(WAXED_FLOOR)
    car, _, rock = level.spawns
    assert (level.settings.name, level.settings.tile_size, level.settings.tick_rate) == (
        "Waxed floor",
        30,
        60,
    )
    assert level.tiles[2].tolist() == [3, 0, 0, 2, 2, 2, 2, 2, 2, 0, 0, 3]
    assert [(each.blueprint.prefab, each.x, each.y) for each in level.spawns] == [
        ("armed_car", 75, 75),
        ("apple", 285, 75),
        ("rock", 165, 45),
    ]
    assert car.blueprint.components[Player].number == 1
    assert car.blueprint.components[Gun].interval == 0.25
    assert rock.blueprint.components[Collider].radius == 12
    assert level.tile_kinds[40].friction == 0.02
    assert level.goal == {"collect": 1}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    "tiles",
    [
        "'''\n#.~\n179\n'''",
        '"""\n\n    #.~  \n    179\n\n    """',
        "'''\n\t#.~\n\t179'''",
        "'''#.~\n179'''",
        '"#.~\\n179"',
        "[[3, 0, 2], [1, 7, 9]]",
        "[\n  [3, 0, 2],  # north\n  [1, 7, 9],\n]",
    ],
)
def test_each_way_to_write_a_map_gives_the_same_tiles(tmp_path, tiles, mark, newline):
    path = tmp_path / "level.toml"
    path.write_bytes(f"{mark}tiles = {tiles}\n".replace("\n", newline).encode())
    assert load_level(path).level.tiles.tolist() == [[3, 0, 2], [1, 7, 9]]


def test_a_legend_replaces_built_in_characters_and_stands_prefabs_on_the_floor(load):
    level = load("""
        floor = 2
        tiles = "#*é7"
        [legend]
        "#" = { tile = 1 }
        "*" = { prefab = "apple" }
        "é" = { prefab = "apple", tile = 5, Collider = { radius = 3 } }
        "7" = 40
    """)
    assert level.tiles.tolist() == [[1, 2, 5, 40]]
    assert level.spawns[1].blueprint.components[Collider].radius == 3


def test_a_space_can_be_a_tile(tmp_path):
    source = Source(tmp_path / "a.toml", "legend.' ' = 1\ntiles = '''\n  # #\n     \n  ###\n  '''")
    level = load_level(source).level
    assert level.tiles.tolist() == [[3, 1, 3], [1, 1, 1], [3, 3, 3]]


def test_components_merge_field_by_field(load):
    health = parts_of(load, 'prefab = "walker"\nHealth = { points = 9 }')[Health]
    assert (health.points, health.mercy) == (9, 1.0)


def test_false_removes_a_component(load):
    assert Trail not in parts_of(load, 'prefab = "snake"\nTrail = false')


def test_one_shape_replaces_the_other(load):
    box = parts_of(load, 'prefab = "rock"\nCollider = { width = 4, height = 6 }')[Collider]
    disc = parts_of(load, 'prefab = "target"\nCollider = { radius = 5 }')[Collider]
    assert (box.radius, box.width, box.height, box.solid) == (0, 4, 6, True)
    assert (disc.radius, disc.width, disc.height) == (5, 0, 0)


def test_one_steering_replaces_another(load):
    parts = parts_of(load, 'prefab = "walker"\nThrottle = {}')
    assert Throttle in parts
    assert Walk not in parts


def test_components_alone_make_a_spawn_at_a_fraction_of_a_tile(load):
    level = load("tile_size = 10\ntiles = '...'\n[[spawn]]\nat = [0.5, -2]\nHealth = {}")
    spawn = level.spawns[0]
    assert (spawn.blueprint.prefab, spawn.x, spawn.y) == (None, 10, -15)


def test_a_position_overrides_at_axis_by_axis(load):
    spawn = load("tiles = '...'\n[[spawn]]\nat = [1, 0]\nPosition = { y = 7 }").spawns[0]
    assert (spawn.x, spawn.y) == (45, 7)


def test_a_level_with_a_misspelt_axis_still_has_an_outline_for_the_menu(write):
    level = write("a.toml", "tiles = '...'\n[[spawn]]\nat = [1, 0]\nPosition = { z = 7 }")
    assert preview(Source(level))


def test_a_change_to_a_built_in_prefab_reaches_its_heirs_in_this_level_only(load):
    changed = load("tiles = '.'\n[prefabs.apple]\nCollider = { radius = 2 }")
    assert changed.prefabs["golden_apple"].components[Collider].radius == 2
    assert load("tiles = '.'").prefabs["apple"].components[Collider].radius == 8


def test_built_in_tiles_can_be_changed(load):
    kinds = load("tiles = '.'\n[tile.3]\nsolid = false\n[tile.2]\nsolid = true").tile_kinds
    assert (kinds[3].blocks, kinds[3].friction, kinds[2].blocks) == (False, 0, True)


def test_own_tiles_lose_their_built_in_meanings(load):
    level = load("own_tiles_from = 3\ntiles = '.'\n[tile.8]\nspeed_scale = 2")
    assert sorted(level.tile_kinds) == [-1, 0, 1, 2, 8]
    assert level.tile_kinds[8].damage == 0


def test_a_level_without_a_player_gets_a_walker_on_a_free_tile(write):
    loaded = load_level(write("maze.toml", "tiles = '#*.#'\nlegend.'*'.prefab = 'apple'"))
    walker = loaded.level.spawns[-1]
    assert (walker.blueprint.prefab, walker.x, walker.y) == ("walker", 75, 15)
    assert "no player" in loaded.warnings[0].message
    assert loaded.level.settings.name == "maze"


@pytest.mark.parametrize("path", shipped_levels(), ids=lambda path: path.stem)
def test_shipped_levels_have_no_problem_at_all(sidewinder, path):
    result = sidewinder("check", path)
    assert (result.exit_code, result.stderr) == (0, "")
