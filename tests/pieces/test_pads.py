import pytest

from game.api import Died, SwappedBody
from tests.lanes import BODIES, any_body, go_to, go_until, lane

MARKS = {"k": "key", "1": "checkpoint", "F": "finish", "u": "powerup"}


def pad(prefab):
    return f'prefab = "body_pad", BodyPad = {{ prefab = "{prefab}" }}'


@any_body
@pytest.mark.parametrize("new", BODIES)
def test_any_body_becomes_any_other_and_keeps_what_the_player_has_won(body, new):
    game = lane("@*k1.B........F", MARKS | {"B": pad(new)}, body=body)
    old = game.body
    go_to(game, 8)
    assert game.world.prefab_of(game.body) == new
    assert (game.body == old) == (body == new)
    assert (game.score, game.get(game.body, "Racer").passed) == (2, 1)
    assert game.get(game.body, "Keyring").names == ("plain",)
    assert len(game.all("snake_body")) == game.player.length
    assert bool(game.player.length) == (new == "snake")


def test_a_swap_is_no_death_and_the_new_body_is_the_one_that_respawns():
    player = 'prefab = "walker", player = 1, Respawn = { times = 1 }'
    game = lane("@..B....", {"@": player, "B": pad("car")})
    go_until(game, lambda: game.world.events(SwappedBody))
    assert game.player.x == pytest.approx(105 - 19, abs=2.5)
    assert not game.world.events(Died)
    game.wait(ticks=3)
    assert game.all("walker") == []
    game.world.destroy(game.body)
    game.wait(ticks=2)
    assert game.world.prefab_of(game.body) == "car"


def test_a_player_respawns_in_its_own_team_after_a_swap():
    player = 'prefab = "walker", player = 1, Team.name = "red", Respawn = {}'
    game = lane("@..B....", {"@": player, "B": pad("car")})
    go_until(game, lambda: game.world.events(SwappedBody))
    game.world.destroy(game.body)
    game.wait(ticks=2)
    assert game.get(game.body, "Team").name == "red"


def test_a_larger_body_is_not_left_in_a_wall():
    game = lane("@..B....", {"B": pad("car")}, body="gunship")
    game.get(game.body, "Position").y = 4
    go_until(game, lambda: game.world.events(SwappedBody))
    assert game.player.y == 15


def test_standing_on_two_pads_does_not_swap_for_ever():
    game = lane("@..BC...", {"B": pad("car"), "C": pad("walker")})
    game.get(game.body, "Position").x = 120
    first = game.body
    game.wait(ticks=5)
    assert game.body == first


def test_a_shot_in_flight_still_scores():
    game = lane("@B.........t", {"B": pad("walker")}, body="gunship")
    game.get(game.all("target")[0], "Health").points = 1
    game.hold("fire", "right", ticks=10)
    game.wait(seconds=1)
    assert (game.world.prefab_of(game.body), game.score) == ("walker", 1)
