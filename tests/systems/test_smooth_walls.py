"""Walls at 45°, measured against polygons that are worked out apart from the game's own sweep."""

import random
from itertools import pairwise
from math import cos, hypot, sin, sqrt, tau

import numpy as np
import pytest

from game.api import Collider, Heading, Position, Velocity
from game.bots.solving import solve
from game.level.play import Play
from game.lint import lint
from game.lint.regions import Regions
from game.lint.things import Shape, Things
from game.physics.slopes import facing
from game.physics.tilemap import TileKind, TileMap
from game.systems.placement import free_place
from game.systems.room import room_at
from game.testing import play
from game.util.limits import SPEED
from tests.bots.rooms import let_bots_play

SMOOTH = "\n[tile.3]\nsmooth = true\n"
SHAPES = [Collider(radius=10), Collider(width=20, height=20), Collider(width=8, height=26)]


def drawn(is_wall, marks=()):
    cells = np.where(is_wall, "#", ".")
    for (column, row), mark in dict(marks).items():
        cells[row, column] = mark
    return "\n".join(map("".join, cells))


def ramp(side=14):
    """Its face runs along x = y, and the ground is above it."""
    return drawn(np.tri(side, dtype=bool), {(side - 1, 0): "@"})


def corridor(width, length):
    """It runs down and to the right, `width` open tiles to a row."""
    rows, columns = np.mgrid[: length + 2, : length + width + 1]
    is_open = (rows <= columns) & (columns < rows + width) & (rows > 0) & (rows <= length)
    return drawn(~is_open)


def polygon(tiles, column, row):
    slope = tiles.slopes[row % tiles.rows, column % tiles.columns]
    slope *= tiles.get(column, row) is not None
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)] if slope or tiles.is_solid(column, row) else []
    kept = [corner for corner in corners if not slope or corner != facing(slope)]
    return [tiles.centre_of(column + x / 2, row + y / 2) for x, y in kept]


def polygon_gap(corners, x, y, collider):
    """Below 0 where they overlap. Two convex shapes are farthest apart along one of these axes."""
    corners, axes = np.array(corners) - (x, y), [(1, 0), (0, 1), (1, 1), (1, -1)]
    axes = np.array(axes + [corner for corner in corners if collider.radius and corner.any()])
    axes = np.concatenate([axes, -axes]) / np.tile(np.hypot(*axes.T), 2)[:, None]
    reach = collider.radius or abs(axes) @ (collider.width / 2, collider.height / 2)
    return ((axes @ corners.T).min(axis=1) - reach).max()


def wall_gap(tiles, x, y, collider):
    column, row = tiles.cell_at(x, y)
    span = int((collider.radius + max(collider.width, collider.height) / 2) / tiles.size) + 1
    near = range(-span, span + 1)
    walls = filter(None, (polygon(tiles, column + dx, row + dy) for dx in near for dy in near))
    return min((polygon_gap(each, x, y, collider) for each in walls), default=tiles.size)


def any_collider(chance, size, **more):
    width, height = (chance.uniform(0.02, 1.3) * size for _ in range(2))
    shapes = [{"radius": width / 2}, {"width": width, "height": height}]
    return Collider(**chance.choice(shapes), **more)


def cave(seed, size, wrap=False):
    is_wall = np.random.default_rng(seed).random((11, 12)) < 0.3
    is_wall[0, 0] = False
    top = f"tile_size = {size}\nwrap = {str(wrap).lower()}"
    return play(drawn(is_wall, {(0, 0): "@"}), top + SMOOTH)


def any_room(chance, tiles, collider):
    while True:
        x, y = chance.uniform(0, tiles.width), chance.uniform(0, tiles.height)
        if wall_gap(tiles, x, y, collider) > 0:
            return x, y


