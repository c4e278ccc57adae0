import json

import numpy as np
import pytest

from game.loading import load_level


def test_import_ends_by_naming_the_solid_tiles(sidewinder, write, tmp_path):
    source, level = write("map.csv", "Title\n0,1,3\n5,6,7"), tmp_path / "new" / "level.toml"
    result = sidewinder("import", source, "-o", level, "--solid", "1,5-7,99")
    assert result.exit_code == 0
    assert "Left out line 1" in result.stderr
    assert "the map lacks: 99" in result.stderr
    assert "Solid tiles: 1,3,5-7.\nTo change that" in result.stderr
    assert load_level(level).level.tile_kinds[6].blocks


def test_import_replaces_a_file_only_when_forced(sidewinder, write):
    source, level = write("map.csv", "0,1"), write("level.toml", "mine")
    refused = sidewinder("import", source, "-o", level)
    assert (refused.exit_code, level.read_text()) == (1, "mine")
    assert "--force" in refused.stderr
    assert sidewinder("import", source, "-o", level, "--force").exit_code == 0
    assert load_level(level).level.tiles.tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("name", "text", "more", "code", "words"),
    [
        ("map.csv", "0,1", ["--solid", "wall"], 2, "not a tile number"),
        ("map.csv", "0,1", ["--solid-layer", "walls"], 1, "has no layers"),
        ("map.csv", "0,1\n0,1\n0", [], 1, "map.csv:3: ragged row"),
        ("map.toml", "tiles = '.'", [], 1, "a level already"),
    ],
)
def test_a_failed_import_writes_nothing(sidewinder, write, tmp_path, name, text, more, code, words):
    result = sidewinder("import", write(name, text), "-o", tmp_path / "out.toml", *more)
    assert result.exit_code == code
    assert words in result.stderr
    assert not (tmp_path / "out.toml").exists()


@pytest.mark.parametrize(
    "text",
    [
        "'''\\\"\n=[]é😀\n",
        "\n".join(",".join(map(str, row)) for row in np.arange(130 * 130).reshape(130, -1) % 300),
    ],
    ids=["awkward characters", "large"],
)
def test_the_written_level_is_the_one_played_directly(sidewinder, write, tmp_path, text):
    source = write("map.txt", text)
    assert sidewinder("import", source, "-o", tmp_path / "level.toml").exit_code == 0
    assert (load_level(tmp_path / "level.toml").level.tiles == load_level(source).level.tiles).all()


def test_an_array_runs_without_being_imported(sidewinder, write):
    result = sidewinder("run", write("map.csv", "3,8,8\n3,3,3"), "--ticks", 5)
    player = json.loads(result.stdout)["players"][0]
    assert (player["x"], player["health"]) == (45, 3)  # 8 is not lava here
