"""The rows of a world as a bot's things: where each is, its shape, and whether it is a wall."""

import numpy as np

from game.bots.planner_types import FAR, THING, Things
from game.components import Collider, Position, Team, Velocity
from game.engine.world import World
from game.physics.arrays import Colliders, Positions, Teams, Velocities
from game.physics.shapes import Shape, shape_of
from game.physics.sweep import is_wall_to
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Flags, Floats, Ints

_Rows = tuple[Ints, Positions, tuple[Colliders, Flags], tuple[Velocities, Flags]]
_Point = tuple[float, float]


def things_around(world: World, here: Position) -> tuple[Things, Floats]:
    """One for each row, with no roles yet; and roughly how many px off each is."""
    count, tiles = len(world.entity_at), world.tiles
    things, gaps = Things(np.zeros(count, THING)), np.empty(count)
    shapes, speeds = world.records_and_presence(Collider), world.records_and_presence(Velocity)
    rows = world.entity_at, world.table(Position).records, shapes, speeds
    _fill(things, gaps, rows, (here.x, here.y), tiles.wrap, (tiles.width, tiles.height))
    return things, gaps


def walls_among(world: World, are_chosen: Flags, body: int, shape: Collider) -> Flags:
    """For every row, whether it is chosen and would stop the body, if that had this shape."""
    are_walls, teams = are_chosen.copy(), world.records_and_presence(Team)
    _keep_walls(
        are_walls, world.table(Collider).records, teams, world.row_of[body], shape_of(shape)
    )
    return are_walls


def only(things: Things, are_chosen: Flags) -> Things:
    """A copy. NumPy's own indexing copies records field by field, which takes far longer."""
    return Things(things.compress(are_chosen))


@unchecked_kernel
def _fill(
    things: Things, gaps: Floats, rows: _Rows, here: _Point, wraps: bool, size: _Point
) -> None:
    entities, positions, (colliders, has_collider), (velocities, has_velocity) = rows
    for row in range(len(things)):
        thing = things[row]
        thing.entity, thing.lasts, thing.sleeps = entities[row], FAR, FAR
        thing.x, thing.y = positions[row].x, positions[row].y
        if wraps:  # each is seen at its nearest copy
            thing.x -= np.rint((thing.x - here[0]) / size[0]) * size[0]
            thing.y -= np.rint((thing.y - here[1]) / size[1]) * size[1]
        if has_collider[row]:
            thing.half_width, thing.half_height, thing.radius = shape_of(colliders[row])
        if has_velocity[row]:
            thing.speed_x, thing.speed_y = velocities[row].x, velocities[row].y
        gaps[row] = abs(thing.x - here[0]) + abs(thing.y - here[1])


@unchecked_kernel
def _keep_walls(
    are_walls: Flags, colliders: Colliders, sides: tuple[Teams, Flags], own: int, shape: Shape
) -> None:
    teams, has_team = sides
    for row in range(len(are_walls)):
        is_foe = has_team[own] and not (has_team[row] and teams[row].name == teams[own].name)
        it = colliders[row]
        are_walls[row] &= it.solid != 0 and is_wall_to(it.gap, it.blocks == 0.0, shape, is_foe)
