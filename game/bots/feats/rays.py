"""Beams, and streams of shots: the lines of harm that something solid can cut short."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from game.bots.measures import point_of
from game.components import Collider, Heading, Position
from game.engine.traits import Belongs, Shines, Streams, Teleports
from game.engine.world import World
from game.systems.room import Point
from game.util.trig import direction, hypot

_SLIPS, _FAN, _STEP = 1.0, 6, 15.0  # s, °, and px
_LONGEST, SHOT_RADIUS = 1200.0, 4.0  # px


class Ray(NamedTuple):
    source: int
    start: Point
    way: Point
    reach: float  # px
    is_beam: bool
    is_steady: bool

    def points(self, step: float, reach: float) -> list[Point]:
        (x, y), (way_x, way_y) = self.start, self.way
        return [(x + way_x * far, y + way_y * far) for far in range(0, int(reach), int(step))]


def rays_of(world: World) -> Iterator[Ray]:
    for entity, beam in world.registry.traits.each(world, Shines):
        yield from beams_of(world, entity, beam)
    yield from streams_of(world)


def beams_of(world: World, source: int, beam: Shines) -> Iterator[Ray]:
    at, heading = world.find(source, Position), world.find(source, Heading) or Heading()
    for number, reach in enumerate(beam.reaches):
        way = direction(heading.degrees + 360 * number / len(beam.reaches))
        if at and reach:
            yield Ray(source, (at.x, at.y), way, reach, True, beam.is_steady)


def streams_of(world: World) -> Iterator[Ray]:
    for entity, _ in world.registry.traits.each(world, Streams):
        at, heading = world.find(entity, Position), world.find(entity, Heading)
        if at and heading and not world.traits_of(entity, Belongs):
            ray = Ray(entity, (at.x, at.y), direction(heading.degrees), 0.0, False, True)
            yield ray._replace(reach=end_of(world, ray)[0])


def swept_by(world: World, source: int, beam: Shines) -> Iterator[Point]:
    """What is out of the shade, where beams come round too often for a body to slip between."""
    at = world.find(source, Position)
    for degrees in range(0, 360, _FAN) if at and 0 < beam.lull < _SLIPS else ():
        ray = Ray(source, point_of(world, source), direction(degrees), 0.0, True, False)
        reach, end = end_of(world, ray)
        yield from ray.points(_STEP, min(reach - 2 * _STEP * bool(end), beam.length))


def shade_of(world: World, husks: Collection[int], step: float) -> tuple[list[Point], list[int]]:
    """The points that steady rays would cross if these were gone, and the things they would hit."""
    points, ends = list[Point](), list[int]()
    for ray in rays_of(world) if husks else ():
        if ray.is_steady and end_of(world, ray)[1] in husks:
            reach, end = end_of(world, ray, husks)
            points, ends = points + ray.points(step, reach), [*ends, end]
    return points, ends


def hit_by_sentry(world: World, sentry: int, husks: Collection[int]) -> Iterator[int]:
    """What its shots end on. Those that enter a portal are followed out of every other."""
    at, heading = world.get(sentry, Position), world.find(sentry, Heading) or Heading()
    ray = Ray(sentry, (at.x, at.y), direction(heading.degrees), 0.0, False, True)
    reach, end = end_of(world, ray, husks)
    yield end
    crossed = world.ray(
        *ray.start, at.x + ray.way[0] * reach, at.y + ray.way[1] * reach, SHOT_RADIUS
    )
    names = [it.name for each in crossed.entities for it in world.traits_of(each, Teleports)]
    for portal, it in world.registry.traits.each(world, Teleports) if names else ():
        if it.name == names[0] and (out := world.find(portal, Position)):
            yield end_of(world, ray._replace(start=(out.x, out.y)), husks)[1]


def end_of(world: World, ray: Ray, passes: Collection[int] = ()) -> tuple[float, int]:
    """In px, with the solid thing that it ends on, or 0."""
    (x, y), (way_x, way_y) = ray.start, ray.way
    found = world.ray(x, y, x + way_x * _LONGEST, y + way_y * _LONGEST, SHOT_RADIUS)
    for each in found.entities:
        shape, at = world.get(each, Collider), world.get(each, Position)
        is_passed = each == ray.source or each in passes or (shape.gap and not ray.is_beam)
        if shape.solid and not is_passed:
            return hypot(at.x - x, at.y - y), each
    return hypot(found.x - x, found.y - y), 0
