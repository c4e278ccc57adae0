"""Nothing arrives inside a wall, a crate or a shut door, and no trail starts in one."""

import pytest

from game.api import EnteredPortal, kill, segments_of
from tests.lanes import go_to, go_until, lane, place

MARKS = {"P": "portal", "C": "crate", "D": "door", "k": "key", "s": "switch"}


def covered(row, prefab, column, **options):
    return lane(row, MARKS, f'[[spawn]]\nprefab = "{prefab}"\nat = [{column}, 0]', **options)


@pytest.mark.parametrize("prefab", ["crate", "door", "rock"])
def test_a_portal_whose_far_end_is_covered_is_floor_until_that_is_gone(prefab):
    game = covered("@.P...#.P.", prefab, 8)
    go_to(game, 4)
    assert game.player.x < 180
    game.world.destroy(game.all(prefab)[0])
    game.hold("left", seconds=0.4)
    assert game.player.x > 210


def test_a_portal_in_a_wall_is_passed_over_for_the_next():
    game = covered("@.P.###..P.", "portal", 5)
    place(game, game.all("portal")[1], 5)
    place(game, game.all("portal")[2], 9)
    go_until(game, lambda: game.world.events(EnteredPortal))
    assert game.player.x == 285


def test_a_door_is_no_obstacle_to_whoever_has_its_key():
    game = covered("@kP.#.P..", "door", 6, body="snake")
    go_to(game, 7)


def test_a_shot_goes_through_to_break_the_crate():
    game = covered("@.P.#.P..", "crate", 6, body="gunship")
    game.hold("fire", seconds=1)
    assert game.all("crate") == []


def test_a_large_body_arrives_clear_of_the_wall():
    game = lane(
        "......#....\n.@.P..#P...\n......#....", MARKS, "[prefabs.walker]\nCollider.radius = 20"
    )
    go_until(game, lambda: game.world.events(EnteredPortal))
    assert (game.player.x, game.player.y) == (230, 45)


def test_a_pad_keeps_a_body_that_has_no_room():
    more = '[prefabs.giant]\nextends = "walker"\nCollider.radius = 20'
    game = lane("@.G...", {"G": 'prefab = "body_pad", BodyPad.prefab = "giant"'}, more)
    go_to(game, 4)
    assert game.world.prefab_of(game.body) == "walker"


def test_a_pad_does_not_put_the_new_body_into_a_crate():
    game = lane("CCCCC\n@.G..", MARKS | {"G": "body_pad"}, body="gunship")
    game.get(game.body, "Position").y = 35
    go_until(game, lambda: game.all("car"))
    assert game.player.y >= 40


def test_a_racer_comes_back_clear_of_the_wall():
    player = 'prefab = "walker", player = 1, Respawn.enter = "gate", Collider.radius = 20'
    game = lane("@..\n...", {"@": player})
    kill(game.world, game.body)
    game.wait()
    assert min(game.player.x, game.player.y) >= 20


@pytest.mark.parametrize(
    "maker",
    [
        'Spawner = { prefab = "guard", every = 0 }',
        'Waves = { groups = [{ guard = 1 }], enter = "here", pause = 0 }',
    ],
)
def test_what_is_made_under_a_crate_waits_until_that_is_gone(maker):
    game = lane("@#C", MARKS, f"[[spawn]]\nat = [2, 0]\n{maker}")
    game.wait(seconds=1)
    assert game.all("guard") == []
    game.world.destroy(game.all("crate")[0])
    game.wait()
    assert len(game.all("guard")) == 1


@pytest.mark.parametrize("way", ["", "left"])
@pytest.mark.parametrize("obstacle", "#DC")
def test_the_first_trail_stops_at_an_obstacle(obstacle, way):
    row = f"s{obstacle}@...."
    game = lane(row[::-1] if way else row, MARKS, body="snake")
    game.hold(*way.split())
    places = [game.get(each, "Position").x for each in segments_of(game.world, game.body)]
    assert len(places) == 5
    assert all(x <= 150 - 6 if way else x >= 60 + 6 for x in places)
    assert not game.get(game.all("switch")[0], "Switch").on


def test_a_coiled_trail_pays_out():
    game = lane("#@........", {}, body="snake")
    go_to(game, 6)
    places = [game.get(each, "Position").x for each in segments_of(game.world, game.body)]
    assert places[0] - places[-1] == pytest.approx(48)
