"""Choosing where something appears."""

import numpy as np

from game.components import Collider, Player, Position
from game.engine.world import World
from game.physics.placement import (
    Seeker,
    Survey,
    count_collider,
    fill_survey,
    pick_tile,
    window_round,
)
from game.physics.shapes import Shape
from game.systems.room import Point, reach_of

_MOST_SURVEYS = 16


class FreeGround:
    """`free_place` for many things in a row, at little more than the cost of one.

    It holds while nothing changes but what it is told of.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._surveys: dict[tuple[Seeker, Shape, float, float], Survey] = {}

    def place(
        self, collider: Collider | None, near: Point, margin: float = 0.0, clearance: float = 0.0
    ) -> Point | None:
        """As `free_place`."""
        world, seeker = self._world, Seeker(-1, float(near[0]), float(near[1]), reach_of(collider))
        if players := world.query(Player, Position):
            body, (_, at) = world.random.choice(players)
            seeker = Seeker(world.row_of[body], at.x, at.y, reach_of(world.find(body, Collider)))
        it = collider or Collider()
        shape = (0.0, 0.0, it.radius) if it.radius else (it.width / 2, it.height / 2, 0.0)
        wanted = seeker, shape, float(margin), float(clearance)
        column, row = pick_tile(
            self._surveys.get(wanted) or self._survey(*wanted), world.random.random()
        )
        return None if column < 0 else world.tiles.centre_of(int(column), int(row))

    def count_in(self, entity: int) -> None:
        """Call it after an entity has appeared, or has been moved."""
        self._count(entity, 1)

    def count_out(self, entity: int) -> None:
        """Call it before an entity is moved."""
        self._count(entity, -1)

    def _count(self, entity: int, by: int) -> None:
        world, collider = self._world, self._world.find(entity, Collider)
        if collider and collider.solid:
            self._surveys.clear()  # it may open or close a way
        elif collider:
            columns = world.table(Position).records, world.table(Collider).records
            for survey in self._surveys.values():
                count_collider(world.tiles.terrain, survey, *columns, world.row_of[entity], by)

    def _survey(self, seeker: Seeker, shape: Shape, margin: float, clearance: float) -> Survey:
        world, terrain = self._world, self._world.tiles.terrain
        left, top, columns, rows = map(int, window_round(terrain, seeker))
        marks, crowding, queue = np.zeros((3, columns * rows), np.int64)
        window, free_in_row = (left, top, columns, rows), np.zeros(rows, np.int64)
        survey = Survey(window, shape, clearance, marks, crowding, free_in_row)
        places, shapes = world.table(Position).records, world.table(Collider).records
        bodies = world.rows_with(Position, Collider), places, shapes
        lasts = fill_survey(terrain, survey, bodies, seeker, margin, queue)
        if lasts and len(self._surveys) < _MOST_SURVEYS:
            self._surveys[seeker, shape, margin, clearance] = survey
        return survey


def free_place(
    world: World,
    collider: Collider | None,
    near: Point,
    margin: float = 0.0,
    clearance: float = 0.0,
) -> Point | None:
    """A random tile's centre where the collider has room and that a player can reach, or None.

    Without a living player, it can be reached from `near`. It is at least `margin` px from the
    map's edge and `clearance` px from every collider.
    """
    return FreeGround(world).place(collider, near, margin, clearance)
