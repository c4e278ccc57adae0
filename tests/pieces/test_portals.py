import pytest

from game.api import EnteredPortal, segments_of
from tests.lanes import any_body, fling, go_to, go_until, lane, place

MARKS = {"P": "portal", "Q": 'prefab = "portal", Portal = { name = "other" }', "^": "spikes"}


def go_through(game):
    go_until(game, lambda: game.world.events(EnteredPortal))


@any_body
def test_a_body_comes_out_of_the_other_portal_as_fast_and_stays_out(body):
    game = lane("@...P#..P........", MARKS, body=body)
    go_to(game, 3)
    speed = game.player.speed
    go_through(game)
    assert (game.player.x, game.player.y, game.player.heading) == (255, 15, 0)
    assert game.player.speed == pytest.approx(speed, rel=0.1)
    go_to(game, 12)


def test_a_body_can_rest_in_a_portal_and_go_back_by_entering_it_again():
    game = lane("@.P#.P...", MARKS)
    go_through(game)
    game.wait(seconds=1)
    assert game.player.x == 165
    go_to(game, 7)
    game.hold("left", seconds=0.35)
    assert game.player.x < 90


def test_portals_of_one_name_form_a_ring_and_a_lone_one_is_floor():
    game = lane("@P.#.P.#.P.Q..", MARKS)
    arrivals = []
    for column in (0, 4, 8):
        place(game, game.body, column)
        game.wait()
        go_through(game)
        arrivals.append(game.player.x // 30)
    assert arrivals == [5, 9, 1]
    place(game, game.body, 10)
    go_to(game, 12)


@any_body
def test_a_fast_body_skips_no_portal_and_meets_nothing_beyond_it(body):
    game = lane("@.*.P.*^#P" + "." * 20, MARKS, body=body)
    health = game.player.health
    fling(game, 24_000)
    assert (game.player.x, game.player.health, game.score) == (285, health, 1)
    assert game.player.speed > 20_000


@pytest.mark.parametrize("row", ["@...P#...P.........", "@...P#P.........."])
def test_a_trail_follows_through_and_never_lies_between_the_portals(row):
    game = lane(row, MARKS, body="snake")
    go_through(game)
    far_end = game.player.x
    game.wait(ticks=12)
    places = [game.get(each, "Position").x for each in segments_of(game.world, game.body)]
    assert places[0] >= far_end and places[-1] < 135
    assert not any(135 < x < far_end for x in places)
    game.wait(seconds=0.6)
    assert all(game.get(e, "Position").x >= far_end for e in segments_of(game.world, game.body))


def test_shots_go_through():
    game = lane("@..P#P..t", MARKS, body="gunship")
    game.hold("fire", seconds=1.5)
    assert game.all("target") == []
