import random

import esper
import pytest

from game.api import Collider, Friction, Position, Velocity
from game.testing import play
from tests.geometry import gap, tile_gap
from tests.maps import field, spawn

SHAPES = ["radius = 10", "width = 20, height = 20"]


def puck(tiles, velocity, collider="radius = 5", top=""):
    prefab = f"{top}\n[prefabs.puck]\nVelocity = {{ {velocity} }}\nCollider = {{ {collider} }}"
    return play(tiles, prefab, body="puck")


def test_a_wall_blocks_the_whole_body():
    game = play("@.#..")
    game.hold("right", seconds=1)
    assert game.player.x == pytest.approx(60 - 10)


@pytest.mark.parametrize("side", [1, 8])  # so many are laid as one block
def test_a_wall_that_is_laid_in_play_blocks(side):
    game = play("\n".join(["@.........#", *["..........."] * 7]))
    game.world.tiles.fill(2, 0, side, side, game.world.tiles.get(10, 0))
    game.hold("right", seconds=1)
    assert game.player.x == pytest.approx(60 - 10)


def test_outside_the_map_is_solid():
    game = play("@..")
    game.hold("left", "up", seconds=1)
    assert (game.player.x, game.player.y) == pytest.approx((10, 10))


def test_a_map_that_wraps_lets_a_body_through_its_edge():
    game = play("@..", "wrap = true")
    game.hold("left", seconds=0.2)
    assert game.player.x == pytest.approx(75)


@pytest.mark.parametrize(
    ("on_wall", "x", "velocity"),
    [("slide", 55, 0), ("bounce", 45, -1800), ("rebound", 15, -1800), ("pass", 75, 3600)],
)
def test_each_way_of_meeting_a_wall(on_wall, x, velocity):
    game = puck("@.#..", "x = 3600", f'radius = 5, restitution = 0.5, on_wall = "{on_wall}"')
    game.wait()
    assert game.player.x == pytest.approx(x)
    assert game.world.get(game.body, Velocity).x == pytest.approx(velocity)


def test_a_body_that_dies_on_walls_dies_at_the_wall():
    game = puck("@.#..", "x = 3600", 'radius = 5, on_wall = "die"')
    game.wait()
    assert (game.status, game.player.health) == ("lost", 0)
    assert game.player.x == pytest.approx(55)
    assert game.world.reason == "You were killed by a wall."


@pytest.mark.parametrize("obstacle", "#o")
def test_nothing_is_fast_enough_to_pass_a_wall_or_a_rock(obstacle):
    game = puck(f"@{'.' * 40}{obstacle}...", "x = 1000000")
    game.wait(ticks=3)
    assert 1200 < game.player.x < 1245


@pytest.mark.parametrize("shape", SHAPES)
def test_a_body_slides_past_the_seams_of_a_wall(shape):
    game = play("############\n@...........", f"[prefabs.walker]\nCollider = {{ {shape} }}")
    game.hold("right", "up", seconds=2)
    assert game.player.x == pytest.approx(15 + 300 / 2**0.5)


def test_a_box_slides_down_a_corridor_that_it_exactly_fills():
    game = puck("#####\n@....\n#####", "x = 60, y = 60", "width = 30, height = 30")
    game.wait(seconds=1)
    assert (game.player.x, game.player.y) == pytest.approx((75, 45))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("y", "gets_through"), [(31, True), (59, True), (15, False)])
def test_a_near_miss_at_a_gap_is_nudged_through(shape, y, gets_through):
    walker = spawn(15, y, 'prefab = "walker"', "player = 1", f"Collider = {{ {shape} }}")
    game = play("..#...\n......\n..#...", walker)
    game.hold("right", seconds=1)
    assert (game.player.x > 100) == gets_through


def test_a_round_rock_is_round():
    game = play("....\n.o..\n....", spawn(15, 23, 'prefab = "gunship"', "player = 1"))
    game.hold("right", seconds=0.4)
    assert (game.player.x, game.player.y) == pytest.approx((75, 23))


def test_a_car_that_only_brushes_a_rock_between_ticks_drives_on():
    rock = spawn(317.5, 315 + 25.95, 'prefab = "rock"')
    game = puck(field(), "x = 300", 'radius = 12, on_wall = "rebound"', top=rock)
    game.wait()
    assert game.player.x == pytest.approx(320)


def test_a_body_that_starts_in_a_wall_can_leave_but_not_go_deeper():
    game = play("..#..", spawn(55, 15, 'prefab = "walker"', "player = 1"))
    game.hold("right", seconds=0.5)
    assert game.player.x == pytest.approx(55, abs=1e-3)
    game.hold("left", seconds=0.2)
    assert game.player.x == pytest.approx(25, abs=1e-3)


def test_a_rock_blocks_across_the_edge_of_a_map_that_wraps():
    game = play("o..@", "wrap = true")
    game.hold("right", seconds=1)
    assert game.player.x == pytest.approx(120 + 15 - 24)


@pytest.mark.parametrize("seed", range(6))
def test_no_body_ends_in_a_wall_or_a_rock_or_crosses_a_wall(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#o", [20, 3, 1], k=8)) + "#...." for _ in range(10)]
    game = play("\n".join([*rows, "#" * 12 + "@"]))
    world, bodies = game.world, []
    open_tiles = [(x, y) for y, row in enumerate(rows) for x in range(8) if row[x] == "."]
    for _ in range(30):
        size, speed = chance.uniform(1, 14), 10 ** chance.uniform(1, 6)
        shape = chance.choice([{"radius": size}, {"width": 2 * size, "height": size}])
        on_wall = chance.choice(["slide", "bounce", "rebound"])
        place = Position(*world.tiles.centre_of(*chance.choice(open_tiles)))
        bodies.append(
            (
                world.spawn(None, place, Collider(**shape, on_wall=on_wall, nudge=6), Velocity()),
                speed,
            )
        )
    for _ in range(25):
        for body, speed in bodies:
            velocity = world.get(body, Velocity)
            velocity.x, velocity.y = (
                speed * chance.choice([0, chance.uniform(-1, 1)]) for _ in "xy"
            )
        game.wait()
        for body, _ in bodies:
            assert world.get(body, Position).x < 8 * 30
            assert tile_gap(world, body) > -1e-5
            assert all(gap(world, body, rock) > -0.5 for rock in game.all("rock"))


@pytest.mark.parametrize("speed", [100, 3000])
@pytest.mark.parametrize("keys", [[], ["right"]])
def test_a_moving_rock_pushes_a_walker_ahead_of_it(speed, keys):
    rock = spawn(1000, 15, 'prefab = "rock"', f"Velocity.x = {-speed}")
    game = play("." * 30 + "@" + "." * 9, rock)
    game.hold(*keys, seconds=300 / speed)
    assert game.player.x == pytest.approx(700 - 24, abs=1e-3)


def test_two_rocks_that_meet_head_on_both_bounce():
    bouncing = 'prefab = "rock"\nCollider.on_wall = "bounce"'
    rocks = spawn(200, 45, bouncing, "Velocity.x = 60") + spawn(
        301, 45, bouncing, "Velocity.x = -60"
    )
    game = play("@" + "." * 19 + "\n" + "." * 20, rocks)
    game.wait(seconds=1)
    assert [game.world.get(each, Velocity).x for each in game.all("rock")] == [-60, 60]


def test_a_body_that_passes_through_walls_does_not_feel_them():
    game = puck("@~#~~~", "x = 200", 'radius = 5, on_wall = "pass"', "floor = 2")
    esper.add_component(game.body, Friction())
    game.wait(seconds=0.6)
    assert game.player.x > 100
