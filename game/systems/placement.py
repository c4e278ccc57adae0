"""Choosing where something appears."""

import numpy as np

from game.components import Collider, Player, Position
from game.engine.world import World
from game.physics.placement import (
    Seeker,
    Survey,
    count_collider,
    fill_survey,
    move_to_free_tiles,
    pick_tile,
    window_round,
)
from game.physics.shapes import Shape
from game.systems.room import Point, reach_of, shapes_at
from game.util.batches import groups_of
from game.util.kernel_types import Floats, Ints

_MOST_SURVEYS = 16
_MANY = 32  # things that make a crowd
_Wanted = tuple[Seeker, Shape, float, float]  # with the margin and the clearance


class FreeGround:
    """`free_place` for many things in a row, at little more than the cost of one.

    It holds while nothing changes but what it is told of.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._surveys: dict[_Wanted, Survey] = {}

    def place(
        self, collider: Collider | None, near: Point, margin: float = 0.0, clearance: float = 0.0
    ) -> Point | None:
        """As `free_place`."""
        world = self._world
        players = world.query(Player, Position)
        body = world.random.choice(players)[0] if players else None
        wanted = self._wanted(body, collider, near, margin, clearance)
        survey = self._surveys.get(wanted) or self._survey(*wanted)
        column, row = pick_tile(survey, world.random.random())
        return None if column < 0 else world.tiles.centre_of(int(column), int(row))

    def scatter(self, rows: Ints, margins: Floats, clearances: Floats) -> None:
        """Move each of these rows in turn to a free place, if there is one.

        In a crowd, alike things go together, by the ways that were open before the first of them.
        """
        world = self._world
        players = [body for body, _ in world.query(Player, Position)]
        if len(rows) < _MANY or not players:
            for index, entity in enumerate(world.entity_at[rows].tolist()):
                self._move(entity, margins.item(index), clearances.item(index))
            return
        whose, chances = world.random.randoms(2 * len(rows)).reshape(-1, 2).T  # as `place` draws
        seekers = np.take(players, (whose * len(players)).astype(np.int64))
        for group in groups_of(seekers, margins, clearances, *shapes_at(world, rows)):
            terms = seekers.item(group[0]), margins.item(group[0]), clearances.item(group[0])
            self._move_alike(rows[group], chances[group], *terms)

    def _move(self, entity: int, margin: float, clearance: float) -> None:
        at, collider = self._world.get(entity, Position), self._world.find(entity, Collider)
        if place := self.place(collider, (at.x, at.y), margin, clearance):
            self.count_out(entity)
            at.x, at.y = place
            self._world.note_move(entity)
            self.count_in(entity)

    def _move_alike(
        self, rows: Ints, chances: Floats, seeker: int, margin: float, clearance: float
    ) -> None:
        world = self._world
        collider = world.find(world.entity_at.item(rows[0]), Collider)
        wanted = self._wanted(seeker, collider, (0.0, 0.0), margin, clearance)
        self._surveys.clear()
        survey = self._survey(*wanted)
        if wanted not in self._surveys:  # that of a stranded seeker holds for one pick only
            for entity in world.entity_at[rows].tolist():
                self._move(entity, margin, clearance)
            return
        bodies = rows, world.records(Position), world.records(Collider)
        move_to_free_tiles(world.tiles.terrain, survey, bodies, chances, collider is not None)
        world.note_moves(rows)
        self._surveys.clear()  # the others have not heard of these moves

    def _wanted(
        self, body: int | None, it: Collider | None, near: Point, margin: float, clearance: float
    ) -> _Wanted:
        world, it = self._world, it or Collider()
        seeker = Seeker(-1, float(near[0]), float(near[1]), reach_of(it))
        if body:
            at = world.get(body, Position)
            seeker = Seeker(world.row_of[body], at.x, at.y, reach_of(world.find(body, Collider)))
        shape = (0.0, 0.0, it.radius) if it.radius else (it.width / 2, it.height / 2, 0.0)
        return seeker, shape, float(margin), float(clearance)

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
