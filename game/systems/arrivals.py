"""Where the things arrive that a rule sends to a tile or to a zone."""

from math import ceil, floor
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.components import Collider, Health, Position
from game.engine.world import World
from game.physics.arrays import Colliders
from game.physics.fitting import Scene, fit, half_side, sidestep_range
from game.physics.rays import sweep_disc
from game.physics.shapes import shape_of
from game.physics.slopes import WHOLE
from game.physics.sweep import is_wall_to
from game.physics.tilemap import Cell
from game.systems.room import Point, meets_walls, room_at
from game.systems.surroundings import (
    Surroundings,
    ground_under,
    rows_near,
    surroundings_in,
)
from game.systems.zones import Somewhere, area_of, cells_of
from game.util.kernel import unchecked_kernel
from game.util.kernel_types import Dimensions, Flags, Floats, Ints
from game.util.random import Random

_MOST_SIDESTEPS = 16  # of things that arrive at one tile; there is no room for more
_TRIED_AT_ONCE = 1024  # tiles of a zone, in the search for room
_SLACK = 1.0  # px
_NONE: Ints = np.zeros(0, np.int64)
_CROWDED, _TAKEN = 1, 2  # what became of a tile


class _Crowd(NamedTuple):
    """Copies of the things in and round a zone. The newcomers have the last rows."""

    around: Surroundings  # its index has none of the newcomers
    has_collider: Flags
    has_health: Flags
    is_wall: Flags  # to the newcomers
    meets_walls: bool  # whether they do
    holders: Annotated[NDArray[np.int32], Dimensions(2)]  # 1 + the row that took each tile
    corner: Cell  # of that grid, on the map
    near: Ints  # room for those that are near one tile
    ranks: Floats


class Places:
    """Places for things to arrive: by the tile `at`, or else on a zone's tiles.

    A zone's come at random, with safe and empty ones first, and never run out.
    """

    def __init__(self, world: World, where: Somewhere) -> None:
        self._world, self._at, self._given = world, where.at, 0
        self._search = None if where.at else _Search(world, where.zone)

    def take(
        self, most: int, collider: Collider | None, has_health: bool = False, leaving: Ints = _NONE
    ) -> tuple[Floats, Floats]:
        """The x and y for up to so many alike things, and at least one. Put them there before
        asking again. In a zone, the rows that are `leaving` are in nobody's way.
        """
        most = max(most, 1)
        if not (search := self._search):
            places = self._by_tile(most, collider, self._world.tiles.centre_of(*self._at or ()))
        elif not len(places := search.free_places(most, collider, has_health, leaving)):
            again = np.concatenate(search.taken or search.crowded)
            places = again[np.arange(self._given, self._given + most) % len(again)]
        self._given += len(places)
        return places[:, 0], places[:, 1]

    def _by_tile(self, most: int, collider: Collider | None, tile: Point) -> Floats:
        if self._given < _MOST_SIDESTEPS:
            return np.array([room_at(self._world, collider, tile) or tile])
        return np.full((most, 2), tile)


