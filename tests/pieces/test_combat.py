import pytest

from game.api import Explosion, Health, Position, Sound
from game.testing import play, play_level
from tests.maps import BODIES, field, spawn


def health(game, prefab="target"):
    return [game.world.get(each, Health).points for each in game.all(prefab)]


def shoot_once(game):
    """The sounds that follow."""
    game.hold("fire")
    sounds = []
    for _ in range(30):
        game.wait()
        sounds += [sound.name for sound in game.world.events(Sound)]
    return sounds


def test_a_shot_takes_one_point_sounds_and_disappears():
    game = play("@..t", body="gunship")
    assert shoot_once(game) == ["hit"]
    assert health(game) == [2] and game.all("bullet") == []


def test_one_shot_harms_one_of_two_enemies_that_it_meets_at_once():
    game = play(
        "@...",
        spawn(90, 12, 'prefab = "target"') + spawn(90, 18, 'prefab = "target"'),
        body="gunship",
    )
    shoot_once(game)
    assert sorted(health(game)) == [2, 3]


def test_a_fast_shot_hits_the_first_enemy_on_its_way_and_none_behind_a_wall():
    game = play(
        "t#t.t.@", "[prefabs.gunship]\nHeading.degrees = 180\nGun.speed = 90000", body="gunship"
    )
    shoot_once(game)
    assert health(game) == [3, 3, 2]
    game.hold("fire", seconds=3)
    assert health(game) == [3]


@pytest.mark.parametrize("body", BODIES)
def test_any_body_can_carry_a_gun(body):
    level = f'goal.destroy = 1\n[prefabs.{body}]\nGun = {{ shot = "bullet", interval = 0.25 }}'
    game = play("...@..t", level, body=body)
    game.hold("fire", seconds=1)
    assert (game.status, game.score) == ("won", 1)
    assert len(game.world.events(Explosion)) == 1


@pytest.mark.parametrize("rate", [8, 30, 60, 144])
def test_a_gun_fires_as_often_at_any_tick_rate(rate):
    level = f"tick_rate = {rate}\n[prefabs.gunship]\nGun = {{ interval = 0.3, speed = 1 }}"
    game = play(field(), level, body="gunship")
    game.hold("fire", seconds=2.8)
    assert len(game.all("bullet")) == 10


def test_a_hit_gives_a_moment_of_mercy():
    game = play("@", spawn(15, 15, "Damage = {}", "Collider.radius = 5"))
    game.wait(seconds=0.9)
    assert game.player.health == 2
    game.wait(seconds=1.5)
    assert (game.status, game.player.health) == ("lost", 0)


def test_a_fast_body_cannot_jump_a_hazard():
    hazard = spawn(100, 15, "Damage.points = 9", "Collider.radius = 1")
    game = play("@......*..", f"[prefabs.walker]\nWalk.speed = 20000\n{hazard}")
    game.hold("right")
    assert (game.status, game.score) == ("lost", 0)


def test_what_is_crossed_before_a_deadly_hazard_still_counts():
    hazard = spawn(200, 15, "Damage.points = 9", "Collider.radius = 1")
    game = play("@..E......", f"goal.reach = true\n[prefabs.walker]\nWalk.speed = 20000\n{hazard}")
    game.hold("right")
    assert game.status == "won"


def test_a_destroyed_raider_is_replaced_from_24_px_above_the_screen():
    game = play_level("shooter")
    before = game.all("invader")
    while game.score == 0:
        game.hold("fire")
    (newcomer,) = set(game.all("invader")) - set(before)
    assert game.world.get(newcomer, Position).y == -24
    assert len(game.all("invader")) == len(before)


def test_a_raider_that_gets_past_returns_and_does_not_count():
    game = play_level("shooter")
    game.hold("left", seconds=20)
    assert game.score == 0 and len(game.all("invader")) == 3
    assert all(game.world.get(each, Position).y < 260 for each in game.all("invader"))


@pytest.mark.parametrize(("tiles", "health_left"), [("@...c", 2), ("@.#.c", 3)])
def test_a_chaser_attacks_only_what_it_sees(tiles, health_left):
    game = play(tiles, 'legend.c.prefab = "chaser"')
    game.wait(seconds=2)
    assert game.player.health == health_left


def test_a_shot_harms_a_body_that_no_player_drives():
    game = play("@..c", 'legend.c.prefab = "car"', body="gunship")
    shoot_once(game)
    assert health(game, "car") == [2]
