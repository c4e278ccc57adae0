"""What a Tiled map's properties and objects do to play."""

import json

import pytest
from PIL import Image

from game.components import Collider, Player, Sprite
from game.loading import load_level
from game.pieces.doors import Door
from game.pieces.patrols import Patrol
from game.pieces.switches import Switch
from tests.level.tiled_maps import layer, tag, thing, things, tmx

FLOOR = layer([1] * 40)
PLAYER = thing(name="player", x=16, y=16)
ROUTE = '<polyline points="0,0 32,0 32,-32"/>'


@pytest.fixture
def opened(write, tmp_path):
    Image.new("RGB", (64, 32), "red").save(tmp_path / "sheet.png")

    def open_map(*parts, tiles="", **more):
        image = '<image source="sheet.png"/>'
        sheet = tag("tileset", image, tiles, firstgid=1, tilewidth=32, tileheight=32)
        return load_level(write("map.tmx", tmx(sheet, FLOOR, *parts, **more)))

    return open_map


@pytest.fixture
def spawned(opened):
    """The place and the components of the first of some objects."""

    def first(*objects, **more):
        spawn = opened(things(*objects, PLAYER), **more).level.spawns[0]
        return (spawn.x, spawn.y), spawn.blueprint.components

    return first


def said(loaded):
    return "\n".join(warning.message for warning in loaded.warnings)


def test_a_map_gives_its_settings_and_goal(opened):
    given = {
        "name": "7",
        "Music": "manor",
        "wrap": "true",
        "goal.reach": True,
        "goal": {"collect": 2},
    }
    level = opened(given, things(PLAYER)).level
    assert (level.settings.name, level.settings.music, level.settings.wrap) == ("7", "manor", True)
    assert level.goal == {"reach": True, "collect": 2}


def test_values_that_are_meant_for_another_program_are_named_and_spoil_nothing(opened):
    given = {
        "music": "dungeon.xm",
        "dark": True,
        "goal.flag": 1,
        "goal.reach": True,
        "author": "me",
    }
    tile = tag("tile", {"damage": "lots", "speed_scale": 0.5, "Food.taste": 1}, id=0, type="apple")
    loaded = opened(given, things(PLAYER, thing({"loot": 3}, gid=1, x=64, y=64)), tiles=tile)
    assert loaded.level.goal == {"reach": True}
    assert loaded.level.tile_kinds[1].speed_scale == 0.5
    for word in ("dungeon.xm", "dark", "flag", "author", "lots", "taste", "loot"):
        assert word in said(loaded)


@pytest.mark.parametrize(
    ("given", "place", "size"),
    [
        ({"type": "door", "width": 32, "height": 96}, (80, 80), (0, 32, 96)),
        ({"type": "door", "width": 32, "height": 8}, (80, 36), (0, 32, 8)),
        ({"type": "door", "width": 64, "height": 32, "rotation": 90}, (48, 64), (0, 32, 64)),
        ({"type": "spikes", "width": 96, "height": 32}, (112, 48), (0, 96, 32)),
        ({"type": "apple", "width": 32, "height": 32}, (80, 48), (8, 0, 0)),
        ({"type": "apple", "width": 64, "height": 64}, (96, 64), (32, 0, 0)),
        ({"type": "walker", "width": 64, "height": 64, "name": "player"}, (96, 64), (10, 0, 0)),
    ],
)
def test_an_object_keeps_its_size_unless_it_only_marks_a_place(spawned, given, place, size):
    at, parts = spawned(thing(x=64, y=32, **given))
    assert at == place
    assert (parts[Collider].radius, parts[Collider].width, parts[Collider].height) == size


def test_a_polygon_stands_at_its_centre(spawned):
    assert spawned(thing('<polygon points="0,0 20,0 20,10 0,10"/>', type="apple", x=64, y=32))[
        0
    ] == (74, 37)


