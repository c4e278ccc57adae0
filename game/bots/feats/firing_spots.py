"""Where a shot at something can be taken from: straight, or through portals."""

from collections.abc import Iterator
from typing import NamedTuple

from game.bots.feats.grid import Obstacle
from game.bots.feats.rays import SHOT_RADIUS
from game.bots.feats.view import View
from game.bots.measures import distance, point_of, way_to
from game.components import Collider
from game.engine.traits import Belongs, Travels
from game.engine.world import World
from game.systems.room import Point

RANGE = 22  # tiles
_IN_LINE = 10.0  # px
_AXES = (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)
_SQUARE = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if 3 in (abs(x), abs(y))]


class Spot(NamedTuple):
    cost: float  # tiles
    point: Point
    portal: Point | None  # to aim at
    sway: float = 0.0  # px to either side, by which it keeps moving


def spots_for(view: View, target: int, passes: Obstacle = Obstacle.GRATE) -> list[Spot]:
    """It looks through obstacles up to `passes`."""
    there, spots = point_of(view.world, target), list[Spot]()
    for x, y in _SQUARE:
        spots += _along(view, there, way_to((0, 0), (x, y)), None, 4.0 * bool(x and y), passes)
    for portal, way in _through_portals(view, target):
        spots += _along(view, portal, way, portal, 0.0, passes)
    return spots


def is_in_sight(world: World, point: Point, target: int) -> bool:
    return _first_met(world, point, point_of(world, target), target) == target


def _first_met(world: World, start: Point, end: Point, target: int = 0) -> int | None:
    """The target or a solid thing; 0 for a wall, and None for nothing."""
    ray = world.ray(*start, *end, SHOT_RADIUS)
    for each in ray.entities:
        shape = world.get(each, Collider)
        if each == target or (shape.solid and not (shape.gap or world.traits_of(each, Belongs))):
            return each
    return 0 if ray.blocked else None


def _through_portals(view: View, target: int) -> Iterator[tuple[Point, Point]]:
    """Each portal to aim at, with the way from it to the gun."""
    world, grid, there = view.world, view.grid, point_of(view.world, target)
    pairs = [(grid.centre(entrance), grid.centre(out)) for entrance, out in grid.portals.items()]
    for portal, out in pairs:
        if not 0 < distance(out, there) < RANGE * grid.size:
            continue
        if any(world.traits_of(each, Travels) for each in world.near(*out, grid.size / 2)):
            if world.is_clear(*out, *there):  # sooner or later it will be in line
                x, y = way_to(there, out)
                yield portal, max(_AXES, key=lambda it: it[0] * x + 9 * it[1] * y)
        elif is_in_sight(world, out, target):
            yield portal, (way := way_to(there, out))
            for earlier, start in pairs:
                far = distance(start, portal)
                is_in_line = distance(start, (portal[0] + way[0] * far, portal[1] + way[1] * far))
                if far and is_in_line < _IN_LINE and _first_met(world, start, portal) is None:
                    yield earlier, way


def _along(
    view: View, start: Point, way: Point, portal: Point | None, cost: float, passes: Obstacle
) -> list[Spot]:
    grid, spots = view.grid, list[Spot]()
    own = grid.things.get(grid.cell_at(*start))  # which may cover many cells
    for tiles in range(2, RANGE):
        point = start[0] + way[0] * tiles * grid.size, start[1] + way[1] * tiles * grid.size
        if (
            grid.obstacles[cell := grid.cell_at(*point)] > passes
            and grid.things.get(cell, 0) != own
        ):
            break
        if cell in view.reach and not grid.obstacles[cell]:
            spots.append(Spot(view.reach[cell].cost + cost + 30 / tiles, point, portal))
    return spots if not spots or view.world.is_clear(*start, *spots[0].point) else []
