"""Where the things arrive that a rule sends to a tile or to a zone."""

from copy import copy
from math import ceil, floor
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Health, Position
from game.ecs.table import lengthened
from game.engine.world import World
from game.physics.arrays import Colliders
from game.physics.fitting import Scene, fit, half_side, sidestep_range
from game.physics.rays import sweep_disc
from game.physics.shapes import Shape, shape_of
from game.physics.slopes import WHOLE
from game.physics.sweep import is_wall_to
from game.systems.room import meets_walls, room_at
from game.systems.surroundings import (
    Surroundings,
    ground_under,
    living_at,
    rows_near,
    surroundings_of,
)
from game.systems.zones import Somewhere, area_of, cells_of
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Dimensions, Flags, Floats, Ints

_MOST_SIDESTEPS = 16  # of things that arrive at one tile; there is no room for more
_TRIED_AT_ONCE = 1024  # tiles of a zone, in the search for room
_NONE: Ints = np.zeros(0, np.int64)
_CROWDED, _TAKEN = 1, 2  # what became of a tile


class _Crowd(NamedTuple):
    """What is in the way, by row. Those that arrive get rows after the world's."""

    around: Surroundings  # its index has only those that were there
    has_collider: Flags
    has_health: Flags
    is_wall: Flags  # to those that arrive
    holders: Annotated[NDArray[np.int32], Dimensions(2)]  # the row that took each tile, or 0
    near: Ints  # room for those that are near one tile
    ranks: Floats


class _Newcomer(NamedTuple):
    shape: Shape
    meets_walls: bool
    span: int  # in tiles, how far away another newcomer may be in its way


class Places:
    """Places for things to arrive: by the tile `at`, or else on a zone's tiles.

    A zone's come at random, with safe and empty ones first, and never run out.
    """

    def __init__(self, world: World, where: Somewhere) -> None:
        self._world, self._where, self._given = world, where, 0
        self._untried = _NONE.reshape(0, 2)  # the column and row of each tile that has been drawn
        self._is_tried = np.zeros(world.tiles.indexes.shape if where.zone else (0, 0), np.bool_)
        self._taken, self._crowded = list[Floats](), list[Floats]()
        self._has_more = True  # tiles to draw

    def take(
        self, most: int, collider: Collider | None, has_health: bool = False, leaving: Ints = _NONE
    ) -> tuple[Floats, Floats]:
        """The x and y for up to so many alike things, and at least one. Put them there before
        asking again. In a zone, the rows that are `leaving` are in nobody's way.
        """
        if self._where.at:
            places = self._by_tile(most, collider, self._world.tiles.centre_of(*self._where.at))
        elif not len(places := self._free_tiles(most, collider, has_health, leaving)):
            again = np.concatenate(self._taken or self._crowded)
            places = again[np.arange(self._given, self._given + most) % len(again)]
        self._given += len(places)
        return places[:, 0], places[:, 1]

    def _by_tile(self, most: int, collider: Collider | None, tile: tuple[float, float]) -> Floats:
        if self._given < _MOST_SIDESTEPS:
            return np.array([room_at(self._world, collider, tile) or tile])
        return np.full((most, 2), tile)

    def _free_tiles(
        self, most: int, collider: Collider | None, has_health: bool, leaving: Ints
    ) -> Floats:
        world, found = self._world, 0
        crowd, newcomer = _crowd_for(world, most, collider, has_health, leaving)
        first = len(world.entity_at)
        while found < most and (len(self._untried) or self._draw_tiles()):
            # Only as many random numbers are used up as tiles are tried.
            left = list(range(len(self._untried)))
            picks = copy(world.random).randranges(np.arange(len(left), 0, -1))
            order = np.fromiter(map(left.pop, picks.tolist()), np.int64)
            places, fates = np.empty((len(order), 2)), np.zeros(len(order), np.int64)
            tiles = self._untried[order], self._is_tried, places, fates
            tried = _try_tiles(crowd, newcomer, tiles, first + found, first + most)
            world.random.randoms(tried)
            self._untried = self._untried[np.sort(order[tried:])]
            self._crowded.append(places[fates == _CROWDED])
            if len(taken := places[fates == _TAKEN]):
                self._taken.append(taken)
                found += len(taken)
                self._has_more = area_of(world.level, self._where.zone) > _TRIED_AT_ONCE
        arrived = crowd.around.positions[first : first + found]
        return np.column_stack([arrived["x"], arrived["y"]])

    def _draw_tiles(self) -> bool:
        """False once all have been drawn, or the last draw had no room. Walls are a last resort."""
        if not self._has_more:
            return False
        terrain, cells = self._world.tiles.terrain, _some_cells(self._world, self._where.zone)
        is_open = terrain.ground["wall"][terrain.indexes[cells[:, 1], cells[:, 0]]] != WHOLE
        self._untried, self._has_more = cells[is_open] if is_open.any() else cells, False
        return True


