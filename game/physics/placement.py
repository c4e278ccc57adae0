"""Finding free ground that a body can reach.

The search covers a window of at most SEARCH_SIDE tiles a side, so the map's area never matters.
"""

from math import ceil, floor
from typing import NamedTuple

from game.physics.arrays import Colliders, Positions
from game.physics.shapes import TOUCH_MARGIN, Shape, added, covers, shape_of
from game.physics.slopes import WHOLE, facing
from game.physics.sweep import SKIN, ground_at, map_size, swept_bounds, tiles_under, wall_at
from game.physics.tilemap import Terrain
from game.physics.wedges import touches_wall
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Floats, Ints

Window = tuple[int, int, int, int]  # first column and row, columns and rows
SEARCH_SIDE = 129  # tiles
_BLOCKED, _FITS, _QUEUED, _REACHED, _HARMFUL = 1, 2, 4, 8, 16  # bits of a tile's mark
_WIDEST_SEEKER = 8  # tiles


class Survey(NamedTuple):
    """Where in a window a shape can go. A tile is free if it fits there, and nothing is near."""

    window: Window
    shape: Shape
    clearance: float  # px
    marks: Ints  # by tile
    crowding: Ints  # by tile: how many colliders are too near
    free_in_row: Ints


class Seeker(NamedTuple):
    """Whoever must be able to get there."""

    row: int  # or -1
    x: float
    y: float
    radius: float


def _tiles_covered(terrain: Terrain, window: Window, shape: Shape, x: float, y: float) -> Window:
    """The first column and row that a shape may cover, and those just past the last."""
    left, top, right, bottom = tiles_under(terrain, swept_bounds(shape, (x, y, 0.0, 0.0)))
    last_column, last_row = window[0] + window[2], window[1] + window[3]
    return (
        max(left, window[0]),
        max(top, window[1]),
        min(right + 1, last_column),
        min(bottom + 1, last_row),
    )


def _mark_blocked(terrain: Terrain, survey: Survey, shape: Shape, x: float, y: float) -> None:
    size, window = terrain.tile_size, survey.window
    left, top, right, bottom = _tiles_covered(terrain, window, shape, x, y)
    for row in range(top, bottom):
        for column in range(left, right):
            if covers(shape, (column + 0.5) * size - x, (row + 0.5) * size - y):
                survey.marks[(row - window[1]) * window[2] + column - window[0]] |= _BLOCKED


@unchecked_kernel
def count_collider(
    terrain: Terrain,
    survey: Survey,
    positions: Positions,
    colliders: Colliders,
    other: int,
    by: int,
) -> None:
    """Count a row's collider in, with 1, or out again, with −1."""
    size, window, x, y = terrain.tile_size, survey.window, positions[other].x, positions[other].y
    shape = added(shape_of(colliders[other]), survey.shape, survey.clearance + TOUCH_MARGIN)
    left, top, right, bottom = _tiles_covered(terrain, window, shape, x, y)
    for row in range(top, bottom):
        for column in range(left, right):
            if covers(shape, (column + 0.5) * size - x, (row + 0.5) * size - y):
                cell = (row - window[1]) * window[2] + column - window[0]
                was_free = _is_free(survey, cell)
                survey.crowding[cell] += by
                survey.free_in_row[row - window[1]] += int(_is_free(survey, cell)) - int(was_free)


def _is_free(survey: Survey, cell: int) -> bool:
    return bool(survey.marks[cell] & _FITS != 0 and survey.crowding[cell] == 0)


def _enter(terrain: Terrain, window: Window, marks: Ints, corner: int, side: int) -> bool:
    """Mark a square of tiles as reached, if it is open. A single one may be half open."""
    left, top = corner % window[2], corner // window[2]
    if left + side > window[2] or top + side > window[3]:
        return False
    for row in range(top, top + side):
        for column in range(left, left + side):
            is_blocked = marks[row * window[2] + column] & (_BLOCKED | _HARMFUL)
            wall = wall_at(terrain, window[0] + column, window[1] + row)
            if is_blocked or wall == WHOLE or (wall and side > 1):
                return False
    for row in range(top, top + side):
        for column in range(left, left + side):
            marks[row * window[2] + column] |= _REACHED
    return True


