"""A Tiled map's pixels, against pictures put together by the rules of Tiled's manual."""

import numpy as np
import pytest
from PIL import Image

from tests.level.tiled_maps import layer, tag, thing, things, tmx
from tests.view import studio as rendering

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SHEET = np.random.default_rng(1).integers(0, 256, (24, 32, 4), np.uint8) | np.uint8([0, 0, 0, 255])
FIRST, SECOND = SHEET[:8, :8], SHEET[:8, 8:16]
LEVEL = 'map = "map.tmx"\n'


def tileset(*inner, first=1, width=8, height=8):
    image = '<image source="sheet.png"/>'
    return tag("tileset", image, *inner, firstgid=first, tilewidth=width, tileheight=height)


@pytest.fixture(scope="module")
def studio(display):
    with rendering.open_studio(display) as call:
        yield call


@pytest.fixture
def drawn(studio, write, tmp_path):
    Image.fromarray(SHEET).save(tmp_path / "sheet.png")

    def draw(*parts, size=(4, 4), work=rendering.map_picture, view=None, **more):
        write("map.tmx", tmx(*parts, size=size, tile=8, **more))
        return studio(work, LEVEL, tmp_path, **view or {})

    return draw


def only(gid, at=0, **given):
    return layer([gid if cell == at else 0 for cell in range(16)], **given)


def placed(*parts):
    picture = np.zeros((32, 32, 4), int)
    for pixels, left, top in parts:
        picture[top : top + pixels.shape[0], left : left + pixels.shape[1]] = pixels
    return picture


@pytest.mark.parametrize("flips", range(8))
def test_a_large_tile_stands_on_its_cells_corner_however_it_is_flipped(drawn, flips):
    gid, tile = 1 | flips << 29, SHEET[:20, :12]
    tile = tile.transpose(1, 0, 2) if gid & DIAGONAL else tile
    tile = tile[:: -1 if gid & DOWN else 1, :: -1 if gid & ACROSS else 1]
    picture = drawn(tileset('<tileoffset x="-3" y="2"/>', width=12, height=20), only(gid, 9))
    assert (picture == placed((tile, 5, 26 - len(tile)))).all()


def test_the_render_order_says_which_large_tile_is_on_top(drawn):
    parts = tileset(width=16), layer([1, 2, 0, 0], [0] * 12)
    first, second = (SHEET[:8, :16], 0, 0), (SHEET[:8, 16:], 8, 0)
    assert (drawn(*parts) == placed(first, second)).all()
    assert (drawn(*parts, renderorder="left-down") == placed(second, first)).all()


def test_groups_hand_down_their_offset_tint_and_opacity(drawn):
    inner = only(2, offsetx=1, offsety=2, opacity=0.5)
    group = tag("group", inner, offsetx=-1, offsety=-2, opacity=0.5, tintcolor="#ff0000")
    expected = FIRST[..., :3] * 0.75 + SECOND[..., :3] * [0.25, 0, 0]
    assert np.abs(drawn(tileset(), only(1), group)[:8, :8, :3] - expected).max() <= 1


def test_image_layers_repeat_and_picture_objects_are_mirrored(drawn):
    sky = tag("imagelayer", '<image source="sheet.png"/>', offsetx=5, offsety=0, repeatx=1)
    mirrored = things(thing(gid=1 | ACROSS, x=3, y=30, width=8, height=8))
    expected = placed((np.roll(SHEET, 5, axis=1), 0, 0), (FIRST[:, ::-1], 3, 22))
    assert (drawn(tileset(), sky, mirrored) == expected).all()


def test_oblong_tiles_keep_their_shape_in_a_map_wider_than_a_block(drawn):
    picture = drawn(tileset(height=12), layer([1] * 140), size=(140, 1), tileheight=12)
    assert (picture == np.tile(SHEET[:12, :8], (1, 140, 1))).all()


def test_a_tile_that_is_laid_shows_through_the_layers(drawn):
    picture = drawn(tileset(), layer([2] * 16), only(1), view={"laid": [(0, 0, 2)]})
    assert (picture[:8, :8] == SECOND).all()


def test_play_shows_animation_parallax_and_the_background(drawn):
    frames = '<frame tileid="0" duration="100"/><frame tileid="1" duration="300"/>'
    parts = tileset(tag("tile", tag("animation", frames), id=0)), only(1, parallaxx=0.5)
    for time, tile in ((0.05, FIRST), (0.35, SECOND), (0.45, FIRST)):
        picture = drawn(
            *parts, work=rendering.picture, view={"time": time}, backgroundcolor="#336699"
        )
        assert (picture[:8, 8:16] == tile[..., :3]).all()
        assert (picture[8:] == [0x33, 0x66, 0x99]).all()


def test_a_level_of_the_games_own_tiles_has_no_things_or_rim(studio):
    level = "tiles = '''\n..#\n.a.\n'''\n[legend]\na = "
    picture = studio(rendering.map_picture, level + '{ prefab = "apple" }')
    assert picture.shape == (60, 90, 4)
    assert (picture == studio(rendering.map_picture, level + "0")).all()


@pytest.mark.parametrize(
    ("fill", "left", "width"), [("stretch", 0, 8), ("preserve-aspect-fit", 2, 4)]
)
def test_a_tileset_may_fit_its_tiles_to_the_grid(drawn, fill, left, width):
    fitting = f'<tileset tilerendersize="grid" fillmode="{fill}"'
    picture = drawn(tileset(width=2, height=4).replace("<tileset", fitting), only(1))
    tile = SHEET[:4, :2].repeat(2, axis=0).repeat(width // 2, axis=1)
    assert (picture == placed((tile, left, 0))).all()