def _some_cells(world: World, zone: str) -> Ints:
    if area_of(world.level, zone) <= _TRIED_AT_ONCE:
        return np.array(cells_of(world.level, zone), np.int64)
    rects = np.array([each.rect for each in world.level.zones[zone]], np.int64)
    ends = (rects[:, 2] * rects[:, 3]).cumsum()
    drawn = rects[ends[:-1].searchsorted(world.random.randoms(_TRIED_AT_ONCE) * ends[-1], "right")]
    cells: Ints = drawn[:, :2] + world.random.randranges(drawn[:, 2:].ravel()).reshape(-1, 2)
    return cells


def _crowd_for(
    world: World, count: int, collider: Collider | None, has_health: bool, leaving: Ints
) -> tuple[_Crowd, _Newcomer]:
    it, first, tiles = collider or Collider(), len(world.entity_at), world.tiles
    size, shape = first + count, shape_of(it)
    positions, colliders = (lengthened(world.read(kind), size) for kind in (Position, Collider))
    has_collider, are_alive = (lengthened(world.mask_with(of), size) for of in (Collider, Health))
    has_collider[first:], are_alive[first:] = collider is not None, has_health
    for name in ("radius", "width", "height", "solid", "gap"):
        colliders[name][first:] = getattr(it, name)
    colliders["blocks"][first:] = it.blocks != "all"
    is_wall = has_collider.copy()
    _keep_walls(is_wall, colliders, shape)
    is_there = world.mask_with(Position) & (living_at(world) != 0)
    is_there[leaving] = False
    around = surroundings_of(world, (is_there & (is_wall | are_alive)[:first]).nonzero()[0])
    around = around._replace(positions=positions, colliders=colliders)
    holders = np.zeros(tiles.indexes.shape, np.int32)
    room = np.empty(size, np.int64), np.empty(size)
    span = ceil(2 * sidestep_range(shape) / tiles.size)
    crowd = _Crowd(around, has_collider, are_alive, is_wall, holders, *room)
    return crowd, _Newcomer(shape, meets_walls(collider), span)


@unchecked_kernel
def _keep_walls(flags: Flags, colliders: Colliders, body: Shape) -> None:
    for row in range(len(flags)):
        it = colliders[row]
        flags[row] &= it.solid != 0 and is_wall_to(it.gap, it.blocks == 0.0, body, False)


_Tiles = tuple[
    Annotated[Ints, Dimensions(2)],  # the column and row of each
    Annotated[Flags, Dimensions(2)],  # for the whole map, whether it has been tried
    Annotated[Floats, Dimensions(2)],  # for each, the x and y that it offers
    Ints,  # and what became of it
]


@unchecked_kernel
def _try_tiles(crowd: _Crowd, newcomer: _Newcomer, tiles: _Tiles, row: int, end: int) -> int:
    """Give the rows up to `end` a free tile each, and count the tiles that were tried."""
    (cells, is_tried, places, fates), around = tiles, crowd.around
    terrain, shape = around.terrain, newcomer.shape
    for index in range(len(cells)):
        if row == end:
            return index
        column, line = cells[index, 0], cells[index, 1]
        if is_tried[line, column]:
            continue
        is_tried[line, column] = True
        has_room, x, y = True, (column + 0.5) * terrain.tile_size, (line + 0.5) * terrain.tile_size
        if newcomer.meets_walls:
            walls = _list_near(crowd, crowd.is_wall, newcomer.span, x, y, sidestep_range(shape))
            scene = Scene(terrain, around.positions, around.colliders)
            has_room, x, y = fit(scene, crowd.near[:walls], shape, x, y)
        places[index, 0], places[index, 1], fates[index] = x, y, _CROWDED
        if has_room and _is_safe(crowd, newcomer, x, y):
            around.positions[row].x, around.positions[row].y = x, y
            crowd.holders[line, column], fates[index], row = row, _TAKEN, row + 1
    return len(cells)


def _is_safe(crowd: _Crowd, newcomer: _Newcomer, x: float, y: float) -> bool:
    """Whether the ground is harmless there, and nothing with Health is in reach."""
    around, reach = crowd.around, half_side(newcomer.shape)
    if ground_under(around, x, y).damage > 0:
        return False
    near = crowd.near[: _list_near(crowd, crowd.has_health, newcomer.span, x, y, reach + 1.0)]
    bodies = around.positions, around.colliders, crowd.has_collider
    return not sweep_disc(x, y, 0.0, 0.0, reach, near, *bodies, around.terrain, near, crowd.ranks)


def _list_near(crowd: _Crowd, wanted: Flags, span: int, x: float, y: float, reach: float) -> int:
    """Put in `crowd.near` those of the wanted rows that may be within reach, and count them."""
    count, (lines, columns) = 0, crowd.holders.shape
    for row in crowd.around.found[: rows_near(crowd.around, x, y, reach, reach)]:
        if wanted[row]:
            crowd.near[count], count = row, count + 1
    if wanted[len(wanted) - 1]:  # the newcomers are alike
        size = crowd.around.terrain.tile_size
        left, top = floor(x / size) - span, floor(y / size) - span
        for line in range(top, top + min(2 * span + 1, lines)):
            holders = crowd.holders[line % lines]
            for column in range(left, left + min(2 * span + 1, columns)):
                if row := holders[column if 0 <= column < columns else column % columns]:
                    crowd.near[count], count = row, count + 1
    return count