@pytest.mark.parametrize("thickness", [1, 2, 30])
@pytest.mark.parametrize("seed", range(6))
def test_no_body_passes_a_smooth_wall_at_any_speed(seed, thickness):
    chance, middle, reach = random.Random(seed * 31 + thickness), 8, 6
    size, wrap = (7, 13.7, 30, 33, 47.3, 96)[seed], seed % 2
    away = abs(np.mgrid[:17, :17] - middle).sum(axis=0)
    shift = 9 * wrap  # then the diamond lies over the map's edges
    is_wall = np.roll((reach <= away) & (away < reach + thickness), (shift, shift), (0, 1))
    cell = (middle + shift) % 17
    top = f"tile_size = {size}\nwrap = {str(bool(wrap)).lower()}"
    game = play(drawn(is_wall, {(cell, cell): "@"}), top + SMOOTH)
    world, (centre, _) = game.world, game.world.tiles.centre_of(cell, cell)
    bodies = []
    for on_wall in ("slide", "bounce", "rebound", "die") * 10:
        restitution, nudge = chance.choice([0, 0.4, 1, 1.5]), chance.choice([0, 12])
        collider = any_collider(chance, size, on_wall=on_wall, restitution=restitution, nudge=nudge)
        bodies.append(world.spawn(None, Position(centre, centre), Velocity(), collider))
    for tick in range(40):
        for body in filter(world.living.__contains__, bodies):
            # Eighths of a turn aim at the seams, and run along the faces.
            angle = chance.choice([chance.uniform(0, tau), chance.randrange(8) * tau / 8])
            speed, velocity = min(10 ** chance.uniform(2, 6.3), SPEED), world.get(body, Velocity)
            velocity.x, velocity.y = speed * cos(angle), speed * sin(angle)
        game.wait()
        for body in filter(world.living.__contains__, bodies):
            at, width = world.get(body, Position), world.tiles.width
            x, y = ((each - centre + width / 2) % width - width / 2 for each in (at.x, at.y))
            assert abs(x) + abs(y) < reach * size
            if tick % 10 == 9:
                assert wall_gap(world.tiles, at.x, at.y, world.get(body, Collider)) > -1e-5


@pytest.mark.parametrize("seed", range(8))
def test_a_ray_stops_at_the_first_wall_and_not_before(seed):
    chance, size = random.Random(seed), (30, 17.3)[seed % 2]
    world = cave(seed, size, wrap=seed > 3).world
    for _ in range(25):
        disc = Collider(radius=chance.choice([1e-3, chance.uniform(0, 0.6) * size]))
        x, y = any_room(chance, world.tiles, disc)
        dx, dy = (chance.uniform(-3, 3) * size for _ in range(2))
        ray = world.ray(x, y, x + dx, y + dy, disc.radius)
        places = zip(np.linspace(x, ray.x, 8), np.linspace(y, ray.y, 8), strict=True)
        gaps = [wall_gap(world.tiles, *place, disc) for place in places]
        assert min(gaps) > -1e-5
        assert ray.blocked == (gaps[-1] < 1e-5)


@pytest.mark.parametrize("collider", SHAPES)
@pytest.mark.parametrize("thin", [False, True])
def test_a_body_slides_along_a_slope_with_no_snag_at_the_seams(collider, thin):
    game = play(drawn(np.eye(14, dtype=bool), {(13, 0): "@"}) if thin else ramp(), SMOOTH)
    body = game.world.spawn(None, Position(105, 30), Velocity(), collider)
    places = []
    for _ in range(150):
        velocity, at = game.world.get(body, Velocity), game.world.get(body, Position)
        velocity.x, velocity.y = 0, 180
        game.wait()
        places.append((at.x, at.y))
    for (x, y), (next_x, next_y) in pairwise(places[30:]):
        assert (next_x - x, next_y - y) == pytest.approx((1.5, 1.5), abs=1e-5)
    assert wall_gap(game.world.tiles, *places[-1], collider) == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(
    ("on_wall", "after"), [("slide", (150, 150)), ("bounce", (300, 0)), ("rebound", (0, -300))]
)
@pytest.mark.parametrize("x", [150, 160, 150 + sqrt(50), 165])  # a corner or the rim on a seam
@pytest.mark.parametrize("shape", [{"radius": 10}, {"width": 20, "height": 20}])
def test_each_way_of_meeting_a_slope(shape, x, on_wall, after):
    game = play(ramp(), SMOOTH)
    collider = Collider(**shape, on_wall=on_wall, restitution=1, nudge=12)
    body = game.world.spawn(None, Position(x, 100), Velocity(0, 300), collider)
    game.wait(ticks=15)
    velocity = game.world.get(body, Velocity)
    assert (velocity.x, velocity.y) == pytest.approx(after, abs=0.1)