class _Search:
    """It goes through a zone's tiles at random, and tries each once."""

    def __init__(self, world: World, zone: str) -> None:
        rects = [each.rect for each in world.level.zones[zone]]
        left, top = min(x for x, _, _, _ in rects), min(y for _, y, _, _ in rects)
        size = max(y + h for _, y, _, h in rects) - top, max(x + w for x, _, w, _ in rects) - left
        self._world, self._zone, self._corner = world, zone, (left, top)
        self._is_tried = np.zeros(size, np.bool_)
        self._drawn = _NONE  # the column and row of each tile that is yet to be tried
        self._may_draw = True  # until all have been drawn, or a draw has no free tile
        self.taken, self.crowded = list[Floats](), list[Floats]()  # places, in the order tried

    def free_places(
        self, most: int, collider: Collider | None, has_health: bool, leaving: Ints
    ) -> Floats:
        world, crowd = self._world, self._crowd(most, collider, has_health, leaving)
        end, found, takes_before = len(crowd.is_wall), 0, len(self.taken)
        while found < most and (len(self._drawn) or self._draw()):
            # Only as many random numbers are used up as tiles are tried.
            left = list(range(len(self._drawn)))
            picks = Random(world.random.state).randranges(np.arange(len(left), 0, -1))
            order = np.fromiter(map(left.pop, picks.tolist()), np.int64)
            places, fates = np.empty((len(order), 2)), np.zeros(len(order), np.int64)
            tiles = self._drawn[order], self._is_tried, places, fates
            world.random.skip(tried := int(_try_tiles(crowd, tiles, end - most + found)))
            self._drawn = self._drawn[np.sort(order[tried:])]
            if len(taken := places[fates == _TAKEN]):
                self.taken.append(taken)
                found += len(taken)
                self._may_draw = area_of(world.level, self._zone) > _TRIED_AT_ONCE
            else:
                self.crowded.append(places[fates == _CROWDED])
        return np.concatenate(self.taken[takes_before:] or [np.zeros((0, 2))])

    def _draw(self) -> bool:
        """Walls are a last resort."""
        if not self._may_draw:
            return False
        terrain, cells = self._world.tiles.terrain, _some_cells(self._world, self._zone)
        floors = cells[terrain.ground["wall"][terrain.indexes[cells[:, 1], cells[:, 0]]] != WHOLE]
        self._drawn, self._may_draw = floors if len(floors) else cells, False
        return True

    def _crowd(
        self, count: int, collider: Collider | None, has_health: bool, leaving: Ints
    ) -> _Crowd:
        world, it = self._world, collider or Collider()
        there = self._obstacles(sidestep_range(shape_of(it)) + _SLACK, leaving)
        rows, new = np.concatenate([there, np.zeros(count, np.int64)]), slice(len(there), None)
        positions, colliders = (world.table(of).records.take(rows) for of in (Position, Collider))
        has_collider, are_alive = (world.table(of).present[rows] for of in (Collider, Health))
        has_collider[new], are_alive[new] = collider is not None, has_health
        for name in ("radius", "width", "height", "solid", "gap"):
            colliders[name][new] = getattr(it, name)
        colliders["blocks"][new], is_wall = it.blocks != "all", has_collider.copy()
        _keep_walls(is_wall, colliders)
        scene = Scene(world.tiles.terrain, positions, colliders)
        around = surroundings_in(scene, np.arange(len(there)), world.scratch)
        return _Crowd(
            around=around,
            has_collider=has_collider,
            has_health=are_alive,
            is_wall=is_wall,
            meets_walls=meets_walls(collider),
            holders=np.zeros(self._is_tried.shape, np.int32),
            corner=self._corner,
            near=np.empty(len(around.found) + count, np.int64),
            ranks=np.empty(len(around.found) + count),
        )

    def _obstacles(self, reach: float, leaving: Ints) -> Ints:
        """The rows of what is solid or has Health, and may be within reach of the zone."""
        world, (left, top), (height, width) = self._world, self._corner, self._is_tried.shape
        middle = world.tiles.centre_of(left + (width - 1) / 2, top + (height - 1) / 2)
        across, down = (reach + side * world.tiles.size / 2 for side in (width, height))
        rows, colliders = world.rows_by(Position, *middle, across, down), world.table(Collider)
        counts = world.mask_with(Health)
        counts[rows] |= colliders.present[rows] & (colliders.records["solid"][rows] != 0)
        counts[leaving] = False
        rows = rows[counts[rows]]
        if dead := world.pending_removal:
            rows = rows[[each not in dead for each in world.entity_at[rows].tolist()]]
        return rows


def _some_cells(world: World, zone: str) -> Ints:
    if area_of(world.level, zone) <= _TRIED_AT_ONCE:
        return np.array(cells_of(world.level, zone), np.int64)
    rects = np.array([each.rect for each in world.level.zones[zone]], np.int64)
    ends = (rects[:, 2] * rects[:, 3]).cumsum()
    drawn = rects[ends[:-1].searchsorted(world.random.randoms(_TRIED_AT_ONCE) * ends[-1], "right")]
    cells: Ints = drawn[:, :2] + world.random.randranges(drawn[:, 2:].ravel()).reshape(-1, 2)
    return cells


