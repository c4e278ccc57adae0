"""Drawings and layers on the real renderer."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.view.studio import open_studio, scene_picture

RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
# Walls all round, so that the picture is the map, a pixel for a pixel.
ROOM = "tile_size = 40\ntiles = '''\n" + "########\n" + "#......#\n" * 4 + "########\n'''\n"


@pytest.fixture(scope="module")
def studio(display):
    with open_studio(display) as call:
        yield call


@pytest.fixture
def art(tmp_path):
    pixels = np.array([[RED, GREEN], [BLUE, WHITE]], np.uint8)
    Image.fromarray(pixels).save(tmp_path / "four.png")
    return pixels


@pytest.mark.parametrize("flip", range(8))
def test_a_layers_picture_keeps_its_pixels_and_flips_as_tiles_do(studio, tmp_path, art, flip):
    layer = f"at = [2, 2]\ncells = '.f'\nflips = '.{flip}'\nlegend.f = 'four'"
    shot = studio(scene_picture, f"{ROOM}images.four = 'four.png'\n[layer.a]\n{layer}", tmp_path)
    wanted = art.transpose(1, 0, 2) if flip & 4 else art
    wanted = wanted[:: -1 if flip & 2 else 1, :: -1 if flip & 1 else 1]
    assert (shot[80:120, 120:160] == wanted.repeat(20, 0).repeat(20, 1)).all()


@pytest.mark.parametrize(("above", "is_hidden"), [("true", True), ("false", False)])
def test_a_large_tinted_picture_lies_over_or_under_a_body(studio, tmp_path, art, above, is_hidden):
    text = (
        f"{ROOM}images.white = {{ file = 'four.png', region = [1, 1, 1, 1] }}\n"
        "spawn = [{ prefab = 'car', player = 1, at = [3, 2] }]\n"
        f"[layer.a]\nabove = {above}\ntint = '#ff0000'\n"
        "pictures = [{ image = 'white', at = [3, 2], width = 120 }]"
    )
    is_red = (studio(scene_picture, text, tmp_path) == RED).all(axis=2)
    assert is_red[40, 80] and is_red[159, 199] and is_red[100, 140] == is_hidden


def test_a_layer_plays_a_sheet_with_each_frames_own_length(studio, tmp_path, art):
    text = (
        f"{ROOM}images.sheet = {{ file = 'four.png', frames = 4, rows = 2 }}\n"
        "[layer.a]\ncells = 'f'\nlegend.f = { image = 'sheet', seconds = [1, 3] }"
    )
    shots = [studio(scene_picture, text, tmp_path, time) for time in (0.5, 3, 4.5, 6, 8.5)]
    assert [shot[20, 20].tolist() for shot in shots] == [RED, GREEN, BLUE, WHITE, RED]


def test_a_screenshot_shows_drawings_on_the_map_and_over_the_hud(display, write, tmp_path):
    source = """
        def setup(mod):
            mod.add_drawing(lambda _, draw: draw.circle(160, 120, 20, colour="#ff0000"))
            mod.add_drawing(lambda _, draw: draw.rect(0, 0, 900, 70, colour=0xFF), space="screen")
    """
    command = [sys.executable, "-m", "game", "screenshot", write("room.toml", ROOM), "--ticks", "1"]
    command += ["--mod", write("painter.py", source), "-o", tmp_path / "shot.png"]
    subprocess.run(command, check=True, env=os.environ | {"DISPLAY": display})
    shot = np.asarray(Image.open(tmp_path / "shot.png"))
    assert (shot[:70, :900] == BLUE).all()
    assert (shot == RED).all(axis=2).sum() == pytest.approx(np.pi * 60**2, rel=0.05)
