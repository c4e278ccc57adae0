"""Crowds that look, aim and fire do what each would alone."""

import random

import numpy as np
import pytest

from game import api
from game.api import Controls, Fired, Gun, Lure, Position, Sound
from game.pieces import beams
from game.testing import play
from tests.pieces.test_crowds import WALKER, field

SENTRIES = "legend.s = { KeepsFiring = {} }"


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("sight", [45.0, 1e14])
def test_the_nearest_is_found_however_the_targets_have_moved(wrap, sight):
    world, chance = field(12, "legend.L = { Lure = {} }", "..L", wrap).world, random.Random(3)
    lures, eye = world.entities_with(Lure), world.entities_with(api.Player)[0]

    def distance(entity, is_sensed):
        at, there = world.get(eye, Position), world.get(entity, Position)
        if is_sensed:
            return api.hypot(*api.way_between(world, (at.x, at.y), (there.x, there.y)))
        is_seen = at != there and world.is_clear(at.x, at.y, there.x, there.y)
        return api.hypot(there.x - at.x, there.y - at.y) if is_seen else np.inf

    for spread in (23, 23, 5, 23, 1, 23) * 3:  # half tiles, so that many are as near as each other
        for entity, most in (*((each, spread) for each in lures), (eye, 23)):
            world.teleport(entity, 15.0 * chance.randint(0, most), 15.0 * chance.randint(0, most))
        asked = api.surroundings_of(world, np.zeros(0, np.int64)), api.quarry_of(world, Lure)
        row = world.row_of[eye]
        seen, sensed = (
            api.nearest_seen(*asked, row, sight, 0, 360),
            api.nearest_sensed(*asked, row, sight),
        )
        for found, is_sensed in ((seen, False), (sensed, True)):
            least, later = min((distance(each, is_sensed), -world.row_of[each]) for each in lures)
            assert found == (-later if least <= sight else -1)
    assert len(lures) > 30


def test_components_by_row_follow_arrivals_replacements_and_restores():
    world = field(10, "legend.c = { Controls = {} }", "c").world
    saved, some = world.save(), world.entities_with(Controls)[5:8]

    def renew():
        world.remove(some[:1])
        world.spawn_many(None, {Position: {"x": np.zeros(200)}}, Controls())

    for change in (
        list,
        renew,
        lambda: world.add(some[1], Controls()),
        lambda: world.restore(saved),
    ):
        change()
        rows = world.rows_with(Controls)
        found = zip(
            api.components_at(world, Controls, rows), world.entity_at[rows].tolist(), strict=True
        )
        assert all(each is world.get(entity, Controls) for each, entity in found)


def test_a_saved_world_keeps_what_was_held():
    game = play("@..", body="walker")
    game.hold("right", seconds=0.1)
    twin = game.world.copy()
    game.wait()
    assert twin.get(game.body, Controls).held == ("right",)


def test_all_of_a_crowd_fire_and_the_nearest_are_heard():
    game = field(12, SENTRIES + '\nlegend.m = { KeepsFiring = {}, Gun.shot = "missile" }', "ssm")
    game.wait()
    world, shooters = game.world, game.world.entities_with(Gun)
    assert [fired.shooter for fired in world.events(Fired)] == shooters
    for fired in world.events(Fired):
        assert world.prefab_of(fired.shot) in (world.get(fired.shooter, Gun).shot, None)
    places = [(at.x, at.y) for _, (_, at) in world.query(Gun, Position)]
    far = sorted(api.hypot(x - 15, y - 15) for x, y in places)
    heard = [each for each in world.events(Sound) if each.name == "shoot"]
    assert len(far) > 100 and sorted(api.hypot(it.x - 15, it.y - 15) for it in heard) == far[:64]


def test_of_a_crowd_that_is_equally_near_the_first_are_heard():
    world = play("@", body="walker").world
    rows = world.rows_of(world.spawn_many(None, {Position: {"x": [99, 50, 99] * 100, "y": 15}}))
    assert api.within_earshot(world, rows).tolist() == rows[1::3][:64].tolist()


def test_a_turret_holds_fire_only_while_it_faces_a_player():
    game = play("@..t", WALKER + "legend.t = { Aim.delay = 0, Heading.degrees = 180 }")
    world, (turret,) = game.world, game.world.entities_with(api.Aim)
    states = []
    for sight in (200, 200, 0, 0):
        world.get(turret, api.Aim).sight = sight
        game.wait()
        states.append((world.pressed(turret, "fire"), world.held(turret, "fire")))
    assert states == [(True, True), (False, True), (False, False), (False, False)]
    assert world.get(turret, Controls) == Controls()


def test_a_column_that_is_only_read_is_not_copied_and_cannot_be_spoiled():
    world = play("@", body="walker").world
    world.backups = {}
    with pytest.raises(ValueError, match="read-only"):
        world.read(Position)["x"] += 1
    assert world.read(Position)["x"][0] == 15 and world.backups == {}


def test_a_beam_that_a_mod_shortened_below_nothing_shines_again():
    game = play("@.b....", WALKER + "legend.b = { Beam = {} }")
    ((_, (beam,)),) = game.world.query(api.Beam)
    for length in (-10, 50):
        beam.length = length
        game.wait()
    assert beam.reaches == (50,)


def test_a_far_beam_of_a_crowd_takes_turns_but_burns_at_once(monkeypatch):
    monkeypatch.setattr(beams, "_CROWD", 3)
    legend = "legend.b = { Beam = { length = 100 }, Heading.degrees = 90 }"
    game = play("@" + "." * 40 + "bbbb\n" + "." * 45, WALKER + legend)
    world, sources = game.world, game.world.entities_with(api.Beam)
    game.wait()
    for source in sources:
        world.get(source, api.Beam).length = 20
    game.wait()
    assert [world.get(each, api.Beam).reaches for each in sources].count((20,)) == 1
    victims = [
        world.spawn(None, Position(world.get(each, Position).x, 30), api.Collider(4), api.Health())
        for each in sources
    ]
    game.wait()
    assert not any(map(world.is_alive, victims))
