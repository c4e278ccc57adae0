"""Many things open, arrive, relocate or die in one tick, and each ends as it would alone."""

from itertools import combinations
from math import dist

import numpy as np
import pytest

from game import api
from game.api import Collider, Died, Door, DoorMoved, Gun, Position, Sprite
from game.testing import play
from game.util.random import Random
from tests.pieces.test_crowds import WALKER, field


def rule(side, effects):
    return f'zone = [{{ name = "all", rect = [0, 0, {side}, {side}] }}]\n' + (
        f"when = [{{ time = 0, do = [{effects}] }}]\n"
    )


def places(world, prefab):
    return [(at.x, at.y) for it, (at,) in world.query(Position) if world.prefab_of(it) == prefab]


def are_apart(points, gap):
    return all(dist(one, other) >= gap for one, other in combinations(points, 2))


def test_random_ranges_drawn_together_are_those_drawn_in_turn():
    stops, together, in_turn = [1, 2, 7, 1024, 2**32] * 40, Random(5), Random(5)
    assert together.randranges(np.array(stops)).tolist() == list(map(in_turn.randrange, stops))
    assert together == in_turn


def test_rows_are_grouped_by_a_text():
    world, shots = play("@").world, ["missile", "bullet", "missile"]
    rows = world.rows_of(world.spawn(None, Gun(shot=shot)) for shot in shots)
    texts = api.texts_at(world, Gun, "shot", rows)
    assert texts.tolist() == shots
    assert [group.tolist() for group in api.groups_of(texts)] == [[1], [0, 2]]


@pytest.mark.parametrize(("side", "count"), [(12, 20), (34, 120)])
@pytest.mark.parametrize("wrap", [False, True])
def test_what_a_rule_spawns_keeps_clear_of_walls_and_of_each_other(side, count, wrap):
    effect = f'{{ spawn = "rock", zone = "all", count = {count}, Collider.radius = 18 }}'
    game = field(side, rule(side, effect), wrap=wrap)
    game.wait(ticks=2)
    world, rocks = game.world, places(game.world, "rock")
    assert len(rocks) == count and are_apart(rocks, 35.9)
    for rock, (collider, at) in world.query(Collider, Position):
        assert api.room_at(world, collider, (at.x, at.y), rock.__eq__) == (at.x, at.y)


def test_a_zone_that_is_full_takes_the_rest_on_the_same_tiles():
    game = play(
        "...@\n....\n....", WALKER + rule(2, '{ spawn = "apple", zone = "all", count = 9 }')
    )
    game.wait(ticks=2)
    apples = places(game.world, "apple")
    assert sorted(map(apples.count, set(apples))) == [2, 2, 2, 3]


def test_a_rule_teleports_two_kinds_and_none_onto_another():
    legend = (
        'legend.r = { prefab = "rock", tag = "t" }\nlegend.t = { prefab = "target", tag = "t" }\n'
    )
    game = field(14, legend + rule(14, '{ teleport = "t", zone = "all" }'), marks="....rt")
    before = places(game.world, "rock") + places(game.world, "target")
    game.wait(ticks=2)
    after = places(game.world, "rock") + places(game.world, "target")
    assert len(after) == len(before) and are_apart(after, 18)
    assert sum(one != other for one, other in zip(before, after, strict=True)) > len(before) * 0.9


def test_a_crowd_of_solid_things_makes_the_bodies_under_them_step_out():
    world = play("@" + "." * 11 + "\n" + "." * 12, WALKER).world
    (body,) = world.entities_with(api.Player)
    rocks = world.spawn_many("rock", {Position: {"x": np.arange(12) * 30 + 15, "y": 15}})
    api.evict_from_all(world, world.rows_of(rocks))
    assert world.get(body, Position).y > 30


def test_a_crowd_relocates_to_where_either_player_can_go():
    row = ".......arr#.........#.........."
    legend = "".join(
        f'legend.{name[0]} = {{ prefab = "{name}", Relocate.every = 0.05 }}\n'
        for name in ("rock", "apple")
    )
    second = 'spawn = [{ prefab = "walker", player = 2, at = [30, 0] }]\n'
    game = play("\n".join(["@" + row[1:]] + [row] * 11), WALKER + legend + second)
    game.wait(ticks=3)
    moved = places(game.world, "rock") + places(game.world, "apple")
    assert len(set(moved)) == 36
    assert {x > 600 for x, _ in moved} == {True, False}
    assert not any(300 < x < 630 for x, _ in moved)


