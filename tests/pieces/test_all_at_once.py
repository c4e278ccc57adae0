"""Many things enter portals, come back or step out of walls in one tick."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

from game import api
from game.api import Collider, EnteredPortal, Position, Respawn, Returning, Teleported, Velocity
from game.testing import play
from tests.pieces.test_crowds import WALKER, field

RUNNER = "legend.b = { Velocity.x = 600, Collider.radius = 4 }\n"


@dataclass(frozen=True)
class Hatched:
    entity: int
    weight: float = 1.0


def test_events_emitted_together_are_as_if_emitted_in_turn():
    world, expected = play("@").world, [Hatched(each, each / 2) for each in range(41)]
    world.emit_many(Hatched, entity=range(40), weight=np.arange(40) / 2)
    assert world.event_column(Hatched, "entity").tolist() == list(range(40))
    world.emit(expected[40])
    assert world.event_column(Hatched, "weight").tolist() == [it.weight for it in expected]
    assert world.all_events()[Hatched][-2:] == expected[-2:]
    assert world.events(Hatched) == expected


def test_crowds_of_events_keep_their_turn_among_single_ones():
    world, expected = play("@").world, [Hatched(each) for each in range(82)]
    world.emit(expected[0])
    world.emit_many(Hatched, entity=range(1, 41))
    world.emit(expected[41])
    world.emit_many(Hatched, entity=range(42, 82))
    assert world.event_column(Hatched, "entity").tolist() == list(range(82))
    assert world.all_events()[Hatched][39:44] == expected[39:44]
    assert world.events(Hatched) == expected


def test_a_loop_over_events_sees_the_crowd_that_it_causes():
    world, seen = play("@").world, []
    world.emit(Hatched(0))
    for hatched in world.events(Hatched):
        seen.append(hatched.entity)
        if hatched.entity == 0:
            world.emit_many(Hatched, entity=range(1, 41))
    assert seen == list(range(41))


def test_wrong_arrays_are_refused_at_once():
    game = play("@")
    with pytest.raises(ValueError, match="one length"):
        game.world.emit_many(Hatched, entity=range(40), weight=[1])
    with pytest.raises(TypeError, match="wieght"):
        game.world.emit_many(Hatched, entity=range(40), wieght=range(40))
    assert game.world.events(Hatched) == []
    with pytest.raises(ValueError, match="finite"):
        game.world.teleport_many(game.world.rows_of([game.body]), [np.nan], [0])
    assert game.player.x == 15


LISTENER = """
from game.api import Food, Teleported

def setup(mod):
    mod.on_event(Teleported, lambda world, it: world.destroy(it.entity), having={having})
    mod.on_removals(Food, lambda world, gone: world.emit(tuple(gone)))
"""


@pytest.mark.parametrize(("having", "rocks_left"), [("Food", 20), ("None", 0)])
def test_a_mod_hears_of_a_crowd(write, having, rocks_left):
    legend = 'legend.a = { prefab = "apple" }\nlegend.r = { prefab = "rock" }'
    mod = write("listener.py", LISTENER.format(having=having))
    world = play("@" + "ar" * 20, WALKER + legend, mods=[mod]).world
    apples = world.entities_with(api.Food)
    rows = np.setdiff1d(world.rows_with(Position), world.rows_with(api.Player))
    world.teleport_many(rows, np.arange(40), np.zeros(40))
    world.remove_dead()
    assert world.events(tuple) == [tuple(apples)] and len(world.events(Teleported)) == 40
    assert world.count(Position) == 1 + rocks_left


SPOILER = """
from dataclasses import dataclass
from game.api import Food

@dataclass
class Rotted:
    entity: int
    is_seen: bool = False

def see(world, rotted):
    rotted.is_seen = True
    world.get(rotted.entity, Food)
    if world.has(rotted.entity + 1, Food):
        world.remove_component(rotted.entity + 1, Food)

def rot(world):
    world.emit_many(Rotted, entity=world.entities_with(Food))
    world.emit([each.is_seen for each in world.events(Rotted)])

def setup(mod):
    mod.on_event(Rotted, see, having=Food)
    mod.add_system(rot)
