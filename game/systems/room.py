"""Whether a body has room at a place, so that nothing arrives inside a wall or a solid thing."""

from collections.abc import Callable
from functools import partial
from math import remainder

import numpy as np

from game.components import Collider, Position, Team
from game.components.body import PASS
from game.ecs.columns import record_type_of
from game.engine.world import World
from game.physics.arrays import Colliders
from game.physics.fitting import Scene, fit, half_side, select_solids, sidestep_range
from game.physics.shapes import TOUCH_MARGIN, added, covers, shape_of
from game.physics.sweep import is_wall_to
from game.systems.surroundings import (
    Surroundings,
    has_wall,
    rows_near,
    solid_rows,
    standing_still,
    surroundings_of,
)
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats, Ints

Point = tuple[float, float]  # x and y, in px
Placed = tuple[Collider, Point]
Rooms = tuple[Flags, Floats, Floats]  # for each of many: whether it has room, and the x and y
_FEW = 8  # places; these are quicker to test one by one
_NO_ROWS = np.empty(0, np.int64)


def reach_of(collider: Collider | None) -> float:
    """Half of a collider's longer side, in px."""
    if collider is None:
        return 0.0
    return collider.radius or max(collider.width, collider.height) / 2


def shapes_at(world: World, rows: Ints) -> list[Floats]:
    """Keys for `batches_of`, which are equal for rows that need and take the same room."""
    colliders, has_one = world.read(Collider).take(rows), world.table(Collider).present[rows]
    names = "radius", "width", "height", "on_wall", "solid", "gap", "blocks"
    return [np.where(has_one, colliders[name], -1.0) for name in names]


def meets_walls(collider: Collider | None) -> bool:
    return collider is not None and collider.on_wall != "pass"


def is_wall_for(world: World, thing: int, collider: Collider, team: Team | None = None) -> bool:
    """Whether a thing stops a body of this shape and team, being solid to it."""
    shape = world.get(thing, Collider)
    is_foe = team is not None and team != world.find(thing, Team)
    return shape.solid and is_wall_to(shape.gap, shape.blocks == "all", shape_of(collider), is_foe)


def way_between(world: World, start: Point, end: Point) -> Point:
    """The shortest way from one place to another, also over the edge of a map that wraps."""
    x, y, tiles = end[0] - start[0], end[1] - start[1], world.tiles
    return (remainder(x, tiles.width), remainder(y, tiles.height)) if tiles.wrap else (x, y)


def overlap(world: World, one: Placed, other: Placed, margin: float = TOUCH_MARGIN) -> bool:
    """Whether two colliders, each at its place, come within `margin` px of each other."""
    both = added(shape_of(one[0]), shape_of(other[0]), margin)
    return covers(both, *way_between(world, one[1], other[1]))


def room_at(
    world: World,
    collider: Collider | None,
    place: Point,
    ignoring: Callable[[int], bool] = lambda _: False,
    team: Team | None = None,
) -> Point | None:
    """The place itself, or one a sidestep away, where a body is clear of walls and solid things.

    None if there is none, or if the place itself is covered.
    """
    if collider is None or not meets_walls(collider):
        return place
    (x, y), shape, found = map(float, place), shape_of(collider), world.scratch.rows
    scene = Scene(world.tiles.terrain, world.table(Position).records, world.table(Collider).records)
    reach, obstacles = sidestep_range(shape), _NO_ROWS
    rows = world.rows_by(Collider, x, y, reach, reach)
    if count := select_solids(scene, rows, x, y, reach, found):
        obstacles = world.rows_of(
            solid
            for solid in world.entity_at[found[:count]].tolist()
            if world.is_alive(solid) and is_wall_for(world, solid, collider, team)
            if not ignoring(solid)
        )
    has_room, x, y = fit(scene, obstacles, shape, x, y)
    return (x, y) if has_room else None


