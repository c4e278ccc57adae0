"""Whether a shape fits at a place, and else at which sidestep from it."""

from math import floor
from typing import NamedTuple

from game.physics.arrays import Colliders, Positions
from game.physics.rays import share_before_wall
from game.physics.shapes import Shape, added, covers, shape_of
from game.physics.slopes import WHOLE, facing
from game.physics.sweep import map_size, wall_at
from game.physics.tilemap import Terrain
from game.physics.wedges import touches_wall
from game.util.kernel import tick_kernel
from game.util.kernel_types import Ints
from game.util.trig import direction

_GRAZE = 1e-3  # px of overlap that are only rounding
_SIDESTEPS = tuple(direction(degrees) for degrees in (0, 90, 180, 270, 45, 135, 225, 315))
_SIDESTEP_LENGTHS = 6  # each a quarter of the shape's reach longer than the last


class Scene(NamedTuple):
    terrain: Terrain
    positions: Positions
    colliders: Colliders


def half_side(shape: Shape) -> float:
    return max(shape[0], shape[1]) + shape[2]


def sidestep_range(shape: Shape) -> float:
    """How far from the place, in px along either axis, a thing may be in the shape's way."""
    return half_side(shape) * (1 + _SIDESTEP_LENGTHS / 4) + 4 * _GRAZE


@tick_kernel
def select_solids(scene: Scene, rows: Ints, x: float, y: float, reach: float, found: Ints) -> int:
    """List the rows that are solid and may be within reach of a place, and count them."""
    count = 0
    for row in rows:
        if scene.colliders[row].solid and _meets(scene, row, (reach, reach, 0.0), x, y):
            found[count] = row
            count += 1
    return count


@tick_kernel
def fit(
    scene: Scene, obstacles: Ints, shape: Shape, x: float, y: float
) -> tuple[bool, float, float]:
    """Whether it is clear of the walls and these rows there or a sidestep away, and where."""
    if _is_clear(scene, obstacles, shape, x, y):
        return True, x, y
    terrain, reach = scene.terrain, half_side(shape)
    # The centre of a slope's cell is on its face, and a step off it leads to room.
    wall = wall_at(terrain, floor(x / terrain.tile_size), floor(y / terrain.tile_size))
    across, down = facing(wall) if 0 < wall < WHOLE else (0, 0)
    off_x, off_y = x + 2 * _GRAZE * across, y + 2 * _GRAZE * down
    if _is_clear(scene, obstacles, (0.0, 0.0, 2 * _GRAZE), off_x, off_y):
        for quarters in range(1, _SIDESTEP_LENGTHS + 1):
            for way_x, way_y in _SIDESTEPS:
                to_x, to_y = x + way_x * reach * quarters / 4, y + way_y * reach * quarters / 4
                if (
                    _is_clear(scene, obstacles, shape, to_x, to_y)
                    and share_before_wall(terrain, x, y, to_x - x, to_y - y, 0.0) == 1.0
                ):
                    return True, to_x, to_y
    return False, x, y


def _meets(scene: Scene, row: int, shape: Shape, x: float, y: float) -> bool:
    dx, dy = scene.positions[row].x - x, scene.positions[row].y - y
    if scene.terrain.wrap:
        width, height = map_size(scene.terrain)
        dx, dy = dx - floor(dx / width + 0.5) * width, dy - floor(dy / height + 0.5) * height
    return covers(added(shape, shape_of(scene.colliders[row]), -_GRAZE), dx, dy)


def _is_clear(scene: Scene, obstacles: Ints, shape: Shape, x: float, y: float) -> bool:
    for other in obstacles:
        if _meets(scene, other, shape, x, y):
            return False
    terrain, size = scene.terrain, scene.terrain.tile_size
    reach = min(half_side(shape), max(map_size(terrain)))
    for row in range(floor((y - reach) / size), floor((y + reach) / size) + 1):
        for column in range(floor((x - reach) / size), floor((x + reach) / size) + 1):
            wall = wall_at(terrain, column, row)
            from_x, from_y = x - (column + 0.5) * size, y - (row + 0.5) * size
            if wall and touches_wall(shape, from_x, from_y, size, wall, -_GRAZE):
                return False
    return True