"""


@pytest.mark.parametrize("pairs", [15, 16])
def test_what_a_hook_does_bears_on_the_later_events_of_a_crowd(write, pairs):
    game = play("@." + "**" * pairs, mods=[write("spoiler.py", SPOILER)])
    game.wait()
    assert game.world.events(list) == [[True, False] * pairs]


MOURNER = """
from game.api import Died, Food

def mourn(world, deaths):
    world.emit((deaths[0].cause, [each.entity for each in deaths]))

def setup(mod):
    mod.on_events(Died, mourn, having=Food, alike=["{alike}"])
"""


def test_a_hook_for_crowds_gets_those_that_it_wants_in_runs_that_are_alike(write):
    mod = write("mourner.py", MOURNER.format(alike="cause"))
    world = play("@" + "*r" * 20, WALKER + 'legend.r = { prefab = "rock" }', mods=[mod]).world
    apples, things = world.entities_with(api.Food), world.entities_with(Position)[1:]
    causes = ["frost"] * 10 + ["rot"] * 30
    world.emit_many(api.Died, entity=things, cause=causes, killer=[None] * 40)
    api.kill(world, apples[0], "a worm")
    assert world.events(tuple) == [
        ("frost", apples[:5]),
        ("rot", apples[5:]),
        ("a worm", apples[:1]),
    ]


def test_alike_takes_the_names_of_fields(write):
    with pytest.raises(Exception, match='Did you mean "cause"'):
        play("@", mods=[write("mourner.py", MOURNER.format(alike="cuase"))])


def test_a_crowd_of_enemies_scores_for_each_of_its_killers():
    game = play("@" + "t" * 40, WALKER + 'legend.t = { prefab = "target" }')
    targets, killers = game.world.entities_with(api.Enemy), [None] * 15 + [game.body] * 25
    game.world.emit_many(api.Died, entity=targets, cause=[""] * 40, killer=killers)
    assert api.seat_of(game.world, 1).score == 25


def test_a_crowd_that_is_destroyed_keeps_an_earlier_time_of_death():
    world = play("@.**").world
    world.step()
    early, late = world.entities_with(api.Food)
    world.destroy(early, 0.2)
    world.destroy(late, 0.8)
    world.destroy_many([early, late], 0.5)
    assert world.was_there(late, 0.4) and not world.was_there(late, 0.6)
    assert not world.was_there(early, 0.4)


def test_having_takes_one_class(write):
    with pytest.raises(Exception, match="having is the class of one component"):
        play("@", mods=[write("listener.py", LISTENER.format(having="(Food, Food)"))])


def test_a_crowd_goes_through_portals_and_passes_over_one_without_room():
    legend = 'legend.P = { prefab = "portal" }\n[[spawn]]\nprefab = "rock"\nat = [1, 5]'
    game = play("\n".join(["@..", *["bP."] * 40]), WALKER + RUNNER + legend)
    world = game.world
    portals, runners = world.entities_with(api.Portal), world.entities_with(Velocity)[1:]
    world.destroy(runners.pop(4))  # it would meet the rock
    game.wait(ticks=2)
    entrances = portals[:4] + portals[5:]
    assert world.events(EnteredPortal) == list(
        map(EnteredPortal, runners, entrances, entrances[1:] + entrances[:1])
    )
    for passage in world.events(EnteredPortal):
        assert world.get(passage.body, Position) == world.get(passage.exit, Position)


@pytest.mark.parametrize("wrap", [False, True])
def test_many_bodies_find_the_room_that_each_would(wrap):
    legend = """
legend.b = { Collider.radius = 19 }
legend.w = { Collider = { width = 44, height = 9 } }
legend.g = { Collider = { radius = 30, on_wall = "pass" } }
legend.n = { Lure = {} }
legend.r = { prefab = "rock" }
"""
    world = field(10, legend, "bbbwwwgnr", wrap).world
    bodies = world.rows_with(Position)
    markers = np.roll(bodies, 7)
    has_room, xs, ys = api.rooms_at(world, bodies, markers, lambda body, _, solid: solid == body)
    for index, pair in enumerate(world.entity_at[[bodies, markers]].T.tolist()):
        at, collider = world.get(pair[1], Position), world.find(pair[0], Collider)
        place = api.room_at(world, collider, (at.x, at.y), pair.__contains__)
        assert place == ((xs[index], ys[index]) if has_room[index] else None)
    assert (xs != world.records(Position)["x"][markers]).any() and (wrap or not has_room.all())


def test_alike_things_wait_together_and_come_back_as_themselves():
    legend = """