@pytest.mark.parametrize("into_wall", [3, 10, 20])
def test_a_car_goes_along_a_smooth_staircase_as_along_a_straight_wall(into_wall):
    def progress(tiles, more, x, y, degrees):
        game = play(tiles, more, body="car")
        at = game.world.get(game.body, Position)
        at.x, at.y, game.world.get(game.body, Heading).degrees = x, y, degrees + into_wall
        game.hold("up", seconds=2.5)
        return hypot(game.player.x - x, game.player.y - y)

    beside_ramp = 90, 90 - 33 * sqrt(2), 45  # 33 px from its face
    straight = progress(f"@{'.' * 30}\n{'.' * 31}\n{'#' * 31}", "", 30, 27, 0)
    assert progress(ramp(24), SMOOTH, *beside_ramp) == pytest.approx(straight)
    assert progress(ramp(24), "", *beside_ramp) < 0.8 * straight


def test_the_open_half_of_a_step_is_the_ground_before_it():
    game = play(ramp().replace(".", "7"), SMOOTH + "[tile.7]\nspeed_scale = 0.2")
    at = game.world.get(game.body, Position)
    at.x, at.y = 148, 122
    assert game.world.tiles.at(148, 122) == 3
    assert [game.world.tiles.is_solid_at(x, 122) for x in (121, 148)] == [True, False]
    game.hold("up")
    assert 122 - game.player.y == pytest.approx(150 * 0.2 / 60)


def test_a_hit_on_a_joint_names_a_wall():
    game = play(drawn(np.eye(8, dtype=bool), {(7, 0): "@"}), SMOOTH)
    game.world.spawn(None, Position(105, 30), Velocity(0, 6000), Collider(1, on_wall="rebound"))
    game.wait()
    assert [hit.tile for hit in game.world.wall_hits(Collider)] == [(3, 3)]


@pytest.mark.parametrize("seed", range(4))
def test_what_arrives_has_room(seed):
    chance, world = random.Random(seed), cave(seed, 30).world
    for row, column in np.argwhere(world.tiles.slopes):
        collider = any_collider(chance, 15)
        place = room_at(world, collider, world.tiles.centre_of(column, row))
        assert wall_gap(world.tiles, *place, collider) > -2e-3
        if place := free_place(world, collider, (15, 15)):
            assert wall_gap(world.tiles, *place, collider) > -1e-5


def test_a_level_without_a_player_gets_one_clear_of_the_slopes():
    game = play("#...\n.#..\n..#.\n....", SMOOTH)
    assert wall_gap(game.world.tiles, game.player.x, game.player.y, SHAPES[0]) > 0


def test_nothing_is_placed_beyond_a_wall_of_slopes_back_to_back():
    world = play(drawn(np.eye(9) + np.eye(9, k=1) > 0, {(8, 0): "@"}), SMOOTH).world
    assert all(x > y for x, y in (free_place(world, SHAPES[0], (0, 0)) for _ in range(40)))


