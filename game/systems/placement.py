"""Choosing where something appears."""

from game.components import Collider, Player, Position
from game.engine.world import World
from game.physics.placement import free_tile
from game.systems.room import reach_of


def free_place(
    world: World,
    collider: Collider | None,
    near: tuple[float, float],
    margin: float = 0.0,
    clearance: float = 0.0,
) -> tuple[float, float] | None:
    """A random tile's centre where the collider has room and that a player can reach, or None.

    Without a living player, it can be reached from `near`. It is at least `margin` px from the
    map's edge and `clearance` px from every collider.
    """
    players = world.query(Player, Position)
    seeker_row, seeker = -1, collider
    if players:
        entity, (_, position) = world.random.choice(players)
        near, seeker = (position.x, position.y), world.find(entity, Collider)
        seeker_row = world.row_of[entity]
    shape, scratch = collider or Collider(), world.scratch
    half_width, half_height = (0.0, 0.0) if shape.radius else (shape.width / 2, shape.height / 2)
    column, row = free_tile(
        world.tiles.terrain,
        world.rows_with(Position, Collider),
        world.table(Position).records,
        world.table(Collider).records,
        seeker_row,
        *near,
        reach_of(seeker),
        half_width,
        half_height,
        shape.radius,
        margin,
        clearance,
        world.random.random(),
        scratch.search,
    )
    return None if column < 0 else world.tiles.centre_of(int(column), int(row))
