"""Where things are, how far apart, and how they stand."""

from operator import itemgetter

from game.components import Collider, Health, Player, Position, Velocity
from game.engine.traits import Straddles, Teleports
from game.engine.world import World
from game.outlook.passage import Link, link_of
from game.systems.room import Point
from game.util.trig import hypot


def point_of(world: World, entity: int) -> Point:
    at = world.get(entity, Position)
    return at.x, at.y


def distance(one: Point, other: Point) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])


def way_to(start: Point, end: Point) -> Point:
    """A unit vector, or (0, 0) where the two are the same."""
    length = distance(start, end) or 1.0
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def velocity_of(world: World, entity: int) -> Point:
    """In px/s, with any push."""
    it = world.find(entity, Velocity) or Velocity()
    return it.x + it.push_x, it.y + it.push_y


def is_solid(world: World, entity: int) -> bool:
    """False for what has gone."""
    collider = world.find(entity, Collider)
    return collider is not None and bool(collider.solid)


def is_harmful_ground(world: World, x: float, y: float) -> bool:
    """False outside the map."""
    number = world.tiles.at(x, y)
    return number is not None and world.tiles.kinds[number].damage > 0


def spanned_by(world: World, body: int) -> float:
    """The px of harmful ground that it has gone over since it last had footing."""
    return sum(each.gone for each in world.traits_of(body, Straddles))


def is_moving(world: World, entity: int) -> bool:
    """By itself, and not only for a push."""
    velocity = world.find(entity, Velocity)
    return velocity is not None and bool(velocity.x or velocity.y)


def health_left(world: World, entity: int) -> int:
    """0 for what has no Health, or has gone."""
    health = world.find(entity, Health)
    return health.points if health else 0


def health_of_others(world: World) -> float:
    """Of all but the players, together."""
    others = world.table(Health).present & ~world.table(Player).present
    return float(world.records(Health)["points"][others].sum())


def portal_rings(world: World) -> list[list[int]]:
    """The portals that lead to each other, each to the next and the last to the first."""
    rings: dict[Link, list[int]] = {}
    for entity, portal in sorted(world.registry.traits.each(world, Teleports), key=itemgetter(0)):
        if world.has(entity, Position):
            rings.setdefault(link_of(portal), []).append(entity)
    return [ring for ring in rings.values() if len(ring) > 1]
