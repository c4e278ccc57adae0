"""A fast body meets several things within one tick."""

import pytest

from game.api import Died, Hit
from tests.lanes import fling, lane

MARKS = {
    "^": 'prefab = "spikes", Damage.points = 3',
    "F": "finish",
    "S": "shield",
    "h": "heart",
    "s": "switch",
    "D": "door",
    "C": "body_pad",
}
REACH, COLLECT = "reach = true", "collect = 1"


def flung(row, goal="", **options):
    game = lane(row + "." * 9, MARKS, f"[goal]\n{goal}", **options)
    fling(game, 14_000)
    return game


@pytest.mark.parametrize(("row", "status"), [("@.E*", "playing"), ("@.*E", "won")])
def test_an_exit_counts_only_after_the_last_apple(row, status):
    assert flung(row, f"{REACH}\n{COLLECT}").status == status


def test_an_apple_too_many_does_not_shut_the_exit():
    assert flung("@*E.*", f"{REACH}\n{COLLECT}").status == "won"


@pytest.mark.parametrize("harm", "^8#")
@pytest.mark.parametrize("body", ["walker", "snake"])
@pytest.mark.parametrize(
    ("mark", "goal"), [("E", REACH), ("*", COLLECT), ("*", "score = 1"), ("F", "laps = 1")]
)
def test_a_win_comes_before_the_harm_beyond_it(mark, goal, harm, body):
    game = flung(f"@.{mark}.{harm}", goal, body=body)
    assert (game.status, game.player.health) == ("won", 3 if body == "walker" else 1)
    assert not (game.world.events(Hit) or game.world.events(Died))


@pytest.mark.parametrize("row", ["@.^.E", "@.8.E"])
def test_harm_before_the_exit_loses(row):
    assert flung(row, REACH).status == "lost"


def test_an_exit_that_does_not_win_spares_nobody():
    assert flung("@.E.^....*", f"{REACH}\n{COLLECT}").status == "lost"


@pytest.mark.parametrize(
    ("row", "health"), [("@.S.^", 3), ("@.S.8", 3), ("@.h.^", 1), ("@.^.S", 0), ("@.^.h", 0)]
)
def test_a_shield_or_a_heart_helps_from_the_moment_that_it_is_met(row, health):
    assert flung(row).player.health == health


def test_the_first_harm_is_the_cause_of_death():
    assert flung("@.^.8").world.reason == "You were killed by spikes."
    assert flung("@.8.^").world.reason == "You were killed by lava."


def test_what_is_counted_before_harm_is_counted_once():
    game = flung("@*Fh^", "laps = 2\ncollect = 2")
    assert (game.score, game.get(game.body, "Racer").laps, game.player.health) == (2, 1, 1)


def test_a_switch_opens_its_door_in_time():
    assert flung("@.s.D", body="snake").player.x > 150


def test_a_pad_swaps_a_snake_before_the_wall_beyond_it():
    game = flung("@.C.#", body="snake")
    assert (game.status, game.world.prefab_of(game.body)) == ("playing", "car")


@pytest.mark.parametrize(("row", "status"), [("@....^#b.t", "won"), ("@.^...#b....t", "lost")])
def test_a_shot_wins_only_if_it_lands_before_the_last_player_falls(row, status):
    marks = {"b": 'prefab = "bullet", Velocity.x = 14000, Damage.points = 3'}
    game = lane(row, MARKS | marks, "[goal]\ndestroy = 1")
    fling(game, 14_000)
    assert game.status == status