@unchecked_kernel
def _keep_walls(flags: Flags, colliders: Colliders) -> None:
    """Of the rows that are flagged, those that would stop the last."""
    body = shape_of(colliders[len(flags) - 1])
    for row in range(len(flags)):
        it = colliders[row]
        flags[row] &= it.solid != 0 and is_wall_to(it.gap, it.blocks == 0.0, body, False)


_Tiles = tuple[
    Annotated[Ints, Dimensions(2)],  # the column and row of each
    Annotated[Flags, Dimensions(2)],  # for the zone's grid, whether a tile has been tried
    Annotated[Floats, Dimensions(2)],  # for each, the x and y that it offers
    Ints,  # and what became of it
]


@unchecked_kernel
def _try_tiles(crowd: _Crowd, tiles: _Tiles, row: int) -> int:
    """Give this row and those after it a free tile each, and count the tiles that were tried."""
    (cells, is_tried, places, fates), around = tiles, crowd.around
    scene = Scene(around.terrain, around.positions, around.colliders)
    size, shape = around.terrain.tile_size, shape_of(around.colliders[row])
    for index in range(len(cells)):
        if row == len(around.positions):
            return index
        in_grid = cells[index, 1] - crowd.corner[1], cells[index, 0] - crowd.corner[0]
        if is_tried[in_grid]:
            continue
        is_tried[in_grid] = True
        has_room, x, y = True, (cells[index, 0] + 0.5) * size, (cells[index, 1] + 0.5) * size
        if crowd.meets_walls:
            walls = _list_near(crowd, crowd.is_wall, x, y, sidestep_range(shape))
            has_room, x, y = fit(scene, crowd.near[:walls], shape, x, y)
        places[index, 0], places[index, 1], fates[index] = x, y, _CROWDED
        if has_room and _is_safe(crowd, x, y, half_side(shape)):
            around.positions[row].x, around.positions[row].y = x, y
            crowd.holders[in_grid], fates[index], row = row + 1, _TAKEN, row + 1
    return len(cells)


def _is_safe(crowd: _Crowd, x: float, y: float, reach: float) -> bool:
    """Whether the ground is harmless there, and nothing with Health is in reach."""
    around = crowd.around
    if ground_under(around, x, y).damage > 0:
        return False
    near = crowd.near[: _list_near(crowd, crowd.has_health, x, y, reach + _SLACK)]
    bodies = around.positions, around.colliders, crowd.has_collider
    return not sweep_disc(x, y, 0.0, 0.0, reach, near, *bodies, around.terrain, near, crowd.ranks)


def _list_near(crowd: _Crowd, wanted: Flags, x: float, y: float, reach: float) -> int:
    """Put in `crowd.near` those of the wanted rows that may be within reach, and count them."""
    around, count, last = crowd.around, 0, len(wanted) - 1
    for row in around.found[: rows_near(around, x, y, reach, reach)]:
        if wanted[row]:
            crowd.near[count], count = row, count + 1
    if not wanted[last]:  # the newcomers are alike
        return count
    (lines, columns), size = around.terrain.indexes.shape, around.terrain.tile_size
    span = ceil((reach + sidestep_range(shape_of(around.colliders[last]))) / size)
    left, top = floor(x / size) - span - crowd.corner[0], floor(y / size) - span - crowd.corner[1]
    for down in range(top, top + min(2 * span + 1, lines)):
        line = down % lines  # the map may wrap
        for across in range(left, left + min(2 * span + 1, columns)):
            column = across if 0 <= across < columns else across % columns
            is_in_grid = line < crowd.holders.shape[0] and column < crowd.holders.shape[1]
            if is_in_grid and crowd.holders[line, column]:
                crowd.near[count], count = crowd.holders[line, column] - 1, count + 1
    return count