def test_a_long_door_opens_as_one_track_with_a_post_at_each_end():
    legend = 'legend.d = { prefab = "red_door" }\nlegend.e = { prefab = "blue_door" }\n'
    game = play(f"@{'.' * 81}\n#{'d' * 80}e\n{'.' * 82}", WALKER + legend)
    api.rule_doors(world := game.world, "red", is_open=True)
    red = world.query(Door, Sprite)[:80]
    assert [sprite.image for _, (_, sprite) in red] == [
        "track_across_start",
        *["track_across"] * 78,
        "track_across_end",
    ]
    assert {door.shut_image for _, (door, _) in red} == {"door_triangle"}
    assert [move.door for move in world.events(DoorMoved)] == world.entities_with(Door)[:80]
    assert len(world.events(api.Sound)) == 64


@pytest.mark.parametrize("prefab", ["bullet", "missile"])
def test_things_killed_together_die_as_if_killed_in_turn(prefab):
    together, in_turn = play("@...").world, play("@...").world
    for world in (together, in_turn):
        shots = world.spawn_many(prefab, {Position: {"x": np.arange(40), "y": 9}}, api.Shot())
        world.destroy(shots[3])
    api.kill_many(together, together.rows_of(shots), "a wall")
    for shot in shots:
        api.kill(in_turn, shot, "a wall")
    assert repr(together.events(Died)) == repr(in_turn.events(Died))
    by_the_player = [each for each in in_turn.events(api.Explosion) if 7 <= each.x <= 22]
    assert together.events(api.Explosion) == by_the_player
    assert list(together.pending_removal.items()) == list(in_turn.pending_removal.items())


def targets(count=60):
    """Of 1 to 3 points; one is safe, and one is gone."""
    world = play("@" + "." * 9).world
    healths = {"points": np.arange(count) % 3 + 1}
    made = world.spawn_many(
        "target",
        {Position: {"x": 100 + np.arange(count), "y": 15}, api.Health: healths},
        api.Friction(),
    )
    world.get(made[0], api.Health).safe_until = 99
    world.destroy(made[3])
    return world, made


def test_things_hurt_together_end_as_if_hurt_in_turn():
    (together, made), (in_turn, _) = targets(), targets()
    api.hurt_many(together, together.rows_of(made), 2, "a trap", at=0.5)
    for each in made:
        api.hurt(in_turn, each, 2, "a trap", at=0.5)
    assert len(together.events(Died)) == 38
    for kind in (api.Hit, Died):
        assert repr(together.events(kind)) == repr(in_turn.events(kind))
    assert together.pending_removal == in_turn.pending_removal
    assert together.digest() == in_turn.digest()


def test_a_crowd_under_which_lava_is_laid_ends_as_if_burnt_in_turn(monkeypatch):
    def burn():
        world, _ = targets(120)
        world.tiles.lay(2, 0, [[8] * 7])
        world.step()
        return [death.entity for death in world.events(Died)], world.digest()

    together = burn()
    monkeypatch.setattr("game.pieces.damage._CROWD", 1000)
    assert together == burn() and len(together[0]) > 32


def test_one_that_is_named_twice_in_a_crowd_is_hit_twice_and_dies_once():
    world, made = targets()
    api.hurt_many(world, world.rows_of([*made, made[1], made[2]]), 2)
    deaths = [death.entity for death in world.events(Died)]
    assert (deaths.count(made[1]), deaths.count(made[2])) == (1, 1)


def test_a_crowd_relocates_while_the_player_is_stranded():
    rows = "\n".join(["@" + "." * 11] + ["." * 12] * 7 + ["a" * 12] * 4)
    game = play(rows, 'legend.a = { prefab = "apple", Relocate.every = 0.01 }', seed=1)
    game.world.tiles.fill(0, 0, 3, 3, 8)
    game.world.tiles.set(1, 0, 0)
    game.get(game.body, "Health").safe_until = 99
    before = places(game.world, "apple")
    game.wait()
    assert all(old != new for old, new in zip(before, places(game.world, "apple"), strict=True))
