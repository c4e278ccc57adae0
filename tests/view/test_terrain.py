"""What is seen is what happens: the painted ground beside the tiles that it stands for."""

import numpy as np
import pytest
from PIL import Image

from game.level.themes import themes
from game.physics.slopes import facing
from tests.view.studio import (
    coverage,
    frames_after,
    frames_of_play,
    journey,
    loads_in_play,
    open_studio,
    paintings_while_the_box_grows,
    picture,
    scene_picture,
    solid_cells,
    sprites_drawn,
    world_of,
    zooming,
)

RUINS = """
    ############
    #....#...###
    #.#..#....##
    #....##....#
    ##.......#.#
    ###..##.#..#
    ####.###...#
    ############
"""
PUDDLES = """
    ............
    .X....XXX...
    ......XXXX..
    .XXX...XX.X.
    ........X...
    ..X.XX....X.
    ..X.XX......
    ............
"""


@pytest.fixture(scope="module")
def studio(display):
    with open_studio(display) as call:
        yield call


def level(tiles, top="", tables=""):
    return f"{top}\ntiles = '''{tiles}'''\n{tables}"


def pixels_of(cells, side):
    return np.kron(cells, np.ones((side, side), bool))


def what_is_hit(tiles, side):
    hit = pixels_of(solid_cells(tiles), side)
    down, across = np.mgrid[:side, :side] - (side - 1) / 2
    for row, column in [] if tiles.slopes is None else np.argwhere(tiles.slopes):
        x, y = facing(tiles.slopes[row, column])
        hit[row * side :, column * side :][:side, :side] = across * x + down * y <= 0
    return hit


def near(mask, radius):
    """The pixels within so many of one in the mask."""
    edged, found = np.pad(mask, radius), np.zeros_like(mask)
    for x, y in np.ndindex(2 * radius + 1, 2 * radius + 1):
        if np.hypot(x - radius, y - radius) <= radius:
            found |= edged[y:, x:][: mask.shape[0], : mask.shape[1]]
    return found


@pytest.mark.parametrize(
    ("top", "surfaces", "smooth"),
    [
        ("theme = 'garden'", ["hedge"], False),
        ("theme = 'glacier'", ["berg"], True),
        ("theme = 'speedway'", ["barrier", "outfield"], True),
        ("tile_size = 10", ["block"], False),
        ("tile_size = 96", ["block"], True),
    ],
)
def test_a_drawn_wall_is_within_3_px_of_the_one_that_is_hit(studio, top, surfaces, smooth):
    text = level(RUINS, top)
    tiles = world_of(text, smooth=smooth).tiles
    drawn, hit = studio(coverage, text, surfaces, smooth), what_is_hit(tiles, int(tiles.size))
    near_an_edge = near(hit, 1) & near(~hit, 1)
    for y, x in np.random.default_rng(0).integers(hit.shape, size=(2000, 2)):
        assert tiles.is_solid_at(x + 0.5, y + 0.5) == hit[y, x] or near_an_edge[y, x]
    inside = np.s_[6:-6, 6:-6]  # nothing can reach the far side of the outer wall
    for one, other in [(drawn, hit), (hit, drawn), (~drawn, ~hit), (~hit, ~drawn)]:
        assert near(other, 3)[inside][one[inside]].all()


def puddles(tile, tables=""):
    text = level(PUDDLES, "", f"[legend]\nX = {tile}\n{tables}")
    return text, np.array([list(row) for row in PUDDLES.split()]) == "X"


@pytest.mark.parametrize(
    ("tile", "tables", "surface"),
    [(8, "", "lava"), (40, "[tile.40]\ndamage = 1\nimage = 'tile_mud'", "mud")],
)
def test_harmful_ground_is_never_drawn_smaller_than_it_is(studio, tile, tables, surface):
    text, cells = puddles(tile, tables)
    drawn = studio(coverage, text, [surface])
    assert drawn[pixels_of(cells, 30)].all()
    assert not drawn[15::30, 15::30][~cells].any()


def test_flowing_ground_keeps_every_tiles_centre_and_shows_a_lone_tile(studio):
    text, cells = puddles(7)
    drawn = studio(coverage, text, ["mud"])
    assert (drawn[15::30, 15::30] == cells).all()
    assert drawn[30:60, 30:60].mean() > 0.5
    assert not drawn[30:33, 30:33].any()  # it is round


def test_a_road_has_a_kerb_where_it_meets_a_wall(studio):
    drawn = studio(picture, level("\n########" + "\n........" * 5, "tile.0.image = 'tile_asphalt'"))
    is_red = drawn[..., 0] > 2 * drawn[..., 2]
    assert is_red[33:39, 30:210].mean() > 0.3
    assert not is_red[45:120, 45:195].any()


def test_a_wall_goes_on_over_the_edge_of_a_wrapping_map(studio):
    drawn = studio(coverage, level("\n.....\n#...#\n.....\n", "wrap = true"), ["block"])
    assert drawn[31:59, 0].all() and drawn[31:59, -1].all()
    assert not drawn[:27].any()


