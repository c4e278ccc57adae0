"""Whether a body has room at a place, so that nothing arrives inside a wall or a solid thing."""

from collections.abc import Callable, Iterator
from math import floor, remainder

import numpy as np

from game.components import Collider, Position, Team
from game.engine.world import World
from game.physics.shapes import TOUCH_MARGIN, added, covers, shape_of
from game.physics.slopes import SLOPES, facing
from game.physics.sweep import is_wall_to, wall_at
from game.physics.wedges import touches_wall
from game.systems.surroundings import (
    Surroundings,
    rows_near,
    solid_rows,
    standing_still,
    surroundings_of,
)
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Floats, Ints
from game.util.trig import direction

Point = tuple[float, float]  # x and y, in px
Placed = tuple[Collider, Point]
_GRAZE = 1e-3  # px of overlap that are only rounding
_CORNER = 1.42  # a square's corner is √2 times as far from its centre as its side is
_SIDESTEPS = [direction(degrees) for degrees in (0, 90, 180, 270, 45, 135, 225, 315)]
_FEW = 8  # places; these are quicker to test one by one
_WIDEST = 8  # tiles of reach that `have_room` looks into
_SIDESTEP_LENGTHS = 6  # each a quarter of the body's reach longer than the last


def reach_of(collider: Collider | None) -> float:
    """Half of a collider's longer side, in px."""
    if collider is None:
        return 0.0
    return collider.radius or max(collider.width, collider.height) / 2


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
    reach = reach_of(collider)
    longest = reach * _SIDESTEP_LENGTHS / 4
    obstacles = [
        (shape, (at.x, at.y))
        for entity in world.near(*place, longest + reach * _CORNER, Collider)
        if is_wall_for(world, entity, collider, team) and not ignoring(entity)
        for shape, at in [(world.get(entity, Collider), world.get(entity, Position))]
    ]
    walls = list(_walls_within(world, place, reach))

    def is_clear(body: Collider, at: Point) -> bool:
        shape, size = shape_of(body), world.tiles.size
        return not any(overlap(world, (body, at), each, -_GRAZE) for each in obstacles) and not any(
            touches_wall(shape, at[0] - x, at[1] - y, size, wall, -_GRAZE) for wall, (x, y) in walls
        )

    if is_clear(collider, place):
        return place
    # The centre of a slope's cell is on its face, and a step off it leads to room.
    if not is_clear(Collider(radius=2 * _GRAZE), _off_slope(world, place)):
        return None
    walls = list(_walls_within(world, place, longest + reach))
    steps = (
        (place[0] + x * reach * quarters / 4, place[1] + y * reach * quarters / 4)
        for quarters in range(1, _SIDESTEP_LENGTHS + 1)
        for x, y in _SIDESTEPS
    )
    return next(
        (at for at in steps if is_clear(collider, at) and world.is_clear(*place, *at)), None
    )


def room_to_spawn(world: World, prefab: str, maker: int) -> Point | None:
    """Where a thing's offspring has room. A maker that is set into a wall is taken at its word."""
    at, blueprint = world.get(maker, Position), world.level.prefabs.get(prefab)
    if blueprint is None or world.tiles.is_solid_at(at.x, at.y):
        return at.x, at.y
    return room_at(world, blueprint.components.get(Collider), (at.x, at.y), maker.__eq__)


def rooms_to_spawn(world: World, prefab: str, makers: Ints) -> tuple[Ints, Floats, Floats]:
    """`room_to_spawn` for the rows of many makers: those that have room, and its x and y."""
    positions, collider = world.records(Position), world.blueprint(prefab).components.get(Collider)
    x, y = positions["x"][makers], positions["y"][makers]
    has_room = have_room(world, makers, reach_of(collider))
    with standing_still(world):
        for index in (~has_room).nonzero()[0].tolist():
            if place := room_to_spawn(world, prefab, world.entity_at.item(makers[index])):
                has_room[index], (x[index], y[index]) = True, place
    return makers[has_room], x[has_room], y[has_room]


def have_room(world: World, rows: Ints, reach: float) -> Flags:
    """For each row, whether it is plain that a body of this reach has room at its centre.

    The row's own collider is no obstacle. Ask `room_at` about the rest: of a few rows, that is all.
    """
    are_open = np.zeros(len(rows), np.bool_)
    if len(rows) > _FEW and reach <= _WIDEST * world.tiles.size:
        around = surroundings_of(world, solid_rows(world))
        _find_open(rows, around, max(reach - _GRAZE / 2, _GRAZE), are_open)
    return are_open


@kernel
def _find_open(rows: Ints, around: Surroundings, reach: float, are_open: Flags) -> None:
    size = around.terrain.tile_size
    for index in range(len(rows)):
        x, y = around.positions[rows[index]].x, around.positions[rows[index]].y
        near = rows_near(around, x, y, reach, reach)
        are_open[index] = near == 0 or (near == 1 and around.found[0] == rows[index])
        for row in range(floor((y - reach) / size), floor((y + reach) / size) + 1):
            for column in range(floor((x - reach) / size), floor((x + reach) / size) + 1):
                if wall_at(around.terrain, column, row):
                    are_open[index] = False


def make_room(world: World, body: int) -> None:
    """Ease a body that has grown out of whatever it now overlaps, if there is room beside it."""
    if at := world.find(body, Position):
        place = room_at(world, world.find(body, Collider), (at.x, at.y), body.__eq__)
        at.x, at.y = place or (at.x, at.y)


def _walls_within(world: World, place: Point, reach: float) -> Iterator[tuple[int, Point]]:
    """The shape of each, and its cell's centre."""
    tiles, (x, y) = world.tiles, place
    reach = min(reach, max(tiles.width, tiles.height))
    left, top = tiles.cell_at(x - reach, y - reach)
    right, bottom = tiles.cell_at(x + reach, y + reach)
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            if wall := tiles.wall(column, row):
                yield wall, tiles.centre_of(column, row)


def _off_slope(world: World, place: Point) -> Point:
    wall = world.tiles.wall(*world.tiles.cell_at(*place))
    across, down = facing(wall) if wall in SLOPES else (0, 0)
    return place[0] + 2 * _GRAZE * across, place[1] + 2 * _GRAZE * down
