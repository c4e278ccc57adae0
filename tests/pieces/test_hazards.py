import pytest

from tests.lanes import ahead, any_body, fling, go_until, lane, place

MARKS = {"^": "spikes", "T": "timed_spikes", "C": "crate", "c": "chaser", "U": "turret"}


@any_body
def test_lava_kills_where_the_centre_meets_it(body):
    game = lane("@..8....", {}, body=body)
    game.hold(ahead(game), seconds=2)
    assert game.world.reason == "You were killed by lava."
    assert game.player.x == pytest.approx(90)


@any_body
def test_a_fast_body_cannot_skip_lava_or_eat_beyond_it(body):
    game = lane("@..8.*" + "." * 20, {}, body=body)
    fling(game, 20_000)
    assert (game.world.reason, game.score) == ("You were killed by lava.", 0)


def test_lava_is_met_on_the_way_to_a_bounce_and_back():
    game = lane("@....8", {}, "[prefabs.car]\nCollider = { restitution = 1 }", body="car")
    fling(game, 16_000)
    assert game.world.reason == "You were killed by lava."


def test_mild_lava_harms_once_for_each_moment_of_mercy():
    game = lane("@", {}, "floor = 8\n[tile.8]\ndamage = 1")
    game.wait(seconds=1.5)
    assert game.player.health == 1


def test_lava_that_appears_in_play_harms_too():
    game = lane("@..", {})
    game.world.tiles.set(0, 0, 8)
    game.wait()
    assert game.status == "lost"


def test_lava_spares_shots_and_what_only_leans_over_it():
    game = lane("@88t", {}, body="gunship")
    game.get(game.body, "Position").x = 29
    game.hold("fire", seconds=1)
    assert (game.all("target"), game.player.health) == ([], 3)


def test_food_never_lands_on_lava_or_beyond_it():
    food = 'prefab = "apple", Relocate = { every = 0 }'
    game = lane("@.f.88...", {"f": food})
    columns = set()
    for _ in range(40):
        game.wait()
        columns.add(game.get(game.all("apple")[0], "Position").x // 30)
    assert columns == {1, 2, 3}


def test_a_player_who_dies_amid_lava_comes_back_on_dry_ground():
    player = 'prefab = "walker", player = 1, Respawn = {}, tile = 8'
    game = lane(".888@888", {"@": player})
    game.wait(ticks=3)
    assert (game.player.x, game.player.health) == (15, 3)


@any_body
def test_spikes_harm_any_body(body):
    game = lane("@..^....", MARKS, body=body)
    health = game.player.health
    go_until(game, lambda: game.player.health < health)
    assert 80 < game.player.x < 105


def test_timed_spikes_harm_only_while_they_are_up():
    game = lane("@.T", MARKS)
    sprite = game.get(game.all("timed_spikes")[0], "Sprite")
    place(game, game.body, 2)
    game.wait(seconds=1.5)
    assert (game.player.health, sprite.image) == (3, "spikes_down")
    game.wait(ticks=1)
    assert (game.player.health, sprite.image) == (2, "spikes")
    game.wait(seconds=2)
    assert (game.player.health, sprite.image) == (2, "spikes_down")


@any_body
def test_a_crate_blocks_any_body_until_it_is_shot(body):
    blocked = lane("@...C....", MARKS, body=body)
    blocked.hold(ahead(blocked), seconds=2)
    assert blocked.player.x < 120
    game = lane("@...C....", MARKS, f"[prefabs.{body}]\nGun = {{}}", body=body)
    game.hold("fire", seconds=1)
    go_until(game, lambda: game.player.x > 180)
    assert game.score == 0


def test_enemy_shots_break_a_crate_and_a_touch_does_not():
    shot, gnawed = lane("U..C..@", MARKS), lane("c.C..@", MARKS)
    for game in (shot, gnawed):
        game.wait(seconds=2.3)
    assert (len(shot.all("crate")), len(gnawed.all("crate"))) == (0, 1)


def test_thick_armour_stops_bullets_but_not_missiles():
    marks = {"C": 'prefab = "crate", Armour = { least = 2 }'}
    game = lane("@..C", marks, body="gunship")
    game.hold("fire", seconds=1)
    assert game.all("crate")
    game.get(game.body, "Gun").shot = "missile"
    game.hold("fire", seconds=0.6)
    assert not game.all("crate")