legend.a = { prefab = "apple", Lifetime.seconds = 1, Respawn = { times = 3, enter = "gate" } }
legend.t = { prefab = "apple", Lifetime.seconds = 1, Respawn.enter = "gate", tag = "t" }
"""
    game = play("@..aaaaaatt", WALKER + legend)
    world = game.world
    apples = world.entities_with(Respawn)
    world.get(apples[2], Respawn).times = 0
    world.push(apples[5], 0, 0)
    world.destroy_many(apples)
    world.remove_dead()
    assert [len(each.others) for each in world.events(Returning)] == [1, 1, 0, 1]
    game.wait()
    back = [(at.x // 30, it.times) for _, (it, at) in world.query(Respawn, Position)]
    assert back == [(3, 2), (4, 2), (6, 2), (7, 2), (8, 2), (9, -1), (10, -1)]
    assert len(api.tagged(world, "t")) == 2 and world.count(Velocity) == 2


@pytest.mark.parametrize("wrap", [False, True])
def test_an_index_follows_what_comes_goes_and_is_teleported(wrap):
    world, chance = field(26, 'legend.a = { prefab = "apple" }', "a", wrap).world, random.Random(3)
    twin = world.copy()
    with api.standing_still(world):
        for step in range(650):
            x, y = chance.uniform(0, 780), chance.uniform(0, 780)
            thing = chance.choice(list(world.living)[1:])
            for each in (world, twin):
                if step % 7 == 0:
                    each.remove([thing])
                elif step % 3 == 0:
                    each.spawn("apple", Position(x, y))
                elif step % 50 == 0:
                    api.merge_components(each, thing, {"Collider": {"radius": 200}})
                else:
                    each.teleport(thing, x, y)
            assert world.near(x, y, 40, Collider) == twin.near(x, y, 40, Collider)


MAGNET = """
from game.api import Food, Position

def attract(world, apple):
    world.get(apple, Position).x = -99.0
    world.emit(world.near(-99.0, world.get(apple, Position).y, 1, Food))

def setup(mod):
    mod.on_event(int, attract)
"""


def test_an_index_sees_what_a_mods_hook_moves_and_what_is_scattered(write):
    world = play("@" + "*" * 520 + "." * 99, mods=[write("magnet.py", MAGNET)]).world
    first, *others = world.entities_with(api.Food)

    def is_found(apple):
        at = world.get(apple, Position)
        return all(apple in world.near(at.x, at.y, 1, api.Food) for _ in range(12))

    with api.standing_still(world):
        assert is_found(first)
        world.emit(first)
        assert world.events(list) == [[first]] and is_found(first)
        api.FreeGround(world).scatter(world.rows_of(others[:40]), np.zeros(40), np.zeros(40))
        assert all(map(is_found, others[:40]))


def test_bodies_under_a_wide_wall_step_out_to_its_nearest_side():
    rows = ["." * 90] * 80
    rows[0], rows[40] = "@" + "." * 89, "." * 15 + "b" + "." * 29 + "b" + "." * 30 + "b" + "." * 13
    more = """legend.b = { Velocity = {}, Collider.radius = 4 }
zone = [{ name = "all", rect = [5, 2, 80, 76] }]
when = [{ time = 0, do = [{ tile = 3, zone = "all" }] }]
"""
    game = play("\n".join(rows), WALKER + more)
    game.wait()
    places = [at for _, (_, at) in game.world.query(Velocity, Position)][1:]
    # The middle one has no floor within 32 tiles.
    assert [(at.x // 30, at.y // 30) for at in places] == [(4, 40), (45, 40), (85, 40)]


def test_a_door_that_a_rule_renames_answers_to_its_new_name_at_once():
    more = """legend.D = { prefab = "red_door", tag = "first" }
legend.B = { prefab = "blue_door" }
[[when]]
time = 0
do = [{ close = "red" }, { change = "first", Door.name = "blue" }, { open = "blue" }]
"""
    game = play("@..D..B", WALKER + more)
    game.wait()
    assert [it.solid for _, (_, it) in game.world.query(api.Door, Collider)] == [False, False]
