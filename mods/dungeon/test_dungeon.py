from pathlib import Path

import pytest

from game.api import Light, Position
from game.testing import play_level

MOD = Path(__file__).parent


def start(seed=0):
    return play_level(MOD / "dungeon.toml", mods=[MOD], seed=seed)


def go_down(game):
    stairs = game.world.get(game.all("stairs")[0], Position)
    game.world.teleport(game.body, stairs.x, stairs.y)
    game.wait()
    game.hold("choose(1)")


def open_cells(tiles):
    cells = ((column, row) for column in range(tiles.columns) for row in range(tiles.rows))
    return {cell for cell in cells if not tiles.is_solid(*cell)}


@pytest.mark.parametrize("seed", range(5))
def test_all_of_a_floor_can_be_reached(seed):
    game = start(seed)
    unreached = open_cells(game.world.tiles)
    edge = {game.world.tiles.cell_at(game.player.x, game.player.y)}
    while edge := edge & unreached:
        unreached -= edge
        edge = {n for x, y in edge for n in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
    assert not unreached


def test_the_stairs_lead_to_a_new_floor_and_a_boon():
    game = start()
    before = open_cells(game.world.tiles)
    go_down(game)
    assert open_cells(game.world.tiles) != before
    assert (len(game.all("stairs")), len(game.get(game.body, "Torch").boons)) == (1, 4)


def test_shots_burn_the_torch_down_and_oil_feeds_it():
    game = start()
    torch = game.get(game.body, "Torch")
    game.hold("fire", seconds=1)
    assert torch.fuel == pytest.approx(60 - 1 - 4 * 0.5)
    game.world.spawn("oil", Position(game.player.x, game.player.y))
    game.wait()
    assert torch.fuel == 60


def test_the_third_floor_unlocks_the_lantern_for_later_runs():
    game, radii = start(), []
    for floors in (1, 2, 0):
        game.wait()
        radii.append(game.world.get(game.body, Light).radius)
        for _ in range(floors):
            go_down(game)
        game.restart()
    assert radii == pytest.approx([190, 190, 266], abs=0.1)


def test_the_level_can_be_won():
    game = start()
    game.follow(MOD / "dungeon.replay")
    assert game.status == "won"
