"""Which cells of a map hold half a tile."""

import numpy as np
import pytest

from game.physics.slopes import facing, find_slopes
from game.physics.tilemap import TileKind, TileMap

MARKS = " ◢◣◥◤"  # by slope: the half that is wall


def smoothed(picture, wrap=False):
    """# is a smooth wall and X a plain one."""
    cells = np.array([list(row) for row in picture.split()])
    slopes = find_slopes(cells != ".", cells == "#", wrap)
    return " ".join(map("".join, np.where(slopes, np.array(list(MARKS))[slopes], cells)))


def test_a_staircase_becomes_one_straight_wall():
    before = "..... #.... ##... ###.. ####."
    assert smoothed(before) == "..... ◣.... #◣... ##◣.. ###◣."


def test_a_diamond_faces_all_four_ways():
    before = "...... ..##.. .####. .####. ..##.. ......"
    assert smoothed(before) == "...... ..◢◣.. .◢##◣. .◥##◤. ..◥◤.. ......"


def test_walls_that_touch_at_their_corners_are_joined():
    assert smoothed("..... .#... ..#.. ...#. .....") == "..... .#◣.. .◥#◣. ..◥#. ....."


@pytest.mark.parametrize(
    "picture",
    [
        "... .#. ...",
        ".... .##. .##. ....",
        "#### #..# #..# ####",
        "..... .###. .#... .#... .....",
        "X... XX.. XXX. XXXX",
        "#.#. .#.# #.#. .#.#",
    ],
)
def test_blocks_rooms_bends_and_plain_walls_stay_square(picture):
    assert smoothed(picture) == picture


def test_a_staircase_goes_on_over_the_edge_of_a_wrapping_map():
    solid = np.pad(np.tri(5, dtype=bool), 1)
    moved = np.roll(solid, (3, 4), (0, 1))
    expected = np.roll(find_slopes(solid, solid, True), (3, 4), (0, 1))
    assert expected.any()
    assert (find_slopes(moved, moved, True) == expected).all()


def reached_from(start, is_open):
    reached = np.zeros_like(is_open)
    reached[start] = True
    while True:
        edged = np.pad(reached, 1)
        beside = edged[:-2, 1:-1] | edged[2:, 1:-1] | edged[1:-1, :-2] | edged[1:-1, 2:]
        if not (beside & is_open & ~reached).any():
            return reached
        reached |= beside & is_open


@pytest.mark.parametrize("seed", range(20))
def test_no_passage_opens_or_closes(seed):
    solid, fine = np.random.default_rng(seed).random((14, 14)) < 0.42, 6
    slopes = find_slopes(solid, solid, False)
    assert slopes.any()
    was_open = np.kron(~solid, np.ones((fine, fine), bool))
    is_open = was_open.copy()
    down, across = np.mgrid[:fine, :fine] - (fine - 1) / 2
    for row, column in np.argwhere(slopes):
        x, y = facing(slopes[row, column])
        is_open[row * fine :, column * fine :][:fine, :fine] = across * x + down * y > 0
    floor = was_open & is_open
    for start in map(tuple, np.argwhere(floor)[::400]):
        assert (reached_from(start, is_open) == reached_from(start, was_open))[floor].all()


@pytest.mark.parametrize("wrap", [False, True])
def test_however_tiles_are_laid_the_map_is_as_if_it_began_so(wrap):
    kinds = {0: TileKind(), 1: TileKind(damage=1), 2: TileKind(solid=True)}
    kinds |= {3: TileKind(solid=True, smooth=True), 4: TileKind(solid=True, smooth=True)}
    dice = np.random.default_rng(1)
    tiles, saved = TileMap(dice.choice([0, 0, 3], (14, 200)), kinds, 30, wrap), {}
    for turn in range(120):
        count = 150 if turn % 7 == 0 else 3
        cells = dice.integers((200 if turn % 8 == 0 else 12, 14), size=(count, 2)).tolist()
        laid = {(column, row): int(dice.integers(5)) for column, row in cells}
        if turn % 10 == 5:
            tiles.lay(1, 2, dice.integers(5, size=(8, 9)).tolist())
        elif turn % 10 == 9:
            before, saved = saved, dict(tiles.changed)
            tiles.restore(before)
        else:
            tiles.set_many(laid)
        fresh = TileMap(tiles.indexes.astype(np.int32), kinds, 30, wrap)
        assert (tiles.slopes == fresh.slopes).all()
        assert (tiles.terrain.indexes == fresh.terrain.indexes).all()
        indexes, ground, *_, has_wall = tiles.terrain
        assert (has_wall == (ground["wall"][indexes] != 0)).all()
        assert all(tiles.get(*cell) == number for cell, number in tiles.changed.items())