def _flood(
    terrain: Terrain, window: Window, marks: Ints, queue: Ints, start: int, side: int
) -> None:
    """Mark where a square of `side` tiles can go. It may leave `start` even if that is tight."""
    map_rows, map_columns = terrain.indexes.shape
    columns, rows = window[2], window[3]
    queue[0], done, queued = start, 0, 1
    marks[start] |= _QUEUED
    while done < queued:
        corner = queue[done]
        done += 1
        if _enter(terrain, window, marks, corner, side) or corner == start:
            wall = wall_at(terrain, window[0] + corner % columns, window[1] + corner // columns)
            across, down = facing(wall) if 0 < wall < WHOLE else (0, 0)
            for step_x, step_y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                if step_x * across + step_y * down < 0:  # through the back of a slope
                    continue
                column, row = corner % columns + step_x, corner // columns + step_y
                if terrain.wrap:
                    column, row = column % map_columns, row % map_rows
                neighbour = row * columns + column
                if 0 <= column < columns and 0 <= row < rows and not marks[neighbour] & _QUEUED:
                    marks[neighbour] |= _QUEUED
                    queue[queued] = neighbour
                    queued += 1


def _fits(terrain: Terrain, shape: Shape, x: float, y: float, margin: float) -> bool:
    size, (width, height) = terrain.tile_size, map_size(terrain)
    if min(x, y, width - x, height - y) < margin:
        return False
    left, top, right, bottom = tiles_under(terrain, swept_bounds(shape, (x, y, 0.0, 0.0)))
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            from_x, from_y = x - (column + 0.5) * size, y - (row + 0.5) * size
            harms = ground_at(terrain, column, row).damage > 0
            wall = WHOLE if harms else wall_at(terrain, column, row)
            if wall and touches_wall(shape, from_x, from_y, size, wall, -SKIN):
                return False
    return True


def _footing(terrain: Terrain, seeker: Seeker) -> tuple[int, int, int]:
    """The first column and row of the square of tiles that a seeker fills, and its side."""
    size, (map_rows, map_columns) = terrain.tile_size, terrain.indexes.shape
    side = min(max(ceil(2 * seeker.radius / size), 1), _WIDEST_SEEKER, map_rows, map_columns)
    column = min(max(floor(seeker.x / size - side / 2 + 0.5), 0), map_columns - side)
    return column, min(max(floor(seeker.y / size - side / 2 + 0.5), 0), map_rows - side), side


@unchecked_kernel
def window_round(terrain: Terrain, seeker: Seeker) -> Window:
    (map_rows, map_columns), (column, row, _) = terrain.indexes.shape, _footing(terrain, seeker)
    columns, rows = min(map_columns, SEARCH_SIDE), min(map_rows, SEARCH_SIDE)
    left = min(max(column - columns // 2, 0), map_columns - columns)
    return left, min(max(row - rows // 2, 0), map_rows - rows), columns, rows


@unchecked_kernel
def fill_survey(
    terrain: Terrain,
    survey: Survey,
    bodies: tuple[Ints, Positions, Colliders],
    seeker: Seeker,
    margin: float,
    queue: Ints,
) -> bool:
    """Its arrays begin as zeros. False if the seeker is stranded, so it holds for one pick only."""
    (rows, positions, colliders), size, marks = bodies, terrain.tile_size, survey.marks
    (left, top, columns, _), (column, row, side) = survey.window, _footing(terrain, seeker)
    for cell in range(len(marks)):
        harms = ground_at(terrain, left + cell % columns, top + cell // columns).damage > 0
        marks[cell] = _HARMFUL if harms else 0
    for other in rows:
        count_collider(terrain, survey, positions, colliders, other, 1)
        if colliders[other].solid and other != seeker.row:
            grown = (0.0, 0.0, min(seeker.radius, size / 2))
            blocked = added(shape_of(colliders[other]), grown, -SKIN)
            _mark_blocked(terrain, survey, blocked, positions[other].x, positions[other].y)
    start, count = (row - top) * columns + column - left, 0
    is_stranded = marks[start] & _HARMFUL != 0
    # A seeker that is stranded on harmful ground gets a second search, which wades through it.
    for _ in range(2 if is_stranded else 1):
        _flood(terrain, survey.window, marks, queue, start, side)
        for cell in range(len(marks)):
            x, y = (left + cell % columns + 0.5) * size, (top + cell // columns + 0.5) * size
            fits = marks[cell] & _REACHED != 0 and _fits(terrain, survey.shape, x, y, margin)
            marks[cell] = marks[cell] & _BLOCKED | (_FITS if fits else 0)
            if _is_free(survey, cell):
                survey.free_in_row[cell // columns] += 1
                count += 1
        if count:
            break
    return bool(not is_stranded)


@unchecked_kernel
def pick_tile(survey: Survey, chance: float) -> tuple[int, int]:
    """The column and row of a free tile, by a `chance` from 0 up to 1; or (−1, −1)."""
    (left, top, columns, rows), count = survey.window, 0
    for row in range(rows):
        count += survey.free_in_row[row]
    to_skip = int(chance * count)
    for row in range(rows):
        if to_skip >= survey.free_in_row[row]:
            to_skip -= survey.free_in_row[row]
            continue
        for column in range(columns):
            to_skip -= int(_is_free(survey, row * columns + column))
            if to_skip < 0:
                return left + column, top + row
    return -1, -1


@unchecked_kernel
def move_to_free_tiles(
    terrain: Terrain,
    survey: Survey,
    bodies: tuple[Ints, Positions, Colliders],
    chances: Floats,
    have_colliders: bool,
) -> None:
    """Each row in turn goes to the tile that its chance picks, if any is free."""
    (rows, positions, colliders), size = bodies, terrain.tile_size
    for index in range(len(rows)):
        row, (column, line) = rows[index], pick_tile(survey, chances[index])
        if column >= 0:
            if have_colliders:
                count_collider(terrain, survey, positions, colliders, row, -1)
            positions[row].x, positions[row].y = (column + 0.5) * size, (line + 0.5) * size
            if have_colliders:
                count_collider(terrain, survey, positions, colliders, row, 1)