@pytest.mark.parametrize("size", [16, 30])
def test_a_levels_own_picture_is_drawn_pixel_for_pixel(studio, tmp_path, size):
    art = np.random.default_rng(1).integers(0, 256, (size, size, 3), np.uint8)
    Image.fromarray(art).save(tmp_path / "art.png")
    tables = "[images]\ntile_grass = 'art.png'\n[tile.8]\nimage = 'tile_grass'"
    top = f"tile_size = {size}\nflips = '''\n.....\n..124\n'''"
    drawn = studio(picture, level("\n##2##\n#4484\n", top, tables), tmp_path)
    expected = np.hstack([art, art[:, ::-1], art[::-1], art.swapaxes(0, 1)])
    assert abs(drawn[size:, size:] - expected).max() <= 1


def moves(studio, tile, **options):
    text = puddles(tile)[0]
    first, second = (studio(picture, text, time=time, **options) for time in (0.0, 0.2))
    return abs(first - second).max(axis=2) > 8


@pytest.mark.parametrize("tile", [8, 10])
def test_lava_and_belts_move_unless_they_are_stilled(studio, tile):
    cells = pixels_of(puddles(tile)[1], 30)
    moving = moves(studio, tile)
    assert moving[cells].mean() > 0.1
    assert not moving[:20].any()
    assert not moves(studio, tile, settings={"reduced_motion": True}).any()
    assert not moves(studio, tile, settings={"quality": "low"}).any()


def test_a_belt_runs_as_fast_as_it_carries(studio):
    text = level("\n......\nXXXXXX\n......\n", "", "[legend]\nX = 11")
    first, second = (studio(picture, text, time=time)[42:48] for time in (0.0, 0.1))
    assert abs(first[:, 39:159] - second[:, 30:150]).max() <= 2


