"""What a body can see."""

from game.physics.arrays import Positions
from game.physics.rays import share_before_wall
from game.physics.tilemap import Terrain
from game.util.kernel import kernel
from game.util.kernel_types import Ints
from game.util.trig import hypot


@kernel
def way_to_nearest(
    terrain: Terrain, positions: Positions, targets: Ints, row: int, sight: float
) -> tuple[float, float]:
    """From a row to the nearest of `targets` that no solid tile hides, in px; or (0, 0)."""
    eye, way = positions[row], (0.0, 0.0)
    for target in targets:
        dx, dy = positions[target].x - eye.x, positions[target].y - eye.y
        distance = hypot(dx, dy)
        if 0.0 < distance <= sight and share_before_wall(terrain, eye.x, eye.y, dx, dy, 0.0) == 1.0:
            sight, way = distance, (dx, dy)
    return way
