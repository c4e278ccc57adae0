"""For kernels: what is near a place, and what a body can see."""

from math import floor
from typing import NamedTuple

from game.components import Collider, Position
from game.engine.world import World
from game.physics import broad_phase
from game.physics.arrays import Colliders, Positions, SpatialHash
from game.physics.rays import share_before_wall
from game.physics.shapes import NEVER, Shape, added, covers, outward, shape_of, time_of_entry
from game.physics.sweep import SKIN, ground_at, map_size, swept_bounds, wall_at
from game.physics.tilemap import Terrain
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Ints, Record
from game.util.trig import heading_of, hypot, turn_between

_SEAM = 0.1  # px; nobody sees through a gap this narrow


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


def nearest_seen(
    around: Surroundings, targets: Ints, row: int, sight: float, heading: float, cone: float
) -> int:
    """In a kernel: the nearest of `targets` that a row sees, or −1.

    Solid tiles hide a target. From an eye with a cone below 360°, so does all that is indexed.
    """
    eye, nearest = around.positions[row], -1
    for target in targets:
        dx, dy = around.positions[target].x - eye.x, around.positions[target].y - eye.y
        distance = hypot(dx, dy)
        if not 0.0 < distance <= sight:
            continue
        if cone < 360.0 and abs(turn_between(heading, heading_of(dx, dy))) > cone / 2:
            continue
        is_clear = share_before_wall(around.terrain, eye.x, eye.y, dx, dy, 0.0) == 1.0
        if is_clear and (cone >= 360.0 or not _is_screened(around, eye, dx, dy)):
            sight, nearest = distance, target
    return nearest


def nearest_indexed(around: Surroundings, row: int, sight: float) -> int:
    """In a kernel: the nearest of all that is indexed which no solid tile hides from a row, or −1.

    It looks ever further, so a crowd of targets costs no more than a few.
    """
    eye, reach, nearest = around.positions[row], 0.0, -1
    while nearest < 0 and reach < sight:
        reach = min(max(3.0 * reach, 2.0 * around.terrain.tile_size), sight)
        least = reach
        for index in range(rows_near(around, eye.x, eye.y, reach, reach)):
            target = around.found[index]
            dx, dy = around.positions[target].x - eye.x, around.positions[target].y - eye.y
            distance = hypot(dx, dy)
            is_nearer = 0.0 < distance < least or (distance == least and target > nearest)
            if is_nearer and share_before_wall(around.terrain, eye.x, eye.y, dx, dy, 0.0) == 1.0:
                least, nearest = distance, target
    return nearest


def _is_screened(around: Surroundings, eye: Record, dx: float, dy: float) -> bool:
    """What holds either end of the line, as a solid turret holds its own eye, is no screen."""
    for index in range(rows_near(around, eye.x + dx / 2, eye.y + dy / 2, abs(dx) / 2, abs(dy) / 2)):
        screen = around.found[index]
        shape = added(shape_of(around.colliders[screen]), (0.0, 0.0, 0.0), _SEAM)
        x, y = eye.x - around.positions[screen].x, eye.y - around.positions[screen].y
        if 0.0 < time_of_entry(shape, x, y, dx, dy) < NEVER and not covers(shape, x + dx, y + dy):
            return True
    return False