def wilds(side):
    blocks = np.random.default_rng(3).choice([0, 0, 2, 3, 4, 7, 8], (side // 2, side // 2))
    return f"tiles = {np.kron(blocks, np.ones((2, 2), int)).tolist()}"


def test_only_what_is_new_is_painted_and_it_leaves_no_seam(studio):
    steps = [
        ((900, 900), []),
        ((900, 900), []),
        ((964, 900), []),
        ((1100, 1000), []),
        ((1100, 1000), [(36, 33, 3), (37, 33, 8)]),
        ((1100, 1000), [(1, 1, 3)]),
    ]
    (first, again, scrolled, _, changed, afar), last, fresh = studio(
        journey, wilds(200), steps, (900, 600)
    )
    assert first < 2 * 900 * 600
    assert again == afar == 0
    assert 0 < scrolled < first / 10
    assert 0 < changed < first / 3
    assert (abs(last - fresh).max(axis=2) > 24).mean() < 0.0002


@pytest.mark.parametrize("seed", range(3))
def test_a_map_that_was_changed_tile_by_tile_looks_as_if_painted_at_once(studio, seed):
    dice = np.random.default_rng(seed)
    changes = dice.integers((4, 3, 0), (22, 16, 12), (8, 3)).tolist()
    steps = [((400, 300), []), *(((400, 300), [change]) for change in changes)]
    _, last, fresh = studio(journey, wilds(30), steps, (800, 600))
    assert (abs(last - fresh).max(axis=2) > 40).mean() < 0.0002


def test_a_retry_paints_only_what_the_last_run_changed(studio):
    steps = [((450, 300), change) for change in ([], "retry", [(3, 3, 8)], "retry")]
    (first, plain, _, undone), last, fresh = studio(journey, wilds(30), steps, (900, 600))
    assert plain == 0
    assert 0 < undone < first / 4
    assert (abs(last - fresh).max(axis=2) > 24).mean() < 0.0002


@pytest.mark.parametrize("side", [16, 30, 200])
def test_a_view_that_grows_as_the_briefing_leaves_is_painted_once(studio, side):
    first, *later = studio(paintings_while_the_box_grows, wilds(side))
    assert first and not any(later)


def test_a_new_zoom_is_painted_over_the_last_unless_it_comes_and_goes(studio):
    counts, last, fresh = studio(zooming, wilds(90), [1.0, 0.8] * 3, (200, 150))
    assert counts[1:] == [0, 0, 0, 1, 0] and (abs(last - fresh).max(axis=2) > 24).mean() < 0.0002


def test_a_huge_map_seen_from_afar_shows_its_tiles_colours(studio):
    drawn = studio(picture, level(("\n" + "8" * 300 + "4" * 300) * 200), zoom=0.02)
    lava, grass = drawn[60, 50], drawn[60, 300]
    assert lava.argmax() == 0 and grass.argmax() == 1


def test_every_theme_has_a_look_of_its_own(studio):
    looks = [studio(scene_picture, level(RUINS, f"theme = '{name}'")) for name in ("", *themes())]
    for number, look in enumerate(looks):
        assert all(abs(look - other).mean() > 10 for other in looks[:number])


def room(top="dark = 0.8", light="radius = 200", more=""):
    tiles = "\n" + "\n".join(["." * 13, *["." * 8 + "#" + "." * 4] * 3, "." * 13])
    lamp = f"[[spawn]]\nat = [6, 2]\nHeading = {{ degrees = 180 }}\nLight = {{ {light} }}"
    return level(tiles, top, f"{lamp}\n{more}")


def gain(studio, column, **how):
    """How much the lamp adds to each colour in the middle row."""
    lit, unlit = (
        studio(picture, room(**how | change), is_lit=True)[65:85, column * 30 + 5 :][:, :20]
        for change in ({}, {"light": "radius = 0"})
    )
    return (lit - unlit).mean(axis=(0, 1))


def test_the_dark_dims_the_ground(studio):
    day, night = (
        studio(picture, room(top, "radius = 0"), is_lit=True) for top in ("", "dark = 0.8")
    )
    assert night.mean() < 0.3 * day.mean()


def test_a_wall_blocks_a_light_and_so_does_a_shut_door(studio):
    assert gain(studio, 3).min() > 20
    assert gain(studio, 9).max() == 0
    assert gain(studio, 3, more="[[spawn]]\nprefab = 'red_door'\nat = [4, 2]").max() == 0


def test_a_light_has_a_cone_and_a_colour(studio):
    light = "radius = 120, cone = 60, colour = '#00ff00'"
    red, green, blue = gain(studio, 4, light=light)
    assert green > 20 + 5 * max(red, blue)
    assert gain(studio, 7, light=light).max() < 5


def test_lava_and_a_walls_lanterns_light_the_dark(studio):
    tiles = "\n" + "\n".join(["#" * 16, *["." * 16] * 6, "." * 15 + "8"])
    top = "dark = 0.6\ntile.3.image = 'tile_brick'"
    lit, day = (studio(picture, level(tiles, top), is_lit=each) for each in (True, False))
    light = (lit[..., 0] / day[..., 0]).reshape(8, 30, 16, 30).mean(axis=(1, 3))
    assert min(light[1, 3], light[7, 14]) > 1.25 * light[5, 7]


def test_in_utter_darkness_only_what_is_lit_shows(studio):
    apples = "".join(f"[[spawn]]\nprefab = 'apple'\nat = [{column}, 2]\n" for column in (5, 11))
    drawn = studio(scene_picture, room("dark = 1", more=apples))
    assert drawn[..., 0].max() > 180
    assert drawn[:, 290:].max() == 0


def test_in_play_scrolling_and_a_sweeping_change_are_painted_a_part_a_frame(studio):
    flood = [(column, row, 8) for column in range(10, 40) for row in range(10, 25)]
    steps = [((600, 500), [])] * 12 + [((600 + 5 * step, 500), []) for step in range(30)]
    steps += [((750, 500), flood)] + [((750, 500), [])] * 24
    counts, last, fresh = studio(frames_of_play, wilds(60), steps, (320, 200))
    assert max(counts[1:]) == 1 and sum(counts[12:42]) >= 2 and counts[-1] == 0
    assert (abs(last - fresh).max(axis=2) > 24).mean() < 0.0002


def test_lava_shows_even_if_no_frame_has_time_for_it(studio):
    lava = {(column, row): 8 for column in range(3, 6) for row in range(7)}
    *frames, fresh = studio(frames_after, f"tiles = {[[0] * 9] * 7}", lava, 12, 0)
    assert [abs(each - fresh).mean() < 1 for each in (frames[0], frames[-1])] == [False, True]


def test_in_play_drained_lava_leaves_no_hole_and_is_gone_within_ten_frames(studio):
    text = f"tiles = {[[8 if 2 < column < 6 else 0 for column in range(9)]] * 7}"
    drained = {(column, row): 0 for column in range(3, 6) for row in range(7)}
    *frames, fresh = studio(frames_after, text, drained, 10)
    assert all(each[105, 135].max() > 40 for each in frames)
    assert abs(frames[0] - fresh)[105, 135].max() > 40
    assert (abs(frames[-1] - fresh).max(axis=2) > 24).mean() < 0.0002


def test_effects_and_animations_are_loaded_while_a_run_waits_to_start(studio):
    assert [studio(loads_in_play, frames) for frames in (0, 20)] == [3, 0]


def test_pictures_look_the_same_when_they_must_share_few_slots(studio):
    names = [["apple", "heart"], ["box", "apple"], ["heart"], ["arrow", "box", "apple", "heart"]]
    roomy, tight = (studio(sprites_drawn, names, slots) for slots in (128, 2))
    assert (roomy[0] != roomy[1]).any()
    assert all((one == other).all() for one, other in zip(roomy, tight, strict=True))
