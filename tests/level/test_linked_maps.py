"""Levels whose `map` is another file."""

import json
import os
import re
from pathlib import Path

import pytest
from PIL import Image

from game.components import Collider
from game.loading import load_level
from game.replay.carried import unpack_level
from game.replay.session import Session
from tests.level.tiled_maps import layer, tag, thing, things, tmx

MANUAL = (Path(__file__).parents[2] / "docs" / "tiled.md").read_text(encoding="utf-8")
WALLS = layer([2] * 8, [0] * 8, [2] * 8, name="Walls")


def tileset(**of_first):
    first = tag("tile", of_first, id=0)
    return tag("tileset", '<image source="sheet.png"/>', first, tilewidth=16, tileheight=16)


@pytest.fixture
def cave(write, tmp_path):
    """A corridor of 16 px tiles."""

    def write_cave(*more):
        objects = thing(name="player", x=8, y=24), thing(type="Coin", x=104, y=24), *more
        parts = '<tileset firstgid="1" source="a.tsx"/>', layer([1] * 24), WALLS, things(*objects)
        return write("cave.tmx", tmx(*parts, size=(8, 3), tile=16))

    Image.new("RGB", (48, 16), "red").save(tmp_path / "sheet.png")
    write("a.tsx", tileset())
    write_cave()
    return write_cave


@pytest.fixture
def level(cave, write):
    return write("cave.toml", re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])


def test_the_manuals_level_is_won_along_its_corridor(sidewinder, level, write):
    result = sidewinder("run", level, "--inputs", write("go.txt", "120 right"))
    assert (json.loads(result.stdout)["status"], result.stderr) == ("won", "")


def test_scaling_takes_the_objects_along(cave, level):
    cave(thing(type="door", x=48, y=0, width=16, height=48))
    door = load_level(level).level.spawns[-1]
    assert (door.x, door.y, door.blueprint.components[Collider].height) == (112, 48, 96)


def test_the_import_offers_a_tile_size_that_fits(sidewinder, cave, tmp_path):
    command = "import", cave(), "-o", tmp_path / "out.toml", "--solid-layer", "Walls", "--force"
    assert "--tile-size 32" in sidewinder(*command).stderr
    assert "--tile-size" not in sidewinder(*command, "--tile-size", 32).stderr
    sidewinder(*command)
    assert load_level(tmp_path / "out.toml").level.settings.tile_size == 32


def test_saving_the_map_its_tileset_or_its_picture_reloads(cave, level, write, tmp_path):
    session = Session(load_level(level))
    cave(thing(type="Bat", x=72, y=24))
    assert session.reload() == "Level reloaded"
    assert session.loaded.level.spawns[-1].blueprint.prefab == "chaser"
    write("a.tsx", "<tileset")
    assert not session.reload()
    assert "a.tsx:1: this is not valid XML" in session.broken_save
    write("a.tsx", tileset(damage=2))
    assert session.reload()
    assert session.world.tiles.kinds[1].damage == 2
    world = session.world
    os.utime(tmp_path / "sheet.png", (1, 1))
    assert session.reload()
    assert session.world is not world
    assert not session.reload()


def test_a_replay_needs_no_file_of_the_map(level, tmp_path):
    session = Session(load_level(level))
    session.step({1: ("right",)})
    replay = session.replay()
    for name in ("cave.tmx", "a.tsx", "sheet.png"):
        (tmp_path / name).unlink()
    assert load_level(unpack_level(replay)).fingerprint == session.loaded.fingerprint


def test_rules_know_the_maps_rectangles_names_and_tiles(cave, write):
    cave(thing(name="hall", x=30, y=16, width=36, height=16), thing(name="big", type="rock"))
    rule = 'entered = "hall"\ndo = [{ remove = "big" }, { tile = 3, zone = "hall" }]'
    loaded = load_level(write("level.toml", f'map = "cave.tmx"\ntile_size = 32\n[[when]]\n{rule}'))
    world = loaded.new_world()
    before = world.count(Collider)
    for _ in range(30):
        world.step({1: ("right",)})
    assert [world.tiles.get(column, 1) for column in range(1, 5)] == [1, 3, 3, 1]
    assert loaded.level.images[world.tiles.kinds[3].image].box == (32, 0, 48, 16)
    assert world.count(Collider) == before - 1


def test_a_tile_that_only_a_cycle_lays_has_the_tilesets_picture(cave, write):
    cave()
    rule = "time = 1\ndo = [{ cycle = [1, 3], at = [3, 1] }]"
    level = load_level(write("level.toml", f'map = "cave.tmx"\n[[when]]\n{rule}')).level
    assert level.images[level.tile_kinds[3].image].box == (32, 0, 48, 16)


def test_a_legend_gives_meanings_to_an_arrays_characters(load, write):
    write("maps/maze.txt", "#####\n#@.*#\n#####")
    legend = '"@" = { prefab = "car", player = 1 }\n"*" = { prefab = "apple" }'
    level = load(f'map = "maps/maze.txt"\n[legend]\n{legend}')
    assert [(each.blueprint.prefab, each.x) for each in level.spawns] == [
        ("car", 45),
        ("apple", 105),
    ]
    assert level.tiles[1].tolist() == [3, 0, 0, 0, 3]


def test_a_packs_prefabs_are_classes_too(cave, load, write):
    write("pack.toml", 'levels = ["level"]\n[prefabs.coin]\nextends = "apple"')
    assert load('map = "cave.tmx"').spawns[-1].blueprint.prefab == "coin"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('map = "gone.tmx"', r"1: its map .*gone.tmx: cannot be read"),
        ('map = "../cave.tmx"', r"1: .* is outside the level's folder"),
        ("map = 3", r"1: map is a file's name"),
        ('map = "level.toml"', r"1: its map .* is a level already"),
        ('map = "cave.tmx"\ntiles = "."', r"2: this level has a map"),
        ('map = "cave.tmx"\nsolid_layers = ["Wals"]', r'1: .* Did you mean "Walls"'),
        ('\nmap = "cave.tmx"\n[classes]\nCoin = "aple"', r'1: cave.tmx:7: unknown prefab "aple"'),
        ('map = "cave.tmx"\n[[spawn]]\nprefab = "aple"\nat = [1, 1]', r'3: unknown prefab "aple"'),
        ('map = "cave.tmx"\n[tile.1]\nfriction = 11', r"3: tile.friction must be at most"),
    ],
)
def test_a_fault_is_named_in_the_file_that_has_it(cave, errors, text, expected):
    (error,) = errors(text)
    assert re.match(expected, error)


def test_importing_again_keeps_what_was_added(sidewinder, cave, tmp_path):
    out = tmp_path / "out.toml"
    sidewinder("import", cave(), "-o", out)
    added = '[goal]\ncollect = 1\n[prefabs.coin]\nextends = "apple"\n'
    out.write_text(f'hint = "Mine"\n{out.read_text()}{added}')
    assert (
        "Kept its hint, goal, prefabs." in sidewinder("import", cave(), "-o", out, "--force").stderr
    )
    level = load_level(out).level
    assert (level.settings.hint, level.goal) == ("Mine", {"collect": 1})
    assert level.spawns[-1].blueprint.prefab == "coin"
    edited = f'{out.read_text()}[[spawn]]\nprefab = "rock"\nat = [3, 1]\n'
    out.write_text(edited)
    assert "as it was is in" in sidewinder("import", cave(), "-o", out, "--force").stderr
    assert edited in [file.read_text() for file in tmp_path.glob("*.bak")]
