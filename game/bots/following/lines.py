"""A distance field that holds a body to a straight line, whatever a shorter way would be."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.bots.measures import distance, way_to
from game.bots.planner_types import FlowField, new_flow_field
from game.engine.world import World
from game.physics.tilemap import Terrain
from game.systems.room import Point
from game.util.kernel_types import Floats

_MARGIN = 6  # tiles of field round the line
_STRAYING = 9.0  # px of route for each px off the line
_EASY_BAND = 8.0  # px off it within which that is less, so that keys need not flutter
_ASTRAY = 2.0  # the same for a body that has lost the line, and may have to swing wide to regain it
_SHARPEST = -0.75  # the cosine of the sharpest turn that may be begun early


def along_and_off(x: Floats, y: Floats, start: Point, end: Point) -> tuple[Floats, Floats]:
    """How far points are along a line from its start, and to its right, in px."""
    way_x, way_y = way_to(start, end)
    x, y = x - start[0], y - start[1]
    return x * way_x + y * way_y, y * way_x - x * way_y


def offsets(point: Point, line: Sequence[Point]) -> tuple[float, float]:
    """`along_and_off` for one point, and the first leg of a line."""
    along, aside = along_and_off(np.array(point[0]), np.array(point[1]), line[0], line[1])
    return float(along), float(aside)


def field_along(world: World, points: Sequence[Point], is_astray: bool) -> FlowField:
    """For one leg, or for two. It goes on falling beyond the end, so that nothing brakes there."""
    if len(points) > 2 and _is_a_hairpin(*points):
        points = points[:2]
    size = world.tiles.size
    spacing, corners = size / 4, np.array(points)
    left, top = (corners.min(axis=0) // size - _MARGIN) * size
    columns, rows = ((np.ptp(corners, axis=0) + (2 * _MARGIN + 1) * size) // spacing).astype(int)
    field = new_flow_field(float(left), float(top), spacing, int(columns), int(rows), False)
    x, y = np.meshgrid(left + np.arange(columns) * spacing, top + np.arange(rows) * spacing)
    rest = sum(distance(*leg) for leg in pairwise(points)) + 2 * _MARGIN * size
    for index, (start, end) in enumerate(pairwise(points)):
        along, off = along_and_off(x.ravel(), y.ravel(), start, end)
        if index < len(points) - 2:
            along = np.minimum(along, 2 * distance(start, end) - along)
        straying = (_ASTRAY if is_astray else _STRAYING) * (
            np.sqrt(off * off + _EASY_BAND**2) - _EASY_BAND
        )
        np.minimum(field.distances, rest - along + straying, out=field.distances)
        rest -= distance(start, end)
    return field


def trusted_ground(world: World, points: Sequence[Point]) -> Terrain:
    """The map with no harm in the tiles under a line: whoever drew it has a way to cross."""
    terrain, tiles = world.tiles.terrain, world.tiles
    harmless = terrain.ground.copy()
    harmless["damage"] = 0
    indexes, kinds = terrain.indexes.copy(), len(harmless)
    for start, end in pairwise(points):
        for x, y in np.linspace(start, end, int(distance(start, end) / tiles.size * 4) + 2):
            column, row = tiles.cell_at(x, y)
            if 0 <= column < tiles.columns and 0 <= row < tiles.rows:
                indexes[row, column] = terrain.indexes[row, column] + kinds
    ground = np.concatenate((terrain.ground, harmless), dtype=harmless.dtype)
    return terrain._replace(indexes=indexes, ground=ground)


def _is_a_hairpin(start: Point, corner: Point, end: Point) -> bool:
    onward, _ = offsets(end, (start, corner))
    return onward - distance(start, corner) < _SHARPEST * distance(corner, end)
