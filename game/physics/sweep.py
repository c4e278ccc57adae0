"""Sweeping a shape against solid tiles and solid bodies."""

from math import floor
from typing import NamedTuple

from game.physics.arrays import Colliders, Paths, Positions, SpatialHash, Teams, unsigned
from game.physics.broad_phase import Bounds, gather, shifted
from game.physics.shapes import NEVER, Shape, added, covers, outward, shape_of, sign, time_of_entry
from game.physics.slopes import WHOLE
from game.physics.tilemap import Terrain
from game.physics.wedges import Wedge, outward_of_wedge, time_into_wedge, wedge_of
from game.util.kernel_types import Flags, Record

# Walls are tested this much smaller than they are, and a body that hits one is set back as far.
# So it rests exactly against the wall, yet slides past the seams between its tiles.
SKIN = 1e-7  # px
_LEAST_APPROACH = 1e-9  # px; a move that nears a wall by less runs along it
Move = tuple[float, float, float, float]  # x, y, dx, dy
Hit = tuple[float, float, float, int, int]  # time, the normal, and a tile or a solid body's row
MISS = (NEVER, 0.0, 0.0, 0, 0)


class Solids(NamedTuple):
    """The bodies that are walls to others."""

    boxes: SpatialHash  # of those rows alone
    positions: Positions
    colliders: Colliders
    teams: Teams
    has_team: Flags
    has_velocity: Flags


def is_wall_to(gap: float, blocks_all: bool, body: Shape, is_foe: bool) -> bool:
    """Whether a solid collider, with this `gap` and `blocks`, stops a body."""
    fits = 0.0 < 2.0 * (max(body[0], body[1]) + body[2]) <= gap
    return not fits and (blocks_all or is_foe)


def _stops(solids: Solids, other: int, row: int) -> bool:
    if solids.colliders[row].is_flat and solids.has_velocity[other]:
        return False
    is_mate = solids.has_team[other] and solids.teams[other].name == solids.teams[row].name
    is_foe = bool(solids.has_team[row] and not is_mate)
    solid, body = solids.colliders[other], shape_of(solids.colliders[row])
    return is_wall_to(solid.gap, solid.blocks == 0.0, body, is_foe)


def ground_at(terrain: Terrain, column: int, row: int) -> Record:
    """Outside a map that does not wrap, the nearest tile's."""
    return terrain.ground[_ground_index(terrain, column, row)]


def ground_index_under(terrain: Terrain, x: float, y: float) -> int:
    """Which of `terrain.ground` lies at a point, in px."""
    return _ground_index(terrain, floor(x / terrain.tile_size), floor(y / terrain.tile_size))


def _ground_index(terrain: Terrain, column: int, row: int) -> int:
    rows, columns = terrain.indexes.shape
    if not (0 <= column < columns and 0 <= row < rows):
        if terrain.wrap:
            column, row = column % columns, row % rows
        else:
            column, row = min(max(column, 0), columns - 1), min(max(row, 0), rows - 1)
    return unsigned(terrain.indexes[unsigned(row), unsigned(column)])


def wall_at(terrain: Terrain, column: int, row: int) -> int:
    """0 for none, a slope, or WHOLE."""
    rows, columns = terrain.indexes.shape
    if terrain.wrap or (0 <= column < columns and 0 <= row < rows):
        return int(ground_at(terrain, column, row).wall)
    return WHOLE


def map_size(terrain: Terrain) -> tuple[float, float]:
    rows, columns = terrain.indexes.shape
    return columns * terrain.tile_size, rows * terrain.tile_size


def swept_bounds(shape: Shape, move: Move) -> Bounds:
    x, y, dx, dy = move
    reach_x, reach_y = shape[0] + shape[2], shape[1] + shape[2]
    left, top = min(x, x + dx) - reach_x, min(y, y + dy) - reach_y
    return left, top, max(x, x + dx) + reach_x, max(y, y + dy) + reach_y


def _cells_under(terrain: Terrain, bounds: Bounds) -> tuple[int, int, int, int]:
    per_px = 1.0 / terrain.tile_size  # its rounding is far below SKIN
    left, top = floor(bounds[0] * per_px), floor(bounds[1] * per_px)
    return left, top, floor(bounds[2] * per_px), floor(bounds[3] * per_px)


def tiles_under(terrain: Terrain, bounds: Bounds) -> tuple[int, int, int, int]:
    """The first column and row and the last, cut down to what can matter."""
    rows, columns = terrain.indexes.shape
    left, top, right, bottom = _cells_under(terrain, bounds)
    if terrain.wrap:
        return left, top, min(right, left + columns + 2), min(bottom, top + rows + 2)
    return max(left, -1), max(top, -1), min(right, columns), min(bottom, rows)


def hit_on(obstacle: Shape, move: Move, first: int, second: int) -> Hit:
    """`move` is measured from the obstacle's centre. A body inside it may move, but not deeper."""
    x, y, dx, dy = move
    time = time_of_entry(obstacle, x, y, dx, dy)
    if time < NEVER:
        normal_x, normal_y = outward(obstacle, x + dx * time, y + dy * time)
        if normal_x * dx + normal_y * dy < -_LEAST_APPROACH:
            return time, normal_x, normal_y, first, second
    return MISS


def _hit_on_slope(wedge: Wedge, move: Move, column: int, row: int) -> Hit:
    x, y, dx, dy = move
    time = time_into_wedge(wedge, x, y, dx, dy)
    if time < NEVER:
        normal_x, normal_y = outward_of_wedge(wedge, x + dx * time, y + dy * time)
        if normal_x * dx + normal_y * dy < -_LEAST_APPROACH:
            return time, normal_x, normal_y, column, row
    return MISS


