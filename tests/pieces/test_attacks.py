import pytest

from game.api import Armour, Health, Position, Team, Velocity, heading_of
from game.testing import play

HALL = """
################
#..............#
#..............#
#.@.......x....#
#..............#
#..............#
################
"""


def hall(thing, tiles=HALL):
    return play(tiles, f'[legend]\n"x" = {{ {thing} }}\n"c" = {{ prefab = "rock" }}')


def test_a_volley_comes_only_after_its_warning_and_along_the_lines_shown():
    game = hall("Volley = { delay = 0, warning = 1, count = 3, spread = 40 }")
    game.hold("up", seconds=0.9)
    assert game.all("enemy_bullet") == []
    game.wait(seconds=0.15)
    flights = [game.world.get(shot, Velocity) for shot in game.all("enemy_bullet")]
    assert [heading_of(v.x, v.y) % 360 for v in flights] == pytest.approx([160, 180, 200])


def test_a_volley_waits_for_a_player_in_range():
    game = hall("Volley = { delay = 0, warning = 0, sight = 100 }")
    game.wait(seconds=1)
    assert game.all("enemy_bullet") == []


@pytest.mark.parametrize(("keys", "health"), [((), 2), (("right",), 3)])
def test_a_barrage_reaches_behind_a_wall_but_misses_one_who_moves(keys, health):
    game = hall('prefab = "mortar", Barrage.delay = 0', "@......#.x")
    game.hold(*keys, seconds=1.5)
    assert game.player.health == health


def test_a_barrage_can_bring_enemies():
    game = hall(
        'Barrage = { prefab = "chaser", count = 3, aimed = false, scatter = 40, delay = 0 }'
    )
    game.wait(seconds=1)
    assert len(game.all("chaser")) == 3


def test_a_boar_hits_one_who_stands_in_its_lane():
    game = hall('prefab = "boar"')
    game.wait(seconds=3)
    assert game.player.health == 2


def test_a_boar_that_hits_a_wall_is_without_armour_for_a_while():
    game = hall('prefab = "boar", Charge.every = 9')
    (boar,) = game.all("boar")
    game.wait(seconds=1.2)
    game.hold("up", seconds=1.8)
    assert game.player.health == 3
    assert game.world.get(boar, Position).x == pytest.approx(43, abs=1)
    assert not game.world.has(boar, Armour)
    game.wait(seconds=2)
    assert game.world.get(boar, Armour).least == 99


LASER = 'prefab = "laser", Heading.degrees = 180'


@pytest.mark.parametrize(("tiles", "health"), [("@....x", 2), ("@.#..x", 3), ("@.c..x", 3)])
def test_a_beam_ends_at_a_wall_or_a_solid_thing(tiles, health):
    game = hall(LASER, tiles)
    game.wait(seconds=0.5)
    assert game.player.health == health


@pytest.mark.parametrize(("team", "health"), [("enemies", 2), ("players", 3)])
def test_a_beam_passes_a_skin_of_its_own_team(team, health):
    game = hall(LASER, "@....x")
    game.world.spawn("shed_snake", Position(game.player.x + 60, game.player.y), Team(team))
    game.wait(seconds=0.5)
    assert game.player.health == health


def test_a_beam_rests_first():
    game = hall(f"{LASER}, Beam.off = 1", "@....x")
    game.wait(seconds=0.95)
    assert game.player.health == 3
    game.wait(seconds=0.1)
    assert game.player.health == 2


def test_a_beam_burns_another_team_four_times_a_second():
    game = hall(f'{LASER}, Team.name = "traps"', "@#t..x")
    game.wait(seconds=0.4)
    assert game.world.get(game.all("target")[0], Health).points == 1