@pytest.mark.parametrize("shape", [(1, 1), (2, 5), (7, 6)])
@pytest.mark.parametrize("wrap", [False, True])
def test_slopes_follow_changed_and_restored_tiles(shape, wrap):
    chance = np.random.default_rng(1)
    kinds = {0: TileKind(), 1: TileKind(friction=1), 2: TileKind(solid=True)}
    kinds[3] = TileKind(solid=True, smooth=True)
    numbers = np.zeros(shape, np.int32)
    tiles, earlier = TileMap(numbers.copy(), kinds, 30, wrap), [({}, numbers.copy())]
    for _ in range(200):
        if chance.random() < 0.1:
            changed, numbers[:] = earlier[chance.integers(len(earlier))]
            tiles.restore(changed)
        else:
            row, column = chance.integers(shape).tolist()
            numbers[row, column] = chance.choice([0, 0, 0, 1, 1, 2, 3, 3, 3])
            tiles.set(column, row, numbers[row, column])
        earlier.append((dict(tiles.changed), numbers.copy()))
        fresh = TileMap(numbers, kinds, 30, wrap)
        assert (tiles.slopes == fresh.slopes).all()
        assert (tiles.terrain.indexes == fresh.terrain.indexes).all()


def test_smooth_walls_are_another_version_of_a_level():
    def fingerprint(more):
        return Play(play(ramp(), more).loaded.level, {}).fingerprint()

    assert fingerprint(SMOOTH) != fingerprint("") == fingerprint("[tile.0]\nsmooth = true")


def issues(game):
    return lint(game.loaded.level, game.world.registry)


def errors(game):
    return [each.message for each in issues(game) if each.severity == "error"]


def corridor_game(collider, body="walker"):
    """Out to a room and back, so that heading straight for the exit leads nowhere."""
    rows = [list(row) for row in corridor(2, 16).split()]
    for row, column in np.ndindex(4, 5):
        rows[1 + row][1 + column] = rows[-2 - row][-2 - column] = "."
    rows = rows[:-1] + [row.copy() for row in rows[-2::-1]]
    rows[2][3], rows[-3][3] = "@", "E"
    more = f"goal.reach = true\n[prefabs.body]\nextends = '{body}'\nCollider = {{ {collider} }}"
    return play("\n".join(map("".join, rows)), more + SMOOTH, body="body")


@pytest.mark.parametrize(
    ("collider", "body"),
    [
        ("radius = 10", "walker"),
        ("radius = 10", "car"),
        ("width = 22, height = 22", "gunship"),
        ("radius = 29", "walker"),  # the corridor is 64 px wide, and 30 with steps
        ("width = 40, height = 40", "walker"),
    ],
)
def test_solve_wins_a_diagonal_corridor_that_check_lets_pass(collider, body):
    game = corridor_game(collider, body)
    assert errors(game) == []
    assert solve(game.loaded).replay.status == "won"
    let_bots_play(game, seconds=15)
    assert game.status == "won"


@pytest.mark.parametrize("collider", ["radius = 40", "width = 62, height = 62"])
def test_check_finds_a_diagonal_corridor_that_is_too_narrow(collider):
    assert errors(corridor_game(collider))


def test_check_knows_which_half_of_a_step_is_wall():
    def apple_at(x, y):
        apple = f"prefab = 'apple'\nCollider.radius = 1\nPosition = {{ x = {x}, y = {y} }}"
        return issues(play(ramp(), f"goal.collect = 1\n[[spawn]]\n{apple}{SMOOTH}"))

    assert apple_at(145, 125) == []
    assert any("inside a wall" in each.message for each in apple_at(125, 145))


@pytest.mark.parametrize("seed", range(12))
def test_check_never_parts_two_places_that_a_body_has_gone_between(seed):
    chance, game = random.Random(seed), cave(seed, 30, wrap=seed % 2 == 1)
    things, world = Things(game.loaded.level, game.world.registry), game.world
    speck = next(iter(things.players))
    for _ in range(6):
        collider = any_collider(chance, 36, on_wall="bounce", restitution=1)
        shape = Shape(collider.width / 2, collider.height / 2, collider.radius)
        regions, (x, y) = Regions(things, shape, []), any_room(chance, world.tiles, collider)
        body = world.spawn(None, Position(x, y), Velocity(2100, 1300), collider)
        first = regions.touching(speck._replace(x=x, y=y))
        for _ in range(60):
            game.wait()
            at = world.get(body, Position)
            assert first & regions.touching(speck._replace(x=at.x, y=at.y))
