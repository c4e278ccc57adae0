import pytest

from tests.lanes import lane

SIZES = pytest.mark.parametrize("size", [16, 30, 48])


def sides(game, prefab):
    collider = game.get(game.all(prefab)[0], "Collider")
    return collider.width, collider.height, collider.radius


@SIZES
@pytest.mark.parametrize("prefab", ["door", "gold_door", "crate", "checkpoint", "finish"])
def test_what_fills_a_tile_does_so_at_any_size(prefab, size):
    game = lane("@..X", {"X": prefab}, f"tile_size = {size}", body="gunship")
    assert sides(game, prefab) == (size, size, 0)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("width = 30, height = 30", (30, 30, 0)),
        ("width = 6", (6, 48, 0)),
        ("radius = 9", (0, 0, 9)),
    ],
)
def test_a_size_that_the_level_gives_stays(given, expected):
    game = lane("@.D", {"D": f'prefab = "door", Collider = {{ {given} }}'}, "tile_size = 48")
    assert sides(game, "door") == expected


def test_a_gunship_cannot_go_round_a_locked_door():
    game = lane("@.D..", {"D": "door"}, "tile_size = 48", body="gunship")
    game.hold("up", seconds=0.5)
    game.hold("right", seconds=2)
    assert game.player.x == pytest.approx(96 - 4)


def test_what_is_made_during_play_fills_a_tile_too():
    game = lane("@.S", {"S": 'Spawner = { prefab = "crate", every = 0 }'}, "tile_size = 48")
    game.wait()
    assert sides(game, "crate") == (48, 48, 0)