def rooms_at(
    world: World, bodies: Ints, markers: Ints, ignoring: Callable[[int, int, int], bool]
) -> Rooms:
    """`room_at` for the rows of many bodies, each at its marker's place: has it room, its x, its y.

    `ignoring(body, marker, solid)` takes entities. A marker is no obstacle to its own body.
    """

    def ask(index: int) -> Point | None:
        body, marker = world.entity_at[[bodies[index], markers[index]]].tolist()
        at, is_ignored = world.get(marker, Position), partial(ignoring, body, marker)
        place, collider = (at.x, at.y), world.find(body, Collider)
        return room_at(world, collider, place, lambda it: it == marker or is_ignored(it))

    shapes = np.where(world.table(Collider).present[bodies], bodies, -1)
    return _rooms(world, world.table(Collider).records, shapes, markers, ask)


def room_to_spawn(world: World, prefab: str, maker: int) -> Point | None:
    """Where a thing's offspring has room. A maker that is set into a wall is taken at its word."""
    at, blueprint = world.get(maker, Position), world.level.prefabs.get(prefab)
    if blueprint is None or world.tiles.is_solid_at(at.x, at.y):
        return at.x, at.y
    return room_at(world, blueprint.components.get(Collider), (at.x, at.y), maker.__eq__)


def rooms_to_spawn(world: World, prefab: str, makers: Ints) -> tuple[Ints, Floats, Floats]:
    """`room_to_spawn` for the rows of many makers: those that have room, and its x and y."""
    shape, shapes = np.zeros(1, record_type_of(Collider)), np.full(len(makers), -1)
    if (it := world.blueprint(prefab).components.get(Collider)) and meets_walls(it):
        shape["radius"], shape["width"], shape["height"] = it.radius, it.width, it.height
        shapes[:] = 0

    def ask(index: int) -> Point | None:
        return room_to_spawn(world, prefab, world.entity_at.item(makers[index]))

    has_room, x, y = _rooms(world, shape, shapes, makers, ask)
    return makers[has_room], x[has_room], y[has_room]


def _rooms(
    world: World,
    colliders: Colliders,
    shapes: Ints,
    markers: Ints,
    ask: Callable[[int], Point | None],
) -> Rooms:
    """`shapes` index the colliders, or are −1. Where more than walls counts, it has to `ask`."""
    positions = world.table(Position).records
    rooms = np.zeros(len(markers), np.bool_), positions["x"][markers], positions["y"][markers]
    are_settled = np.zeros(len(markers), np.bool_)
    if len(markers) > _FEW:
        around = surroundings_of(world, solid_rows(world))
        _fit_among_walls(around, colliders, shapes, markers, rooms, are_settled)
    has_room, x, y = rooms
    with standing_still(world):
        for index in (~are_settled).nonzero()[0].tolist():
            if place := ask(index):
                has_room[index], (x[index], y[index]) = True, place
    return rooms


@kernel
def _fit_among_walls(
    around: Surroundings,
    colliders: Colliders,
    shapes: Ints,
    markers: Ints,
    rooms: Rooms,
    are_settled: Flags,
) -> None:
    """It passes over a place that is in a wall, or where another solid thing may be in the way."""
    scene, (has_room, xs, ys) = Scene(around.terrain, around.positions, around.colliders), rooms
    for index in range(len(markers)):
        x, y = xs[index], ys[index]
        if shapes[index] < 0 or colliders[shapes[index]].on_wall == PASS:
            are_settled[index], has_room[index] = True, True
        elif not has_wall(around, x, y):
            shape = shape_of(colliders[shapes[index]])
            has_room[index], to_x, to_y = fit(scene, markers[:0], shape, x, y)
            stays = has_room[index] and to_x == x and to_y == y
            reach = half_side(shape) if stays else sidestep_range(shape)
            near = rows_near(around, x, y, reach, reach)
            if near == 0 or (near == 1 and around.found[0] == markers[index]):
                are_settled[index], xs[index], ys[index] = True, to_x, to_y
            else:
                has_room[index] = False


def make_room(world: World, body: int) -> None:
    """Ease a body that has grown out of whatever it now overlaps, if there is room beside it."""
    if at := world.find(body, Position):
        place = room_at(world, world.find(body, Collider), (at.x, at.y), body.__eq__)
        at.x, at.y = place or (at.x, at.y)
        world.note_move(body)
