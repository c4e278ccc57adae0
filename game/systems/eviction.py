"""A body steps out of a wall or a solid thing that has been put where it stands."""

from collections.abc import Container, Iterator

from game.components import Collider, Position, Velocity
from game.engine.world import World
from game.physics.tilemap import Cell
from game.systems.room import Point, meets_walls, overlap, reach_of, room_at

_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
_FARTHEST = 32  # tiles
_GRAZE = 0.25  # px of overlap that do not count


def step_out(world: World, body: int, new_walls: Container[Cell] = ()) -> None:
    """Move a body aside, or else to the nearest floor with room, which may lie past `new_walls`.

    It stays where it is if it has room, or if there is none.
    """
    at, collider = world.get(body, Position), world.find(body, Collider)
    if place := room_at(world, collider, (at.x, at.y), body.__eq__):
        at.x, at.y = place
        return
    for floor in _floors_around(world, body, new_walls):
        place = room_at(world, collider, floor, body.__eq__)
        if place and not (collider and collider.solid and _bodies_under(world, body, place)):
            world.teleport(body, *place)
            return


def evict_from(world: World, thing: int) -> None:
    """If a thing that has just arrived is solid, make the bodies under it step out."""
    at, collider = world.find(thing, Position), world.find(thing, Collider)
    if at and collider and collider.solid:
        for body in _bodies_under(world, thing, (at.x, at.y)):
            step_out(world, body)


def _bodies_under(world: World, thing: int, place: Point) -> list[int]:
    collider = world.get(thing, Collider)
    return [
        body
        for body in world.near(*place, 2 * reach_of(collider), Velocity)
        if body != thing and (shape := world.find(body, Collider)) and meets_walls(shape)
        for at in [world.get(body, Position)]
        if overlap(world, (collider, place), (shape, (at.x, at.y)), -_GRAZE)
    ]


def _floors_around(world: World, body: int, new_walls: Container[Cell]) -> Iterator[Point]:
    """Nearest first, and none behind an old wall or a shut door."""
    tiles, at = world.tiles, world.get(body, Position)
    edge = {tiles.cell_at(at.x, at.y)}
    seen = set(edge)
    for _ in range(_FARTHEST):
        beside = {(x + dx, y + dy) for x, y in edge for dx, dy in _SIDES} - seen
        edge = {cell for cell in beside if cell in new_walls or _is_open(world, cell)}
        floors = [tiles.centre_of(*cell) for cell in sorted(edge) if cell not in new_walls]
        yield from sorted(floors, key=lambda to: abs(to[0] - at.x) + abs(to[1] - at.y))
        seen |= beside


def _is_open(world: World, cell: Cell) -> bool:
    things = world.near(*world.tiles.centre_of(*cell), 0, Collider)
    is_shut = any(world.get(it, Collider).solid and not world.has(it, Velocity) for it in things)
    return not (is_shut or world.tiles.is_solid(*cell))
