"""A body that is too slow to ram what bars its way goes back for a run-up."""

from game.bots.perception import Perception
from game.bots.routes import Route
from game.components import Collider, Position
from game.engine.world import World
from game.systems.room import Point, reach_of
from game.systems.seats import measure_vitals
from game.util.trig import direction, hypot

_TOO_NEAR, _LEAST_RUN, _LONGEST_RUN = 2.0, 4.5, 8  # tiles
_TOO_SLOW = 0.4  # of the speed that it needs


def run_up_for(world: World, body: int, route: Route, perception: Perception) -> Point | None:
    """Where to start from, if it has come up to such a thing too slowly."""
    if route.blocker not in world.row_of:
        return None
    wall, at = perception.things[world.row_of[route.blocker]], world.get(body, Position)
    size, speed = world.tiles.size, abs(measure_vitals(world, body).speed)
    if (
        speed >= _TOO_SLOW * wall.yields_at
        or hypot(wall.x - at.x, wall.y - at.y) > _TOO_NEAR * size
    ):
        return None
    ways = [direction(15.0 * turn) for turn in range(24)]
    ways = [(x, y) for x, y in ways if x * (at.x - wall.x) + y * (at.y - wall.y) > 0.0]
    reach = reach_of(world.find(body, Collider))
    runs = [(_clear_run(world, (wall.x, wall.y), way, reach), way) for way in ways]
    tiles, (x, y) = max(runs, key=lambda run: run[0] + max(map(abs, run[1])), default=(0, (0, 0)))
    return (wall.x + x * tiles * size, wall.y + y * tiles * size) if tiles >= _LEAST_RUN else None


def _clear_run(world: World, wall: Point, way: Point, reach: float) -> int:
    """In whole tiles, over ground that does no harm."""
    size = world.tiles.size
    start = wall[0] + way[0] * size, wall[1] + way[1] * size
    for tiles in range(1, _LONGEST_RUN + 1):
        x, y = wall[0] + way[0] * tiles * size, wall[1] + way[1] * tiles * size
        tile = world.tiles.at(x, y)
        if (
            tile is None
            or world.tiles.kinds[tile].damage
            or not world.is_clear(*start, x, y, reach)
        ):
            return tiles - 1
    return _LONGEST_RUN
