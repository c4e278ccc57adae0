"""For kernels: what is near a place, or along a line."""

from math import floor
from typing import NamedTuple

from game.components import Collider, Position
from game.engine.world import World
from game.physics import broad_phase
from game.physics.arrays import Colliders, Positions, SpatialHash
from game.physics.shapes import NEVER, Shape, added, outward, shape_of, time_of_entry
from game.physics.sweep import SKIN, ground_at, map_size, swept_bounds, wall_at
from game.physics.tilemap import Terrain
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Ints, Record
from game.util.trig import hypot


class Surroundings(NamedTuple):
    """The map, and an index of some colliders. It holds until the world is next asked anything."""

    terrain: Terrain
    positions: Positions
    colliders: Colliders
    boxes: SpatialHash
    found: Ints  # what `rows_near` last found


def surroundings_of(world: World, rows: Ints) -> Surroundings:
    """To hand to a kernel, which can then find those of these rows that are near a place."""
    positions, colliders = world.table(Position).records, world.table(Collider).records
    scratch = world.scratch
    around = Surroundings(world.tiles.terrain, positions, colliders, scratch.index, scratch.rows)
    _index(rows, around)
    return around


def solid_rows(world: World) -> Ints:
    """Of the things that are walls to others just now."""
    rows = world.rows_with(Position, Collider)
    solid: Ints = rows[world.table(Collider).records["solid"][rows] != 0]
    return solid


@unchecked_kernel
def _index(rows: Ints, around: Surroundings) -> None:
    broad_phase.clear(around.boxes)
    for row in rows:
        at, shape = around.positions[row], shape_of(around.colliders[row])
        broad_phase.add(around.boxes, row, swept_bounds(shape, (at.x, at.y, 0.0, 0.0)))
    broad_phase.build(around.boxes)


def rows_near(around: Surroundings, x: float, y: float, across: float, down: float) -> int:
    """In a kernel: list in `around.found` what may be within so many px of a place; how many."""
    (width, height), count = map_size(around.terrain), 0
    bounds = (x - across, y - down, x + across, y + down)
    for copy in range(9) if around.terrain.wrap else range(4, 5):  # the map amid its eight copies
        there = broad_phase.shifted(bounds, (copy % 3 - 1) * width, (copy // 3 - 1) * height)
        for index in range(min(broad_phase.gather(around.boxes, there), len(around.found) - count)):
            around.found[count] = around.boxes.found[index]
            count += 1
    return count


def way_to(around: Surroundings, row: int, x: float, y: float) -> tuple[float, float]:
    """In a kernel: the px from a row to a place, by the shorter way round a map that wraps."""
    dx, dy = x - around.positions[row].x, y - around.positions[row].y
    if around.terrain.wrap:
        width, height = map_size(around.terrain)
        return dx - floor(dx / width + 0.5) * width, dy - floor(dy / height + 0.5) * height
    return dx, dy


def _distance_from(shape: Shape, x: float, y: float) -> float:
    out_x, out_y = abs(x) - shape[0], abs(y) - shape[1]
    return hypot(max(out_x, 0.0), max(out_y, 0.0)) + min(max(out_x, out_y), 0.0) - shape[2]


def distance_to_edge(around: Surroundings, row: int, x: float, y: float) -> float:
    """In a kernel: the px from a place to a row's collider; below 0 inside it."""
    dx, dy = way_to(around, row, x, y)
    return _distance_from(shape_of(around.colliders[row]), dx, dy)


def gap_between(around: Surroundings, one: int, other: int, dx: float, dy: float) -> float:
    """In a kernel: the px between two colliders whose centres are (dx, dy) apart; or below 0."""
    both = added(shape_of(around.colliders[one]), shape_of(around.colliders[other]), 0.0)
    return _distance_from(both, dx, dy)


def side_met(
    around: Surroundings, row: int, other: int, dx: float, dy: float
) -> tuple[float, float]:
    """In a kernel: the unit vector into `other` where a move of `row` meets it; or (0, 0)."""
    both = added(shape_of(around.colliders[row]), shape_of(around.colliders[other]), 10 * SKIN)
    x, y = way_to(around, other, around.positions[row].x, around.positions[row].y)
    time = time_of_entry(both, x, y, dx, dy)
    if time == NEVER:
        return 0.0, 0.0
    out_x, out_y = outward(both, x + dx * time, y + dy * time)
    return -out_x, -out_y


def ground_under(around: Surroundings, x: float, y: float) -> Record:
    """In a kernel: the `friction`, `speed_scale`, `push_x`, `push_y` and `damage` of a place."""
    size = around.terrain.tile_size
    return ground_at(around.terrain, floor(x / size), floor(y / size))


def has_wall(around: Surroundings, x: float, y: float) -> bool:
    """In a kernel: whether any part of the tile under a place is wall."""
    size = around.terrain.tile_size
    return wall_at(around.terrain, floor(x / size), floor(y / size)) != 0
