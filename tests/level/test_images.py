"""A level's own pictures."""

import os
import subprocess
import sys
from itertools import groupby

import pytest
from PIL import Image

from game.loading import load_level

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)


@pytest.fixture
def sheet(tmp_path):
    """Four squares of 8 px: red and green above blue and yellow."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    image.resize((16, 16), Image.Resampling.NEAREST).save(tmp_path / "sheet.png")
    return tmp_path / "sheet.png"


@pytest.mark.parametrize("file", ["../sheet.png", "{sheet}", "link.png", "up/sheet.png"])
def test_a_level_reads_no_picture_outside_its_folder(errors, sheet, tmp_path, file, symlink):
    (tmp_path / "level").mkdir()
    if file in ("link.png", "up/sheet.png"):
        symlink(tmp_path / "level/link.png", sheet)
        symlink(tmp_path / "level/up", tmp_path)
    (error,) = errors(f"tiles = '.'\n[images]\na = '{file.format(sheet=sheet)}'", "level/a.toml")
    assert error.startswith("3: ")
    assert "outside the level's folder" in error


@pytest.mark.parametrize(
    ("image", "words"),
    [
        ("'gone.png'", "is missing"),
        ("'level.toml'", "is not a picture"),
        ("{ file = 'sheet.png', region = [8, 8, 9, 8] }", "which is 16 by 16 px"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_only_a_warning(write, sheet, image, words):
    loaded = load_level(write("level.toml", f"tiles = '.'\ntile.0.image = 'a'\nimages.a = {image}"))
    assert words in next(each.message for each in loaded.warnings if each.line == 3)
    assert not loaded.level.images


@pytest.mark.parametrize(
    ("image", "words"),
    [
        ("3", "must be a table"),
        ("{}", "needs a file"),
        ("{ file = 'sheet.png', region = [1, 2] }", "[left, top, width, height]"),
        ("{ file = 'sheet.png', over = 'b' }", "over must name another"),
    ],
)
def test_a_bad_entry_is_an_error(errors, sheet, image, words):
    (error,) = errors(f"tiles = '.'\nimages.a = {image}")
    assert words in error


def test_pictures_belong_to_their_level_alone(write, errors, sheet):
    assert "a" in load_level(write("one.toml", "tiles = '.'\nimages.a = 'sheet.png'")).level.images
    assert errors("tiles = '.'\ntile.0.image = 'a'") == ['2: unknown image "a".']


def test_tiles_and_sprites_are_drawn_with_their_regions_and_flips(write, sheet, display, tmp_path):
    level = write(
        "level.toml",
        """
        tiles = "@1000000"
        flips = "...1245."
        legend."@" = { prefab = "walker", player = 1, tile = 1, Sprite.image = "green" }
        prefabs.walker.Sprite.shadow = 0
        tile.0.image = "all"
        [images]
        all = "sheet.png"
        green = { file = "sheet.png", region = [0, 0, 8, 8], transparent = 0xFF0000, over = "b" }
        b = { file = "sheet.png", region = [8, 0, 8, 8] }
    """,
    )
    command = [sys.executable, "-m", "game", "screenshot", level, "-o", tmp_path / "shot.png"]
    subprocess.run(command, env=os.environ | {"DISPLAY": display}, check=True)
    shot = Image.open(tmp_path / "shot.png").convert("RGB")
    rows = ([shot.getpixel((x, y)) for x in range(shot.width)] for y in range(60, shot.height, 5))
    upper = [row for row in rows if YELLOW in row]
    colours = [each for each in upper[len(upper) // 6] if each in (RED, GREEN, BLUE, YELLOW)]
    left_to_right = [each for each, _ in groupby(colours)]
    tops = (
        [GREEN],
        [RED, GREEN],
        [GREEN, RED],
        [BLUE, YELLOW],
        [RED, BLUE],
        [BLUE, RED],
        [RED, GREEN],
    )
    assert left_to_right == [each for each, _ in groupby(c for top in tops for c in top)]
