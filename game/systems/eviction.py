"""A body steps out of a wall or a solid thing that has been put where it stands."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain

import numpy as np

from game.components import Collider, Position, Velocity
from game.engine.world import World
from game.physics.shapes import shape_of
from game.physics.tilemap import Cell
from game.systems.room import Point, meets_walls, overlap, reach_of, room_at
from game.systems.surroundings import Surroundings, rows_near, standing_still, surroundings_of
from game.util.kernel import kernel
from game.util.kernel_types import Flags, Ints

_FEW = 8  # things; these are quicker to look under one by one
_FARTHEST = 32  # tiles
_GRAZE = 0.25  # px of overlap that do not count
_SIDE = 2 * _FARTHEST + 1  # of the window that is searched, by column and row, round a body
_STEPS = np.abs(np.indices((_SIDE, _SIDE)) - _FARTHEST).sum(axis=0)  # from its middle


def step_out(world: World, body: int, new_walls: Collection[Cell] = ()) -> None:
    """Move a body aside, or else to the nearest floor with room, which may lie past `new_walls`.

    It stays where it is if it has room, or if there is none.
    """
    _step_out(world, body, _NewWalls(new_walls))


def step_all_out(world: World, bodies: Iterable[int], new_walls: Collection[Cell] = ()) -> None:
    """`step_out` for each of these bodies in turn, and far quicker."""
    walls = _NewWalls(new_walls)
    with standing_still(world):
        for body in bodies:
            _step_out(world, body, walls)


class _NewWalls:
    def __init__(self, cells: Collection[Cell]) -> None:
        self._cells = cells

    @cached_property
    def _grid(self) -> tuple[Flags, int, int]:
        """By column and row, with a window's width to spare all round; its first column and row."""
        cells = np.fromiter(chain.from_iterable(self._cells), np.int64).reshape(-1, 2).T
        first = cells.min(axis=1) - _SIDE
        grid = np.zeros(cells.max(axis=1) - first + _SIDE + 1, np.bool_)
        grid[tuple(cells - first[:, None])] = True
        return grid, first.item(0), first.item(1)

    def window(self, left: int, top: int) -> Flags:
        if self._cells:
            grid, first_column, first_row = self._grid
            x, y = left - first_column, top - first_row
            if 0 <= x <= len(grid) - _SIDE and 0 <= y <= grid.shape[1] - _SIDE:
                return grid[x : x + _SIDE, y : y + _SIDE]
        return np.zeros((_SIDE, _SIDE), np.bool_)


def _step_out(world: World, body: int, new_walls: _NewWalls) -> None:
    at, collider = world.get(body, Position), world.find(body, Collider)
    if place := room_at(world, collider, (at.x, at.y), body.__eq__):
        if place != (at.x, at.y):
            at.x, at.y = place
            world.note_move(body)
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
        step_all_out(world, _bodies_under(world, thing, (at.x, at.y)))


def evict_from_all(world: World, rows: Ints) -> None:
    """`evict_from` for each of these rows in turn, and far quicker."""
    rows = rows[world.mask_with(Position, Collider)[rows]]
    rows = rows[world.read(Collider)["solid"][rows] != 0]
    if len(rows) > _FEW:
        bodies = surroundings_of(world, world.rows_with(Position, Velocity, Collider))
        rows = rows[: _keep_those_by_a_body(rows, bodies)]
    with standing_still(world):
        for thing in world.entity_at[rows].tolist():
            evict_from(world, thing)


@kernel
def _keep_those_by_a_body(rows: Ints, bodies: Surroundings) -> int:
    """Bring to the front those that may overlap one, and count them."""
    count = 0
    for row in rows:
        at, (across, down, radius) = bodies.positions[row], shape_of(bodies.colliders[row])
        reach = radius - _GRAZE / 2
        for body in bodies.found[: rows_near(bodies, at.x, at.y, across + reach, down + reach)]:
            if body != row:
                rows[count], count = row, count + 1
                break
    return count


def _bodies_under(world: World, thing: int, place: Point) -> list[int]:
    collider = world.get(thing, Collider)
    return [
        body
        for body in world.near(*place, 2 * reach_of(collider), Velocity)
        if body != thing and (shape := world.find(body, Collider)) and meets_walls(shape)
        for at in [world.get(body, Position)]
        if overlap(world, (collider, place), (shape, (at.x, at.y)), -_GRAZE)
    ]


def _floors_around(world: World, body: int, new_walls: _NewWalls) -> Iterator[Point]:
    """Nearest first, and none behind an old wall or a shut door."""
    tiles, at = world.tiles, world.get(body, Position)
    left, top = (each - _FARTHEST for each in tiles.cell_at(at.x, at.y))
    is_new = new_walls.window(left, top)
    # Up to the first cell that is no new wall, nothing can bar the way.
    start = _STEPS.min(where=~is_new & (_STEPS > 0), initial=_FARTHEST + 1) - 1
    edge, seen = start == _STEPS, start >= _STEPS
    for _ in range(start, _FARTHEST):
        beside = _beside(edge) & ~seen
        edge, seen, floors = beside & is_new, seen | beside, []
        for column, row in (divmod(it, _SIDE) for it in np.flatnonzero(beside ^ edge).tolist()):
            if _is_open(world, cell := (left + column, top + row)):
                edge[column, row] = True
                floors.append(tiles.centre_of(*cell))
        yield from sorted(floors, key=lambda to: abs(to[0] - at.x) + abs(to[1] - at.y))
        if not edge.any():
            return


def _beside(cells: Flags) -> Flags:
    beside = np.zeros_like(cells)
    beside[1:] = cells[:-1]
    beside[:-1] |= cells[1:]
    beside[:, 1:] |= cells[:, :-1]
    beside[:, :-1] |= cells[:, 1:]
    return beside


def _is_open(world: World, cell: Cell) -> bool:
    if world.tiles.is_solid(*cell):
        return False
    things = world.near(*world.tiles.centre_of(*cell), 0, Collider)
    return not any(world.get(it, Collider).solid and not world.has(it, Velocity) for it in things)