@pytest.mark.parametrize(
    ("objects", "at_end"),
    [
        ([thing(ROUTE, type="guard", x=48, y=80)], "reverse"),
        ([thing(ROUTE.replace("line", "gon"), type="guard", x=48, y=80)], "loop"),
        ([thing({"path": ("object", 7)}, type="guard"), thing(ROUTE, id=7, x=48, y=80)], "reverse"),
    ],
)
def test_a_line_is_a_route(spawned, objects, at_end):
    patrol = spawned(*objects)[1][Patrol]
    assert (patrol.waypoints, patrol.at_end) == (((1, 2), (2, 2), (2, 1)), at_end)


def test_a_switch_that_refers_to_a_door_opens_that_one_alone(opened):
    switch = thing({"Switch.name": ("object", 5)}, type="switch")
    level = opened(things(switch, thing(id=5, type="door"), thing(id=6, type="door"), PLAYER)).level
    switch, mine, other, _ = (spawn.blueprint.components for spawn in level.spawns)
    assert switch[Switch].name == mine[Door].name != other[Door].name


def test_a_colour_keeps_its_alpha_apart(spawned):
    sprite = spawned(thing({"Sprite.tint": ("color", "#80ff0000")}, type="apple"))[1][Sprite]
    assert (sprite.tint, sprite.opacity) == (0xFF0000, pytest.approx(0.5, abs=0.01))


def test_properties_come_from_the_class_then_the_tile_the_template_and_the_object(spawned, write):
    members = [{"name": f"Patrol.{key}", "value": 1} for key in ("speed", "pause", "acceleration")]
    project = {"propertyTypes": [{"name": "guard", "type": "class", "members": members}]}
    write("game.tiled-project", json.dumps(project))
    write("a.tx", tag("template", thing({"Health": {"points": 9}, "Patrol.speed": 3})))
    tile = tag("tile", {"Patrol.speed": 2, "Patrol.pause": 2}, id=1, type="guard")
    parts = spawned(thing({"Patrol.at_end": "reverse"}, template="a.tx", gid=2), tiles=tile)[1]
    patrol = parts[Patrol]
    assert (patrol.acceleration, patrol.pause, patrol.speed, patrol.at_end) == (1, 2, 3, "reverse")
    assert next(each for kind, each in parts.items() if kind.__name__ == "Health").points == 9


def test_a_tile_that_is_a_thing_keeps_its_picture_mirrored(opened):
    apple = thing(type="apple", gid=2 | 1 << 31, x=32, y=64, width=32, height=32)
    level = opened(things(apple, PLAYER)).level
    cutout = level.images[level.spawns[0].blueprint.components[Sprite].image]
    assert (cutout.box, cutout.flip) == ((32, 0, 64, 32), 1)


def test_a_class_means_a_later_prefab_only_if_asked(opened):
    loaded = opened(things(thing(type="Mortar"), PLAYER))
    assert len(loaded.level.spawns) == 1
    assert "give it the property prefab = mortar" in said(loaded)
    for asking in (
        [things(thing({"prefab": "mortar"}), PLAYER)],
        [{"classes.Mortar": "mortar"}, things(thing(type="Mortar"), PLAYER)],
    ):
        assert opened(*asking).level.spawns[0].blueprint.prefab == "mortar"


def test_a_later_prefab_stays_unasked_for_with_a_mod_on(write):
    mod = write("pets.py", "def setup(mod):\n    mod.add_prefab('cat', extends='rock')")
    source = write("map.tmx", tmx(FLOOR, things(thing(name="mortar"), PLAYER)))
    (only,) = load_level(source, [str(mod)]).level.spawns
    assert Player in only.blueprint.components


def test_layers_over_the_things_are_drawn_over_the_bodies(opened):
    roof, kept_down = layer([2] * 40, name="roof"), tag("group", {"above": False}, layer([2] * 40))
    layers = opened(things(PLAYER), roof, kept_down).level.layers
    assert [each.settings.above for each in layers] == [False, True, False]
