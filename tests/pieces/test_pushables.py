import pytest

from game import api
from game.lint import lint
from game.testing import play

LEGEND = """
[legend]
c = { prefab = "push_crate" }
b = { prefab = "barrel" }
p = { prefab = "plate" }
D = { prefab = "door" }
i = 6
">" = 10
"<" = 11
I = { prefab = "push_crate", tile = 6 }
C = { prefab = "push_crate", tile = 10 }
K = { prefab = "push_crate", tile = 11 }
w = { prefab = "walker" }
P = { prefab = "portal" }
"""


def yard(tiles, more="", top="", **options):
    return play(tiles, top + LEGEND + more, **options)


def cells(game, prefab="push_crate"):
    size = game.world.tiles.size
    places = (game.get(each, "Position") for each in game.all(prefab))
    return [(at.x / size - 0.5, at.y / size - 0.5) for at in places]


@pytest.mark.parametrize("top", ["", "tick_rate = 15", "tick_rate = 144", "tile_size = 48"])
def test_a_touch_moves_a_crate_one_whole_tile(top):
    game = yard("@c....", top=top)
    while not game.world.events(api.Pushed):
        game.hold("right")
    game.wait(seconds=1)
    assert cells(game) == [(2, 0)]


@pytest.mark.parametrize("stop", "#coDw")
def test_a_crate_stops_short_of_a_wall_or_another_thing(stop):
    game = yard(f"@c..{stop}.")
    game.hold("right", seconds=3)
    assert cells(game)[0] == (3, 0)
    assert game.player.x == pytest.approx(80, abs=0.1)


@pytest.mark.parametrize("body", ["snake", "car", "gunship"])
@pytest.mark.parametrize("thing", "cb")
def test_every_body_pushes_and_lives(body, thing):
    game = yard(f"...@.{thing}" + "." * 30, body=body)
    game.hold("up" if body == "car" else "right", seconds=2)
    ((column, _),) = cells(game, "push_crate" if thing == "c" else "barrel")
    assert (game.status, column > 8, game.player.x / 30 < column) == ("playing", True, True)


def test_only_those_push_who_may():
    more = '"@" = { prefab = "walker", player = 1, Pusher = { can_push = false } }\n'
    more += 'g = { prefab = "guard" }\nG = { prefab = "guard", Pusher = {} }'
    game = yard("@c...\n#####\ngc...\n#####\nGc...", more)
    game.hold("right", seconds=0.6)
    assert [column > 1 for column, _ in cells(game)] == [False, False, True]


def test_a_diagonal_brushes_past_a_crate():
    game = yard("....\n@c..\n....\n....")
    game.hold("right", "down", seconds=1)
    assert cells(game) == [(1, 1)]


def test_a_crate_holds_a_plate_down_but_not_the_door_beside_it():
    game = yard("@cp.D\n....#")
    (door,) = game.all("door")
    game.hold("right", ticks=5)
    game.wait(seconds=1)
    assert not game.get(door, "Collider").solid
    game.hold("right", seconds=0.3)
    game.hold("down", seconds=0.3)
    game.wait(seconds=0.5)
    assert cells(game) == [(3, 0)]
    assert game.get(door, "Collider").solid


@pytest.mark.parametrize(("row", "end"), [("@ciiii#", 5), ("@ciii...", 5), ("@ciiiI..", 4)])
def test_on_ice_it_slides_until_stopped(row, end):
    game = yard(row)
    game.hold("right", ticks=5)
    game.wait(seconds=3)
    assert cells(game)[0] == (end, 0)


def test_belts_carry_crates_and_two_never_share_a_tile():
    game = yard("C>>>..\nC><<K.\n@.....")
    for _ in range(180):
        game.wait()
        _, (one, _), (other, _) = cells(game)
        assert other - one >= 0.99
    assert cells(game)[0] == (4, 0)


def test_it_turns_back_from_a_body_that_steps_in_its_way():
    game = yard("Cw#\n@##")
    (body,) = [each for each in game.all("walker") if each != game.body]
    game.world.teleport(body, 500, 500)
    game.wait(ticks=2)
    game.world.teleport(body, 50, 15)
    game.wait(seconds=2)
    assert cells(game) == [(0, 0)]


def test_it_blocks_shots():
    game = yard("@.c.t", body="gunship")
    game.hold("fire", seconds=2)
    assert game.get(game.all("target")[0], "Health").points == 3
    assert cells(game) == [(2, 0)]


def test_it_goes_through_portals_and_over_the_edge_of_a_map_that_wraps():
    game = yard("@cP#.P..")
    game.hold("right", ticks=5)
    game.wait(seconds=1)
    assert cells(game) == [(5, 0)]
    game = yard("...@c", top="wrap = true")
    game.hold("right", ticks=5)
    game.wait(seconds=1)
    assert cells(game) == [(0, 0)]


def test_a_barrel_goes_as_far_as_it_is_pushed_and_crushes_nobody():
    game = yard("@b...w#")
    game.hold("right", seconds=0.3)
    pushed = cells(game, "barrel")
    game.wait(seconds=1)
    assert cells(game, "barrel") == pushed and 1.5 < pushed[0][0] < 2
    game.hold("right", seconds=3)
    assert cells(game, "barrel")[0][0] == pytest.approx(5 - 22 / 30, abs=0.1)


def test_a_restored_push_ends_alike():
    game = yard("@ciii..b..")
    game.hold("right", ticks=12)
    twin = game.world.copy()
    for world in (game.world, twin):
        for _ in range(120):
            world.step({1: ("right",)})
    assert game.world.digest() == twin.digest()


@pytest.mark.parametrize(("plug", "is_sealed"), [("c", False), ("x", True)])
def test_check_knows_that_it_does_not_seal_a_way(plug, is_sealed):
    game = yard(f"@.{plug}..\n###E#", 'x = { prefab = "crate" }\n[goal]\nreach = true')
    assert bool(lint(game.world.level, game.world.registry)) == is_sealed