def is_plainly_open(terrain: Terrain, bounds: Bounds) -> bool:
    """Whether the bounds lie on at most two by two open tiles, as most moves do."""
    has_wall = terrain.has_wall
    rows, columns = has_wall.shape
    left, top, right, bottom = _cells_under(terrain, bounds)
    if (left | top) < 0 or right >= columns or bottom >= rows or (right - left | bottom - top) > 1:
        return False
    left, top, right, bottom = unsigned(left), unsigned(top), unsigned(right), unsigned(bottom)
    upper = has_wall[top, left] | has_wall[top, right]
    return not (upper | has_wall[bottom, left] | has_wall[bottom, right])


def first_tile_hit(terrain: Terrain, shape: Shape, move: Move) -> Hit:
    x, y, dx, dy = move
    size, best = terrain.tile_size, MISS
    obstacle = added(shape, (size / 2, size / 2, 0.0), -SKIN)
    # A tile's length at a time, so that a long move looks at a strip and not at a rectangle.
    steps, step_x, step_y = 1, dx, dy
    if max(abs(dx), abs(dy)) > size:
        steps = int(max(abs(dx), abs(dy)) / size) + 1
        step_x, step_y = dx / steps, dy / steps
    for step in range(steps):
        stretch = (x + step_x * step, y + step_y * step, step_x, step_y)
        left, top, right, bottom = tiles_under(terrain, swept_bounds(shape, stretch))
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                wall = wall_at(terrain, column, row)
                if wall:
                    from_tile = (x - (column + 0.5) * size, y - (row + 0.5) * size, dx, dy)
                    if wall == WHOLE:
                        hit = hit_on(obstacle, from_tile, column, row)
                    else:
                        wedge = wedge_of(shape, size, wall, -SKIN)
                        hit = _hit_on_slope(wedge, from_tile, column, row)
                    if hit[0] < best[0]:
                        best = hit
        if best[0] * steps <= step + 1:
            break
    return best


def way_round(terrain: Terrain, shape: Shape, move: Move, hit: Hit) -> tuple[float, float]:
    """The sidestep that clears the tile's corner, for a move that is square on to the tile."""
    x, y, dx, dy = move
    column, row, size = hit[3], hit[4], terrain.tile_size
    if wall_at(terrain, column, row) != WHOLE:  # a slope turns a body aside by itself
        return 0.0, 0.0
    from_x, from_y = x - (column + 0.5) * size, y - (row + 0.5) * size
    if abs(dy) < abs(dx) * 1e-6 and not wall_at(terrain, column, row + int(sign(from_y))):
        return 0.0, sign(from_y) * (size / 2 + shape[1] + shape[2]) - from_y
    if abs(dx) < abs(dy) * 1e-6 and not wall_at(terrain, column + int(sign(from_x)), row):
        return sign(from_x) * (size / 2 + shape[0] + shape[2]) - from_x, 0.0
    return 0.0, 0.0


def first_body_hit(terrain: Terrain, solids: Solids, row: int, move: Move, graze: float) -> Hit:
    """A body that the move cuts less than `graze` px deep, and leaves again, is not hit."""
    (boxes, positions, colliders, _, _, _), (x, y, dx, dy) = solids, move
    shape, best = shape_of(colliders[row]), MISS
    bounds, (width, height) = swept_bounds(shape, move), map_size(terrain)
    for copy in range(9) if terrain.wrap else range(4, 5):  # the map amid its eight copies
        shift_x, shift_y = (copy % 3 - 1) * width, (copy // 3 - 1) * height
        for index in range(gather(boxes, shifted(bounds, shift_x, shift_y))):
            other = boxes.found[index]
            from_x, from_y = x + shift_x - positions[other].x, y + shift_y - positions[other].y
            obstacle = added(shape, shape_of(colliders[other]), -SKIN)
            if obstacle[2] > 2 * graze and not covers(obstacle, from_x + dx, from_y + dy):
                obstacle = (obstacle[0], obstacle[1], obstacle[2] - graze)
            hit = hit_on(obstacle, (from_x, from_y, dx, dy), other, 0)
            if other != row and hit[0] < best[0] and _stops(solids, other, row):
                best = hit
    return best


def push_of_solids(solids: Solids, paths: Paths, row: int) -> tuple[float, float]:
    """How far a body has to go to be out of the way of the solid ones that have moved."""
    boxes, positions, colliders, _, _, _ = solids
    shape, x, y = shape_of(colliders[row]), positions[row].x, positions[row].y
    push_x, push_y = 0.0, 0.0
    for index in range(gather(boxes, swept_bounds(shape, (x, y, 0.0, 0.0)))):
        other = boxes.found[index]
        dx, dy = paths.by_row[other].dx, paths.by_row[other].dy
        if (dx != 0.0 or dy != 0.0) and _stops(solids, other, row):
            as_seen_by_it = (x - positions[other].x + dx, y - positions[other].y + dy, -dx, -dy)
            hit = hit_on(added(shape, shape_of(colliders[other]), -SKIN), as_seen_by_it, other, 0)
            if hit[0] < NEVER:
                depth = (dx * hit[1] + dy * hit[2]) * (1.0 - hit[0]) + SKIN
                push_x, push_y = push_x + hit[1] * depth, push_y + hit[2] * depth
    return push_x, push_y
