"""Finding free ground that a body can reach.

The search covers a window of at most SEARCH_SIDE tiles a side, so the map's area never matters.
"""

from math import ceil, floor

from game.physics.arrays import SEARCH_SIDE, Colliders, Positions, TileSearch
from game.physics.shapes import TOUCH_MARGIN, Shape, added, covers, shape_of
from game.physics.slopes import WHOLE, facing
from game.physics.sweep import SKIN, ground_at, map_size, swept_bounds, tiles_under, wall_at
from game.physics.tilemap import Terrain
from game.physics.wedges import touches_wall
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Ints

Window = tuple[int, int, int, int]  # first column and row, columns and rows
_BLOCKED, _TAKEN, _QUEUED, _REACHED, _HARMFUL = 1, 2, 4, 8, 16  # bits of a tile's mark
_WIDEST_SEEKER = 8  # tiles


def _mark_covered(
    terrain: Terrain, window: Window, marks: Ints, shape: Shape, x: float, y: float, bit: int
) -> None:
    """Mark the tiles whose centre a shape covers."""
    size = terrain.tile_size
    left, top, right, bottom = tiles_under(terrain, swept_bounds(shape, (x, y, 0.0, 0.0)))
    for row in range(max(top, window[1]), min(bottom + 1, window[1] + window[3])):
        for column in range(max(left, window[0]), min(right + 1, window[0] + window[2])):
            if covers(shape, (column + 0.5) * size - x, (row + 0.5) * size - y):
                marks[(row - window[1]) * window[2] + column - window[0]] |= bit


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


@unchecked_kernel
def free_tile(
    terrain: Terrain,
    rows: Ints,
    positions: Positions,
    colliders: Colliders,
    seeker_row: int,
    seeker_x: float,
    seeker_y: float,
    seeker_radius: float,
    half_width: float,
    half_height: float,
    radius: float,
    margin: float,
    clearance: float,
    chance: float,
    search: TileSearch,
) -> tuple[int, int]:
    """The column and row of a tile where a shape has room and that the seeker can get to.

    `chance`, from 0 up to 1, picks among them. It is (−1, −1) if there is none.
    """
    (marks, cells), size, (map_rows, map_columns) = search, terrain.tile_size, terrain.indexes.shape
    side = min(max(ceil(2 * seeker_radius / size), 1), _WIDEST_SEEKER, map_rows, map_columns)
    column = min(max(floor(seeker_x / size - side / 2 + 0.5), 0), map_columns - side)
    row = min(max(floor(seeker_y / size - side / 2 + 0.5), 0), map_rows - side)
    columns, window_rows = min(map_columns, SEARCH_SIDE), min(map_rows, SEARCH_SIDE)
    left = min(max(column - columns // 2, 0), map_columns - columns)
    top = min(max(row - window_rows // 2, 0), map_rows - window_rows)
    window, shape = (left, top, columns, window_rows), (half_width, half_height, radius)

    for cell in range(columns * window_rows):
        harms = ground_at(terrain, left + cell % columns, top + cell // columns).damage > 0
        marks[cell] = _HARMFUL if harms else 0
    for other in rows:
        body, x, y = shape_of(colliders[other]), positions[other].x, positions[other].y
        taken = added(body, shape, clearance + TOUCH_MARGIN)
        _mark_covered(terrain, window, marks, taken, x, y, _TAKEN)
        if colliders[other].solid and other != seeker_row:
            blocked = added(body, (0.0, 0.0, min(seeker_radius, size / 2)), -SKIN)
            _mark_covered(terrain, window, marks, blocked, x, y, _BLOCKED)
    start, count = (row - top) * columns + column - left, 0
    # A seeker that is stranded on harmful ground gets a second search, which wades through it.
    for _ in range(2 if marks[start] & _HARMFUL else 1):
        _flood(terrain, window, marks, cells, start, side)
        for cell in range(columns * window_rows):
            x, y = (left + cell % columns + 0.5) * size, (top + cell // columns + 0.5) * size
            is_free = marks[cell] & (_REACHED | _TAKEN) == _REACHED
            if is_free and _fits(terrain, shape, x, y, margin):
                cells[count] = cell
                count += 1
            marks[cell] &= _BLOCKED | _TAKEN
        if count:
            break
    if count == 0:
        return -1, -1
    chosen = cells[int(chance * count)]
    return left + chosen % columns, top + chosen // columns
